import { element, setAttribute, setText } from "./dom";
import { percent } from "./hint";
import type { Link } from "./link";
import { spelledOut } from "./speech";
import type { Scene } from "./types";

const SLOW_MS = 700;
const SILENT_MS = 8000;
const SLOW = "Waiting for Python…";
const SILENT =
  "Python is not answering. If a cell is running, your moves wait for it. " +
  "If the kernel has restarted, run this board's cell again.";
const GONE =
  "This board has no kernel, so it is only a picture. To play, run this board's cell again.";

/** The line under the toolbar: the goal, the light, and the latest news, refusal or hint. */
export class Messages {
  private readonly goal = element("strong", { class: "pw-goal" });
  private readonly score = element("span", { class: "pw-score" });
  private readonly light = element("span", { class: "pw-light" });
  private readonly news = element("span", { class: "pw-news" });
  private readonly lastGame: HTMLElement;
  private readonly rewind: HTMLElement;
  readonly node: HTMLElement;
  readonly speaker = element("div", { class: "pw-unseen", role: "status", "aria-live": "polite" });
  private timers: number[] = [];

  constructor(private readonly link: Link) {
    this.lastGame = link.button("Resume last game", { action: "last_game" });
    this.rewind = link.button("Go back", { action: "back_to_winnable" });
    this.rewind.title = "Back to the last winnable position";
    const standing = element(
      "div",
      {},
      this.goal,
      this.score,
      this.light,
      this.rewind,
      this.lastGame,
    );
    this.node = element("div", { class: "pw-messages" }, standing, this.news);
  }

  say(text: string): void {
    // A new node, so that the same words twice are spoken twice.
    this.speaker.replaceChildren(element("p", {}, spelledOut(text)));
  }

  /** Returns the words that are new, to be spoken. */
  update(scene: Scene): string {
    const { goal, said, notice, hint, thinking, light, cursor, hasLastGame } = scene;
    this.stopWaiting();
    if (this.link.waiting) this.startWaiting();
    setText(this.goal, goal);
    setText(this.score, scene.standing);
    setText(this.light, scene.lightText);
    setAttribute(this.light, "data-light", light ?? "");
    this.rewind.hidden = light !== "unwinnable" || cursor === 0;
    this.lastGame.hidden = !hasLastGame || cursor > 0;

    if (!this.link.connected) {
      this.show(GONE, "waiting");
      return GONE;
    }
    const old = { text: this.news.textContent, tone: this.news.dataset.tone };
    const chance = percent(hint?.chance);
    const advice = hint && hint.text + (chance && ` About ${chance} to win.`);
    if (notice) this.show(notice, "refusal");
    else if (advice) this.show(advice, "hint");
    else if (thinking) this.show(said || "Thinking…", said ? "" : "thinking");
    else if (said || (old.tone && old.tone !== "refusal")) this.show(said, "");
    return notice ?? [said, advice !== old.text ? advice : ""].join(" ").trim();
  }

  startWaiting(): void {
    if (this.timers.length) return;
    this.timers = [
      setTimeout(() => this.show(SLOW, "waiting"), SLOW_MS),
      setTimeout(() => {
        this.show(SILENT, "waiting");
        this.say(SILENT);
      }, SILENT_MS),
    ];
  }

  stopWaiting(): void {
    for (const timer of this.timers.splice(0)) clearTimeout(timer);
  }

  private show(text: string, tone: string): void {
    setText(this.news, text);
    setAttribute(this.news, "data-tone", tone);
  }
}
