import type { CardView } from "./card";
import type { Guess, Link } from "./link";
import { isCovered } from "./speech";
import type { Stage } from "./stage";
import type { Card, Grip, Place } from "./types";

/** The cards that the player has picked up, by pointer or key, and what can be done with them. */
export class Hand {
  held: Grip | undefined;
  private heldTag: number | undefined;

  constructor(
    private readonly link: Link,
    private readonly stage: Stage,
  ) {}

  place(name: string): Place | undefined {
    return this.stage.piles.get(name)?.place;
  }

  cards({ pile, count }: Grip): readonly Card[] {
    return this.link.piles[pile]?.slice(-count) ?? [];
  }

  /** The tag of the lowest card in a grip. */
  lead(grip: Grip): number | undefined {
    return this.cards(grip)[0]?.[0];
  }

  views(grip: Grip | undefined): CardView[] {
    return (grip ? this.cards(grip) : []).flatMap(([tag]) => this.stage.cards.get(tag) ?? []);
  }

  /** How many cards may be picked up from a pile. Whether they may move is for Python to say. */
  reach(pile: string): number {
    const faceUp = this.link.piles[pile]?.filter(([, face]) => face).length ?? 0;
    const place = this.place(pile);
    if (!place || isCovered(place, this.link.piles) || (place.turns && !place.receives)) return 0;
    return place.builds ? faceUp : Math.min(faceUp, 1);
  }

  /** Whether cards might ever be put on this pile. */
  receives(pile: string): boolean {
    return this.place(pile)?.receives ?? false;
  }

  /** The legal target that a drop on `name`, a pile or a group of them, stands for. */
  legalTarget(grip: Grip, name: string): string | undefined {
    const group = this.place(name)?.group ?? name;
    return this.link
      .targets(grip.pile, grip.count)
      ?.find((target) => target === name || this.place(target)?.group === group);
  }

  /** A click on a pile's top card stands for its run, if only the run can move there. */
  widened(grip: Grip, target?: string): Grip {
    const { pile } = grip;
    if (grip.count > 1 || this.landing(grip, target)) return grip;
    const runs = this.fitting(pile, target);
    const ontoCard = runs.find((run) => this.link.piles[this.landing(run, target) ?? ""]?.length);
    // A whole pile goes into a gap only if that is asked for.
    const intoGap = runs.find(({ count }) => target || count !== this.link.piles[pile]?.length);
    return ontoCard ?? intoGap ?? grip;
  }

  /** The grips on a pile that can go to `target`, or anywhere, from the smallest. */
  private fitting(pile: string, target?: string): Grip[] {
    const grips = Array.from({ length: this.reach(pile) }, (_, at) => ({ pile, count: at + 1 }));
    return grips.filter((grip) => this.landing(grip, target));
  }

  private landing(grip: Grip, target?: string): string | undefined {
    return target ? this.legalTarget(grip, target) : this.link.targets(grip.pile, grip.count)?.[0];
  }

  /** Keys may run ahead of the picture, so they hold whatever tops a pile once Python answers. */
  hold(grip: Grip | undefined, by: "card" | "pile" = "card"): void {
    // The cards must keep still while the player has hold of one.
    if (grip && this.link.scene.following) this.link.send({ action: "follow", value: false });
    this.held = grip;
    this.heldTag = grip && (by === "card" || !this.link.waiting) ? this.lead(grip) : undefined;
    this.refresh();
  }

  /** Light the held cards and their targets, or let go if the cards have moved meanwhile. */
  refresh(): void {
    if (this.held && !this.link.waiting) this.heldTag ??= this.lead(this.held) ?? -1;
    if (this.held && this.heldTag !== undefined && this.lead(this.held) !== this.heldTag) {
      this.held = undefined;
    }
    const targets = (this.held && this.link.targets(this.held.pile, this.held.count)) ?? [];
    const piles = targets.map((name) => this.stage.piles.get(name)?.node);
    this.stage.mark("pw-target", piles);
    const cards = this.views(this.held).map((view) => view.node);
    this.stage.mark("pw-held", cards);
  }

  /**
   * Ask for a move to `target` or, with none, to the obvious place. Returns false if it is
   * known to be illegal; it is sent all the same, for the reason. `by` says how much of the
   * grip Python is to insist on: by "pile" it moves the fewest cards that fit, or by "most" the most.
   */
  move(grip: Grip, target?: string, by: "card" | "count" | "pile" | "most" = "card"): boolean {
    const most = by === "most" && this.place(target ?? "")?.builds;
    const counted = by === "card" || by === "count";
    if (most) grip = this.fitting(grip.pile, target).at(-1) ?? grip;
    const { pile: source, count } = grip;
    const tag = this.lead(grip);
    const known = this.link.targets(source, count);
    const landing = known ? this.landing(grip, target) : target;
    const refused = known !== undefined && landing === undefined;
    if (refused && counted) for (const view of this.views(grip)) view.shake();
    this.hold(undefined);
    this.link.send(
      {
        action: "move",
        source,
        count: counted ? count : undefined,
        card: by === "card" ? tag : undefined,
        target: (target && this.place(target)?.group) ?? target,
        most: most || undefined,
      },
      landing && tag !== undefined ? { source, target: landing, tag } : undefined,
    );
    return !refused;
  }

  /** Whether, with cards in hand, a click there is meant as their target. */
  aimsAt(held: Grip | undefined, grip: Grip): boolean {
    return Boolean(held && (!this.cards(grip).length || this.legalTarget(held, grip.pile)));
  }

  /** Make the move that one click on these cards stands for, if there is one. */
  playAtOnce(grip: Grip): boolean {
    const only = this.place(grip.pile)?.sendsTo;
    const known =
      this.link.waiting || grip.count > 1 ? undefined : this.link.scene.clicks[grip.pile];
    if (known) this.move({ pile: known[0], count: 1 }, known[1]);
    else if (only && this.cards(grip).length) this.move(grip, only);
    else return false;
    return true;
  }

  /** A click on the stock turns it, unless a card in hand is to be paired with its own. */
  useStock(stock: string): void {
    if (this.held && this.held.pile !== stock && this.reach(stock)) {
      this.move(this.held, stock);
      return;
    }
    this.hold(undefined);
    this.link.send({ action: "stock" }, this.guessTurn());
  }

  private guessTurn(): Guess | undefined {
    if (!this.link.scene.stock) return undefined;
    const [source, target, count] = this.link.scene.stock;
    const tag = this.lead({ pile: source, count });
    return tag === undefined ? undefined : { source, target, tag, turning: true };
  }
}
