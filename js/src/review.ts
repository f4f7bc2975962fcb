import { asking, button, element, setText } from "./dom";
import type { Link } from "./link";
import type { Scene } from "./types";

/** A review's verdict, and a strip of the game that is green for as long as it was winnable. */
export class ReviewView {
  readonly node = element("div", { class: "pw-review" });
  private readonly text = element("p", { role: "status" });
  private readonly strip = element("input", { type: "range", "aria-label": "Move shown" });
  private readonly mistake: HTMLElement;
  private readonly win: HTMLElement;

  constructor(private readonly link: Link) {
    const show = (move: number) => link.send({ action: "go_to", move });
    this.strip.oninput = () => show(this.strip.valueAsNumber);
    this.mistake = button("Show the better move", () => show((link.scene.review?.lostAt ?? 1) - 1));
    this.win = asking(
      "show_win",
      button("Show me a win", () => {
        show(link.scene.review?.winFrom ?? 0);
        link.send({ action: "show_win" });
      }),
    );
    const buttons = element("div", { class: "pw-row" }, this.mistake, this.win);
    this.node.append(this.strip, this.text, buttons);
  }

  update({ review, list, cursor }: Scene): void {
    const { strip } = this;
    this.node.hidden = !review;
    if (!review) return;
    setText(this.text, review.text);
    strip.hidden = !review.span;
    this.mistake.hidden = !review.lostAt;
    this.win.hidden = review.winFrom === undefined;
    const moves = list[0] + list[1].length;
    const [lastWinnable = 0, firstLost = 0] = review.span ?? [];
    strip.style.setProperty("--pw-won", `${((lastWinnable + 1) * 100) / (moves + 1)}%`);
    strip.style.setProperty("--pw-lost", `${(firstLost * 100) / (moves + 1)}%`);
    strip.max = `${moves}`;
    if (!this.link.waiting) strip.value = `${cursor}`;
  }
}
