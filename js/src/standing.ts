import { element, setAttribute, setText } from "./dom";
import type { Link } from "./link";
import type { Scene } from "./types";

/** How the game stands: the goal, the score, the timer and the light, and what they lead to. */
export class Standing {
  readonly node: HTMLElement;
  private readonly goal = element("strong", { class: "pw-goal" });
  private readonly score = element("span", { class: "pw-score" });
  private readonly moves = element("span");
  private readonly dealName = element("span");
  private readonly timer = element("span", { role: "timer" });
  private readonly light = element("span", { class: "pw-light" });
  private readonly buttons;
  /** The deal, and how many moves it had when it came to the board. */
  private arrival: [Scene["deal"], number] | undefined;
  private ticking: number | undefined;

  constructor(link: Link) {
    this.buttons = {
      finish: link.button("Finish", { action: "finish" }),
      win: link.button("Show me a win", { action: "show_win" }),
      rewind: link.button("Go back", { action: "back_to_winnable" }),
      lastGame: link.button("Resume last game", { action: "last_game" }),
    };
    const { finish, rewind } = this.buttons;
    finish.className = "pw-primary";
    finish.title = "Put the remaining cards up";
    rewind.title = "Back to the last winnable position";
    this.node = element(
      "div",
      { class: "pw-standing pw-row" },
      this.goal,
      this.score,
      this.moves,
      this.timer,
      this.dealName,
      this.light,
      ...Object.values(this.buttons),
    );
  }

  update(scene: Scene): void {
    const { light, cursor, clock } = scene;
    const { finish, win, rewind, lastGame } = this.buttons;
    setText(this.goal, scene.goal);
    setText(this.score, scene.standing);
    setText(this.moves, cursor && !scene.lesson ? `Move ${cursor}` : "");
    setText(this.dealName, scene.dealName);
    setText(this.light, scene.lightText);
    setAttribute(this.light, "data-light", light ?? "");
    finish.hidden = !scene.canFinish;
    win.hidden = !scene.hasWinToShow || scene.canFinish || scene.following;
    rewind.hidden = light !== "unwinnable" || cursor === 0;
    if (this.arrival?.[0] !== scene.deal) this.arrival = [scene.deal, cursor];
    lastGame.hidden = !scene.hasLastGame || (cursor > 0 && cursor !== this.arrival[1]);
    this.stop();
    if (clock) this.tick(clock, performance.now());
    else setText(this.timer, "");
  }

  stop(): void {
    clearTimeout(this.ticking);
  }

  private tick([seconds, more]: [number, number], since: number): void {
    const passed = Math.min((performance.now() - since) / 1000, more);
    const now = seconds + passed;
    setText(this.timer, `${Math.floor(now / 60)}:${`${Math.floor(now % 60)}`.padStart(2, "0")}`);
    if (passed === more) return;
    this.ticking = setTimeout(() => this.tick([seconds, more], since), 1001 - (now % 1) * 1000);
  }
}
