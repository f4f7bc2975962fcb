import { button, element } from "./dom";
import type { Link } from "./link";
import type { Scene } from "./types";

const FIRST_LISTED = 50;

/** The figures for each game, and the earlier games. Python sends them while it is open. */
export class Statistics {
  readonly node = element("div", { class: "pw-tiles" });
  private listed = FIRST_LISTED;
  private shown = "";

  constructor(
    private readonly link: Link,
    private readonly chosen: () => void,
  ) {}

  open(listed = FIRST_LISTED): void {
    this.listed = listed;
    this.link.send({ action: "statistics", listed });
  }

  update({ statistics, record, deal }: Scene, isOpen: boolean): void {
    if (isOpen && this.shown !== record + deal) this.open(this.listed);
    this.shown = record + deal;
    if (!statistics) return;
    const { games, earlier, hasMore } = statistics;
    this.node.replaceChildren(
      ...games.flatMap(([title, figures]) => [
        element("b", {}, title),
        element(
          "dl",
          {},
          ...figures.map(([name, value]) =>
            element("div", {}, element("dt", {}, name), element("dd", {}, value)),
          ),
        ),
      ]),
      element("b", {}, earlier.length ? "Open an earlier game" : "No game has ended yet."),
      ...earlier.map(([id, name, details]) => {
        const game = this.link.button(name, { action: "reopen", id });
        game.firstElementChild?.append(element("small", {}, details));
        game.addEventListener("click", this.chosen);
        return game;
      }),
      ...(hasMore ? [button("Show more", () => this.open(this.listed * 4))] : []),
    );
  }
}
