import { element, setAttribute, setText } from "./dom";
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

/** The latest news or refusal, and what a screen reader is told. */
export class Messages {
  private readonly news = element("span", { class: "pw-news" });
  readonly node = element("p", { class: "pw-messages" }, this.news);
  readonly speaker = element("div", { class: "pw-unseen", role: "status", "aria-live": "polite" });
  private timers: number[] = [];

  constructor(private readonly link: Link) {}

  say(text: string): void {
    // A new node, so that the same words twice are spoken twice.
    this.speaker.replaceChildren(element("p", {}, spelledOut(text)));
  }

  /** Returns the words that are new, to be spoken. */
  update(scene: Scene): string {
    const { said, notice, hint, thinking } = scene;
    this.stopWaiting();
    if (this.link.waiting) this.startWaiting();
    if (!this.link.connected) {
      this.show(GONE, "waiting");
      return GONE;
    }
    const { tone } = this.news.dataset;
    if (notice) this.show(notice, "refusal");
    else if (thinking) this.show(said || "Thinking…", said ? "" : "thinking");
    else if (said || hint || scene.lesson?.feedback || (tone && tone !== "refusal"))
      this.show(said, "");
    return notice ?? said;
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
