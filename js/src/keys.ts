import type { Hand } from "./hand";
import type { Link } from "./link";
import { cardName, isCovered } from "./speech";
import type { Stage } from "./stage";
import type { Grip, Place } from "./types";

const HINT_KEYS = {
  h: { action: "hint" },
  p: { action: "play_hint" },
  ",": { action: "preview", by: -1 },
  ".": { action: "preview", by: 1 },
} as const;

/** The whole game by keyboard: a cursor that has the focus, and a key for each pile. */
export class Keys {
  private cursor: Grip | undefined;
  /** Whether the held cards were picked up by their pile's own key, which takes all that fit. */
  private wholePile = false;

  constructor(
    private readonly link: Link,
    private readonly stage: Stage,
    private readonly hand: Hand,
    private readonly say: (text: string) => void,
  ) {
    // Screen readers and voice control press a pile with a click that no pointer made.
    stage.node.onclick = ({ detail, target }) => {
      const pile = target instanceof HTMLElement ? target.dataset.pile : undefined;
      if (detail === 0 && pile) this.activate(pile);
    };
  }

  /** Returns whether the key was one of ours. */
  press({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent, onButton: boolean): boolean {
    const letter = key.toLowerCase();
    if (altKey) return false;
    if (ctrlKey || metaKey) {
      if (letter !== "z" && letter !== "y") return false;
      return this.history(letter === "y" || shiftKey ? "redo" : "undo");
    }
    const { places, groups } = this.link.setup;
    const place = this.nextWithKey(places.filter((each) => each.key === letter));
    const group = Object.hasOwn(groups, letter) ? groups[letter] : undefined;
    if (place) this.activate(place.name, true);
    else if (group || letter === "o") this.send(group);
    else if (Object.hasOwn(HINT_KEYS, letter))
      this.link.send(HINT_KEYS[letter as keyof typeof HINT_KEYS]);
    else if (letter === "u" || letter === "y") this.history(letter === "u" ? "undo" : "redo");
    else if (key === "Backspace" || key === "Delete") this.putBack();
    else if (onButton) return false;
    else if (key === "ArrowLeft" || key === "ArrowRight") this.step(key === "ArrowLeft" ? -1 : 1);
    else if (key === "ArrowUp" || key === "ArrowDown") this.deepen(key === "ArrowUp" ? 1 : -1);
    else if (key !== "Enter" && key !== " ") return false;
    else if (this.cursor) this.activate(this.cursor.pile);
    else this.step(1);
    return true;
  }

  refresh(): void {
    if (this.cursor && !this.stage.piles.has(this.cursor.pile)) this.cursor = undefined;
    const cards = this.hand.views(this.cursor).map((view) => view.node);
    const outline = this.cursor && this.stage.piles.get(this.cursor.pile)?.outline;
    this.stage.mark("pw-cursor", cards.length ? cards : [outline]);
  }

  /** Piles that share a key take turns at it. */
  private nextWithKey(places: Place[]): Place | undefined {
    const full = places.filter(({ name }) => this.link.piles[name]?.length);
    const at = full.findIndex(({ name }) => name === this.hand.held?.pile);
    return full[(at + 1) % full.length] ?? places[0];
  }

  /** The piles that the cursor stops at: all but those that have vanished or are covered. */
  private stops(): string[] {
    const { piles, setup } = this.link;
    const isStop = (place: Place) =>
      place.name === this.cursor?.pile ||
      ((place.art || piles[place.name]?.length) && !isCovered(place, piles));
    return setup.places.filter(isStop).map(({ name }) => name);
  }

  /** Go to the nearest pile above or below. */
  private climb(from: string, by: number): void {
    const centre = (name: string) => this.stage.piles.get(name)?.centre ?? ([0, 0] as const);
    const [x, y] = centre(from);
    const distance = (name: string) => Math.hypot(centre(name)[0] - x, centre(name)[1] - y);
    const beyond = this.stops().filter((name) => (y - centre(name)[1]) * by > 1);
    this.point(beyond.sort((one, other) => distance(one) - distance(other))[0] ?? from);
  }

  private point(pile: string, count = 1): Grip {
    this.cursor = { pile, count };
    this.stage.piles.get(pile)?.node.focus({ preventScroll: true });
    this.refresh();
    return this.cursor;
  }

  private step(by: number): void {
    const names = this.stops();
    const from = this.cursor ? names.indexOf(this.cursor.pile) : Math.min(-by, 0);
    this.point(names.at((from + by) % names.length) ?? "");
  }

  private deepen(by: number): void {
    if (!this.cursor) {
      this.step(1);
      return;
    }
    const { pile, count } = this.cursor;
    if (!this.hand.place(pile)?.builds) {
      this.climb(pile, by);
      return;
    }
    // Until Python answers, the pile may have more cards than it seems to.
    const reach = this.link.waiting ? Infinity : this.hand.reach(pile);
    const grip = this.point(pile, Math.max(Math.min(count + by, reach), 1));
    if (this.hand.held?.pile === pile) this.pickUp(grip);
    else this.say(this.describe(grip));
  }

  private activate(pile: string, byItsKey = false): void {
    const { hand } = this;
    const { held } = hand;
    const grip = this.point(pile, this.cursor?.pile === pile ? this.cursor.count : 1);
    if (hand.place(pile)?.turns) hand.useStock(pile);
    else if (held?.pile === pile) this.putBack();
    else if (!hand.aimsAt(held, grip) && hand.playAtOnce(grip)) this.wholePile = false;
    else if (held && hand.receives(pile)) this.send(pile);
    else if (hand.reach(pile) || this.link.waiting) this.pickUp(grip, byItsKey);
    else if (hand.cards(grip).length) hand.move(grip);
    else {
      hand.hold(undefined);
      this.say(`${hand.place(pile)?.title} is empty.`);
    }
  }

  private pickUp(grip: Grip, wholePile = false): void {
    this.wholePile = wholePile;
    this.hand.hold(grip, "pile");
    const titles = this.link
      .targets(grip.pile, grip.count)
      ?.map((name) => this.hand.place(name)?.title);
    const where = titles?.length ? ` It can go to ${titles.join("; ")}.` : "";
    this.say(`Picked up ${this.describe(grip)}.${where}`);
  }

  private putBack(): void {
    if (this.hand.held) this.say("Put back.");
    this.hand.hold(undefined);
  }

  private send(target?: string): void {
    const grip = this.hand.held ?? this.cursor;
    if (!grip) return;
    this.hand.move(grip, target, grip.count > 1 ? "count" : this.wholePile ? "most" : "pile");
    this.wholePile = false;
    if (this.cursor) this.point(this.cursor.pile);
  }

  private history(action: "undo" | "redo"): true {
    this.hand.hold(undefined);
    this.link.send({ action });
    return true;
  }

  private describe(grip: Grip): string {
    const face = this.hand.cards(grip)[0]?.[1];
    if (face === undefined) return "nothing";
    return cardName(face) + (grip.count > 1 ? ` with ${grip.count - 1} on it` : "");
  }
}
