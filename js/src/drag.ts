import type { CardView } from "./card";
import { covers, overlap, type Pose } from "./geometry";
import type { Hand } from "./hand";
import type { Link } from "./link";
import type { Stage } from "./stage";
import type { Grip, Point } from "./types";

const DRAG_PIXELS = 5;
const DOUBLE_CLICK_MS = 450;
/** Where one click plays a card, a second that comes this soon is only a habit. */
const SLIP_MS = 300;
/** A legal target that has this much of the card wins over an illegal one that has more. */
const ENOUGH_OVERLAP = 0.25;

interface Press {
  event: PointerEvent;
  grip: Grip;
  tag: number | undefined;
  heldBefore: Grip | undefined;
  carried?: [CardView, Pose][];
}

/** Drag and drop, click then click, and double-click, for mouse, pen and touch alike. */
export class Pointer {
  private press: Press | undefined;
  private lastPlay: PointerEvent | undefined;
  private lastClick: { tag: number | undefined; time: number } | undefined;

  constructor(
    private readonly link: Link,
    private readonly stage: Stage,
    private readonly hand: Hand,
  ) {
    const { node } = stage;
    node.onpointerdown = (event) => this.down(event);
    node.onpointermove = (event) => this.isOurs(event) && this.drag(event);
    node.onpointerup = (event) => this.isOurs(event) && this.up(event);
    node.onpointercancel = (event) => this.isOurs(event) && this.cancel();
    node.oncontextmenu = (event) => {
      const grip = this.gripAt(stage.pointOf(event));
      if (!grip && !this.press) return;
      event.preventDefault();
      event.stopPropagation();
      // With a press in hand this is a long touch, and not the right button.
      if (grip && !this.press && hand.reach(grip.pile)) hand.move(hand.widened(grip));
    };
  }

  /** Drop the cards if the game has taken them out of the player's hand. */
  refresh(): void {
    if (this.press?.carried && !this.hand.held) this.cancel();
  }

  cancel(): void {
    const carried = this.press?.carried;
    this.press = undefined;
    if (!carried) return;
    for (const [view] of carried) view.release();
    this.stage.mark("pw-over", []);
    this.hand.hold(undefined);
  }

  private isOurs(event: PointerEvent): boolean {
    return event.pointerId === this.press?.event.pointerId;
  }

  private repeatsPlay({ timeStamp, clientX, clientY }: PointerEvent): boolean {
    const last = this.lastPlay;
    if (!last || timeStamp - last.timeStamp > SLIP_MS) return false;
    return Math.hypot(clientX - last.clientX, clientY - last.clientY) < DRAG_PIXELS;
  }

  private down(event: PointerEvent): void {
    if (event.button !== 0 || !event.isPrimary || this.repeatsPlay(event)) return;
    this.cancel();
    const grip = this.gripAt(this.stage.pointOf(event)) ?? this.gripOn(event.target);
    if (!grip) this.hand.hold(undefined);
    else if (this.hand.place(grip.pile)?.turns && !this.hand.reach(grip.pile)) {
      this.useStock(grip.pile, event);
    } else {
      const tag = this.hand.lead(grip);
      this.press = { event, grip, tag, heldBefore: this.hand.held };
      this.stage.node.setPointerCapture(event.pointerId);
    }
  }

  private useStock(pile: string, event: PointerEvent): void {
    this.lastClick = undefined;
    // Turning onto a waste is done quickly on purpose, but dealing to every pile is not.
    if (this.hand.place(pile)?.dealsOut) this.lastPlay = event;
    this.hand.useStock(pile);
  }

  private drag(event: PointerEvent): void {
    const { press, hand, stage } = this;
    if (!press) return;
    if (!press.carried) {
      const { clientX, clientY } = press.event;
      if (Math.hypot(event.clientX - clientX, event.clientY - clientY) < DRAG_PIXELS) return;
      if (!this.canLift(press)) return;
      hand.hold(press.grip);
      const { pile, count } = press.grip;
      const poses = stage.poses(pile, this.link.piles[pile] ?? []).slice(-count);
      press.carried = hand.views(press.grip).map((view, at) => [view, poses[at] ?? view.pose]);
    }
    const [fromX, fromY] = stage.pointOf(press.event);
    const [x, y] = stage.pointOf(event);
    for (const [view, pose] of press.carried) {
      view.carry({ ...pose, x: pose.x + x - fromX, y: pose.y + y - fromY });
    }
    const over = this.dropTarget(press, [x, y]);
    const legal = over && hand.legalTarget(press.grip, over);
    stage.mark("pw-over", legal ? [stage.piles.get(legal)?.node] : []);
  }

  private up(event: PointerEvent): void {
    const { press } = this;
    if (!press) return;
    this.drag(event);
    const point = this.stage.pointOf(event);
    const target = press.carried && this.dropTarget(press, point);
    const { clientX, clientY } = press.event;
    // A hand that slipped a little meant a click.
    const slipped = Math.hypot(event.clientX - clientX, event.clientY - clientY) < 2 * DRAG_PIXELS;
    if (target) this.hand.move(press.grip, target);
    this.cancel();
    if (!target && (!press.carried || slipped)) this.click(press, event.timeStamp);
    else this.lastClick = undefined;
  }

  private click(press: Press, time: number): void {
    const { hand, lastClick } = this;
    const { grip, tag, heldBefore: held } = press;
    const again = lastClick && lastClick.tag === tag && time - lastClick.time < DOUBLE_CLICK_MS;
    const face = hand.cards(grip)[0]?.[1];
    this.lastClick = { tag, time };
    if (hand.place(grip.pile)?.turns) this.useStock(grip.pile, press.event);
    else if (again && face) {
      this.lastClick = undefined;
      hand.move(hand.widened(grip));
    } else if (!hand.aimsAt(held, grip) && (hand.playAtOnce(grip) || this.playsByOneTap(press))) {
      [this.lastClick, this.lastPlay] = [undefined, press.event];
    } else if (held && held.pile !== grip.pile && hand.receives(grip.pile)) {
      if (hand.move(hand.widened(held, grip.pile), grip.pile)) this.lastClick = undefined;
      // The player may simply have changed their mind.
      else if (this.canLift(press) && !hand.place(grip.pile)?.final) hand.hold(grip);
    } else if (held?.pile === grip.pile && held.count === grip.count) hand.hold(undefined);
    else if (this.canLift(press)) hand.hold(grip);
    else if (face || (face === "" && grip.count === 1)) hand.move(grip);
    else hand.hold(undefined);
  }

  private playsByOneTap(press: Press): boolean {
    const { hand, link } = this;
    const grip = hand.widened(press.grip);
    if (!link.scene.options.one_tap || !this.canLift(press) || hand.place(grip.pile)?.final) {
      return false;
    }
    // A card with nowhere to go shakes, and the reason is given.
    hand.move(grip);
    return true;
  }

  private canLift({ grip, tag }: Press): boolean {
    return grip.count <= this.hand.reach(grip.pile) && this.hand.lead(grip) === tag;
  }

  /** Read against where the cards belong, so that one in flight never takes a click. */
  private gripAt(point: Point): Grip | undefined {
    let found: Grip | undefined;
    // Where piles overlap, a later one lies on top, and any card lies over an empty place.
    for (const [pile, cards] of Object.entries(this.link.piles)) {
      if (!cards.length && (found || !this.hand.place(pile)?.art)) continue;
      const poses = this.stage.poses(pile, cards);
      const at = poses.findLastIndex((pose) => covers(pose, point));
      if (at >= 0) found = { pile, count: poses.length - at };
    }
    return found;
  }

  /** A card in flight can still be caught over bare felt. */
  private gripOn(target: EventTarget | null): Grip | undefined {
    const node = target instanceof Element ? target.closest(".pw-card") : null;
    for (const [pile, cards] of Object.entries(this.link.piles)) {
      const at = cards.findIndex(([tag]) => this.stage.cards.get(tag)?.node === node);
      if (at >= 0) return { pile, count: cards.length - at };
    }
    return undefined;
  }

  private dropTarget({ grip, carried }: Press, point: Point): string | undefined {
    const pose = carried?.[0]?.[0].pose;
    let best: string | undefined;
    let bestScore = 0;
    for (const [pile, cards] of Object.entries(this.link.piles)) {
      const place = this.hand.place(pile);
      if (!pose || !place || (place.turns && !place.receives)) continue;
      if (!cards.length && !place.art) continue;
      const poses = this.stage.poses(pile, cards);
      const last = poses.at(-1);
      const [dx, dy] = place.builds ? place.fan : [0, 0];
      // A pile also takes a card that is dropped just beyond its end.
      if (last) poses.push({ ...last, x: last.x + 4 * dx, y: last.y + 4 * dy });
      const pointed = poses.some((each) => covers(each, point));
      const share = Math.max(overlap(pose, poses), pointed ? ENOUGH_OVERLAP : 0);
      const legal = this.hand.legalTarget(grip, pile) !== undefined;
      const score = legal && share >= ENOUGH_OVERLAP ? share + 1 : share;
      if (score > bestScore && (legal || share >= ENOUGH_OVERLAP))
        [best, bestScore] = [pile, score];
    }
    return best === grip.pile ? undefined : best;
  }
}
