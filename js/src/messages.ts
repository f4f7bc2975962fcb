import { button, element, setText } from "./dom";
import type { Link } from "./link";
import { spelledOut } from "./speech";
import type { Action, Banner, Scene } from "./types";

const SLOW_MS = 700;
const SILENT_MS = 8000;
const SLOW = "Waiting for Python…";
const SILENT =
  "Python is not answering. If a cell is running, your moves wait for it. " +
  "If the kernel has restarted, run this board's cell again.";

/** The goal, the latest news or refusal, the won and stuck banners, and their spoken forms. */
export class Messages {
  private readonly goal = element("strong", { class: "pw-goal" });
  private readonly news = element("span", { class: "pw-news" });
  readonly node = element("div", { class: "pw-messages" }, this.goal, this.news);
  readonly banner = element("div", { class: "pw-banner", hidden: "" });
  readonly speaker = element("div", { class: "pw-unseen", role: "status", "aria-live": "polite" });
  private shownBanner = "null";
  private timers: number[] = [];

  constructor(private readonly link: Link) {}

  say(text: string): void {
    // A new node, so that the same words twice are spoken twice.
    this.speaker.replaceChildren(element("p", {}, spelledOut(text)));
  }

  update({ goal, said, notice, banner }: Scene, aloud: boolean): void {
    const late = this.news.dataset.tone === "waiting";
    this.stopWaiting();
    if (this.link.waiting) this.startWaiting();
    setText(this.goal, goal);
    if (notice || said || late) this.show(notice ?? said, notice ? "refusal" : "");
    const ending = banner && JSON.stringify(banner) !== this.shownBanner;
    const words = [notice ?? said, ending ? `${banner.title} ${banner.text}` : ""].join(" ").trim();
    if (aloud && words) this.say(words);
  }

  showBanner(banner: Banner | null): void {
    if (JSON.stringify(banner) === this.shownBanner) return;
    this.shownBanner = JSON.stringify(banner);
    this.banner.hidden = !banner;
    if (!banner) return;
    const offers: [string, Action][] = [["Next game", { action: "deal" }]];
    if (banner.playOn) offers.unshift([banner.playOn, { action: "play_on" }]);
    if (banner.kind === "stuck" && this.link.scene.cursor > 0) {
      offers.unshift(["Take back", { action: "undo" }], ["Try again", { action: "restart" }]);
    }
    const buttons = offers.map(([name, action]) => button(name, () => this.link.send(action)));
    buttons[0]?.classList.add("pw-primary");
    this.banner.dataset.kind = banner.kind;
    this.banner.replaceChildren(
      element("strong", {}, banner.title),
      element("p", {}, banner.text),
      element("div", {}, ...buttons),
    );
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
    this.news.dataset.tone = tone;
    this.news.title = text;
  }
}
