import { element, prefersStillness, svg } from "./dom";
import { between, CARD_HEIGHT, CARD_WIDTH, type Pose, transform } from "./geometry";
import type { Point } from "./types";

export const GLIDE_MS = 210;
export const CARD_BOX = `0 0 ${CARD_WIDTH} ${CARD_HEIGHT}`;
const EASING = "cubic-bezier(.25,.6,.3,1)";
const FLYING = 500;
const CARRIED = 1000;

/** One card on screen. It is a child of its pile, and is placed relative to that pile's centre. */
export class CardView {
  private readonly picture = svg(CARD_BOX);
  readonly node = element("div", { class: "pw-card" }, this.picture);
  private markup = "";
  private face: string | undefined;
  private origin: Point = [0, 0];
  private layer = 0;
  private rest: Pose;
  private carriedAt: Pose | undefined;
  private glide: { from: Pose; animation: Animation } | undefined;

  constructor(start: Pose) {
    this.rest = start;
  }

  /** Where the card is on screen at this moment. */
  get pose(): Pose {
    const share = this.glide?.animation.effect?.getComputedTiming().progress;
    if (this.carriedAt) return this.carriedAt;
    return this.glide && share != null ? between(this.glide.from, this.rest, share) : this.rest;
  }

  paint(face: string, markup: string, animate: boolean): void {
    if (markup === this.markup) return;
    this.picture.innerHTML = this.markup = markup;
    if (face) this.node.dataset.card = face;
    else delete this.node.dataset.card;
    if (animate && face && this.face === "" && !prefersStillness()) {
      this.picture.animate({ transform: ["scaleX(.1)", "none"] }, GLIDE_MS * 0.7);
    }
    this.face = face;
  }

  place(rest: Pose, origin: Point, layer: number, animate: boolean, delay = 0): void {
    const old = this.rest;
    const moved = old.x !== rest.x || old.y !== rest.y || old.angle !== rest.angle;
    if (!moved && origin === this.origin && layer === this.layer) return;
    const from = this.pose;
    // A card that only shuffles along in its own pile must stay under those on top of it.
    const travelling = origin !== this.origin || this.node.classList.contains("pw-flying");
    this.rest = rest;
    this.origin = origin;
    this.layer = layer;
    if (this.carriedAt) this.carry(this.carriedAt);
    else this.settle(animate ? from : rest, travelling, delay);
  }

  carry(pose: Pose): void {
    this.stop();
    this.carriedAt = pose;
    this.node.classList.add("pw-carried");
    this.node.style.zIndex = `${CARRIED + this.layer}`;
    this.node.style.transform = transform(pose, this.origin);
  }

  /** Let go: the card slides to wherever it now belongs. */
  release(): void {
    const from = this.pose;
    this.carriedAt = undefined;
    this.node.classList.remove("pw-carried");
    this.settle(from, true, 0);
  }

  shake(): void {
    if (prefersStillness()) return;
    this.picture.animate({ translate: ["0", "-6%", "5%", "-3%", "0"] }, 260);
  }

  private settle(from: Pose, travelling: boolean, delay: number): void {
    this.stop();
    const { node, rest, origin } = this;
    node.style.transform = transform(rest, origin);
    node.style.zIndex = `${this.layer}`;
    const near = Math.hypot(from.x - rest.x, from.y - rest.y) < 2 && from.angle === rest.angle;
    if (near || prefersStillness()) return;
    if (travelling) {
      node.classList.add("pw-flying");
      node.style.zIndex = `${FLYING + this.layer}`;
    }
    const animation = node.animate(
      { transform: [transform(from, origin), transform(rest, origin)] },
      { duration: GLIDE_MS, easing: EASING, delay, fill: "backwards" },
    );
    animation.onfinish = () => {
      if (this.glide?.animation !== animation) return;
      this.stop();
      node.style.zIndex = `${this.layer}`;
    };
    this.glide = { from, animation };
  }

  private stop(): void {
    this.glide?.animation.cancel();
    this.glide = undefined;
    this.node.classList.remove("pw-flying");
  }
}
