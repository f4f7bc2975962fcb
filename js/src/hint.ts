import { button, CLOSE_ICON, element, setAttribute, setText, svg } from "./dom";
import type { Link } from "./link";
import type { Stage } from "./stage";
import type { Scene, WireHint } from "./types";

const ICONS = {
  back: "M12 4l-6 6 6 6",
  forward: "M8 4l6 6-6 6",
};
const SPEEDS: [name: string, movesPerSecond: number][] = [
  ["Slow", 0.5],
  ["Steady", 1.5],
  ["Fast", 5],
];

function percent(chance: number | null | undefined): string {
  return chance && chance < 1 ? `${Math.min(Math.max(Math.round(chance * 100), 1), 99)}%` : "";
}

/** A hint in one place: the controls for its line, its reason and its runners-up. And its arrow. */
export class HintView {
  readonly node = element("div", { class: "pw-hint", role: "group", "aria-label": "Suggestion" });
  private readonly arrow = svg("0 0 1 1");
  private readonly reason = element("p", { class: "pw-reason" });
  private readonly basis = element("small");
  private readonly speed = element("select", { "aria-label": "Speed" });
  private readonly others = element("span", { class: "pw-others" });
  private shownOthers = "";
  private readonly buttons;

  constructor(
    private readonly link: Link,
    private readonly stage: Stage,
  ) {
    const follow = () => link.send({ action: "follow", value: !link.scene.following });
    this.buttons = {
      back: link.button("Step back", { action: "preview", by: -1 }, ICONS.back),
      forward: link.button("Step forward", { action: "preview", by: 1 }, ICONS.forward),
      close: link.button("Close", { action: "close_hint" }, CLOSE_ICON),
      play: link.button("Play step", { action: "play_hint" }),
      follow: button("Play line", follow),
    };
    const { back, forward, close, play } = this.buttons;
    play.className = "pw-primary";
    this.ignoreSecondClick(play, () => (link.scene.hint?.step ?? 0) > 1);
    this.ignoreSecondClick(this.buttons.follow, () => true);
    this.speed.onchange = () =>
      link.send({ action: "option", name: "speed", value: Number(this.speed.value) });
    this.arrow.classList.add("pw-arrow");
    this.node.hidden = true;
    this.node.append(
      element(
        "div",
        { class: "pw-row pw-icons" },
        back,
        forward,
        play,
        this.speed,
        this.buttons.follow,
        close,
      ),
      element("div", {}, this.reason, this.basis, this.others),
    );
  }

  /** Returns the words that are new, to be spoken. */
  update({ hint, following, thinking, options }: Scene): string {
    // It stays up while the next hint is being found, so that its buttons stay under the pointer.
    this.node.hidden = !hint && !following && (this.node.hidden || !thinking);
    this.drawArrow();
    const old = this.reason.textContent;
    const chance = percent(hint?.chance);
    const reason = hint ? hint.text + (chance && ` About ${chance} to win.`) : "";
    setText(this.reason, hint || this.node.hidden ? reason : "Thinking…");
    if (this.node.hidden) return "";
    const { back, forward, play, follow } = this.buttons;
    const { step = 0, steps = 0, basis = "", others = [] } = hint ?? {};
    setText(this.basis, (step ? `Preview ${step} of ${steps}. ` : "") + basis);
    // A line that is playing has only a moment between hints.
    if (hint) setAttribute(back, "aria-disabled", !hint.canGoBack);
    setAttribute(forward, "aria-disabled", !hint?.canGoOn);
    setAttribute(play, "aria-disabled", !hint?.arrow && !step);
    [play.hidden, this.speed.hidden] = [following, !following];
    setText(play, step > 1 ? "Play to here" : "Play step");
    setText(follow, following ? "Pause" : "Play line");
    if (this.speed.value !== `${options.speed}` && !this.link.waiting) {
      const known = SPEEDS.some(([, speed]) => speed === options.speed);
      const speeds = known ? SPEEDS : [...SPEEDS, [`${options.speed}/s`, options.speed] as const];
      this.speed.replaceChildren(...speeds.map(([name, speed]) => new Option(name, `${speed}`)));
      this.speed.value = `${options.speed}`;
    }
    this.offer(others);
    return reason === old ? "" : ` ${reason}`;
  }

  private offer(others: WireHint["others"]): void {
    if (JSON.stringify(others) === this.shownOthers) return;
    this.shownOthers = JSON.stringify(others);
    this.others.replaceChildren(
      ...others.map(({ caption, reason, chance, move }) => {
        const odds = percent(chance) && ` (${percent(chance)})`;
        const other = this.link.button(`or ${caption}${odds}`, move);
        other.title = reason;
        return other;
      }),
    );
  }

  /** A button that its first click turns into another must not take the rest of a double-click. */
  private ignoreSecondClick(control: HTMLElement, changes: () => boolean): void {
    const press = control.onclick;
    let changed = false;
    control.onclick = (event) => {
      if (event.detail > 1 && changed) return;
      changed = changes();
      press?.call(control, event);
    };
  }

  /** The hint's move or, at the point where a reviewed game was lost, the better one. */
  drawArrow(shown = true): void {
    const { link, stage, arrow } = this;
    const { hint, review } = link.scene;
    const [source = "", target = "", count = 1] = (shown && (hint ?? review)?.arrow) || [];
    const from = stage.poses(source, link.piles[source] ?? []).at(-count);
    const to = stage.poses(target, link.piles[target] ?? []).at(-1);
    const cards = link.piles[source]?.slice(-count) ?? [];
    const nodes = cards.map(([tag]) => stage.cards.get(tag)?.node);
    stage.mark("pw-hinted", nodes.length ? nodes : [stage.piles.get(source)?.outline]);
    // A move that deals to every pile has no one place to point at.
    if (!from || !to || source === target) {
      arrow.remove();
      return;
    }
    const length = Math.hypot(to.x - from.x, to.y - from.y) - 12;
    const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
    const outline = `M14-5L${length - 34}-8v-14L${length} 0l-34 22v-14L14 5z`;
    arrow.setAttribute("viewBox", stage.viewBox);
    arrow.innerHTML = `<path d="${outline}" transform="translate(${from.x} ${from.y}) rotate(${degrees})"/>`;
    if (!arrow.isConnected) stage.node.append(arrow);
  }
}
