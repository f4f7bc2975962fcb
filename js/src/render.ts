import { CARD_BOX, CardView } from "./card";
import { element, setAttribute, setText, svg } from "./dom";
import { CARD_HEIGHT, CARD_WIDTH, type Pose } from "./geometry";
import { describePile } from "./speech";
import type { Arrangement, Art, Card, Piles, Place, Point, Scene, TableSetup } from "./types";

const NARROW_BOARD_PIXELS = 560;
const NARROW_FELT_PIXELS = 420;
/** How many cards of a squared pile can show, with a turn of three in flight. */
const SQUARED_DEPTH = 6;
export const DEAL_MS = 380;

interface PileView {
  place: Place;
  centre: Point;
  node: HTMLElement;
  outline: SVGSVGElement;
  art: string;
  label: HTMLElement;
  drawn?: readonly Card[];
}

function sameCards(these: readonly Card[], those: readonly Card[]): boolean {
  const same = (card: Card, at: number) => card.every((field, n) => field === those[at]?.[n]);
  return these === those || (these.length === those.length && these.every(same));
}

/** Draws places and cards. It knows no rules, and no layout but the one that it is given. */
export class Stage {
  readonly node = element("div", { class: "pw-stage" });
  readonly piles = new Map<string, PileView>();
  readonly cards = new Map<number, CardView>();
  private readonly definitions: SVGSVGElement;
  private arrangement: Arrangement;
  private narrow = false;
  private shown: Piles = {};

  constructor(
    private readonly art: Art,
    private readonly idPrefix: string,
    private setup: TableSetup,
  ) {
    this.definitions = svg("0 0 0 0", `<defs>${this.own(art.definitions)}</defs>`);
    this.definitions.classList.add("pw-definitions");
    this.arrangement = setup.wide;
    this.setUp(setup);
  }

  get viewBox(): string {
    return `0 0 ${this.arrangement.width} ${this.arrangement.height}`;
  }

  get pixelsPerUnit(): number {
    return this.node.clientWidth / this.arrangement.width;
  }

  /** Clear the table for a new deal. */
  setUp(setup: TableSetup): void {
    this.setup = setup;
    this.shown = {};
    this.cards.clear();
    this.piles.clear();
    this.node.replaceChildren(this.definitions);
    for (const place of setup.places) {
      const outline = svg(CARD_BOX, this.own(place.art));
      outline.classList.add("pw-outline");
      outline.style.rotate = `${place.angle}deg`;
      const label = element("span", { class: "pw-label", "aria-hidden": "true" });
      label.style.left = `${50 + (place.labelAt[0] * 100) / CARD_WIDTH}%`;
      label.style.top = `${50 + (place.labelAt[1] * 100) / CARD_HEIGHT}%`;
      const flags = (["turns", "builds", "badge"] as const).filter((flag) => place[flag]);
      const attributes = { "data-pile": place.name, role: "button", tabindex: "-1" };
      const node = element(
        "div",
        {
          class: ["pw-pile", ...flags, ...(place.sendsTo ? ["sends"] : [])].join(" pw-"),
          ...attributes,
        },
        outline,
        label,
      );
      if (place.key) node.setAttribute("aria-keyshortcuts", place.key);
      const centre: Point = [0, 0];
      this.piles.set(place.name, {
        place,
        centre,
        node,
        outline,
        art: place.art,
        label,
      });
      this.node.append(node);
    }
    this.arrange();
  }

  /** Both are widths. A lesson or a panel may leave little felt on a wide board. */
  fit(board: number, felt: number): void {
    const narrow = board > 0 && (board < NARROW_BOARD_PIXELS || felt < NARROW_FELT_PIXELS);
    if (narrow === this.narrow) return;
    this.narrow = narrow;
    this.arrange();
    this.draw(this.shown, false);
  }

  draw(piles: Piles, animate: boolean): void {
    const dealing = this.cards.size === 0;
    const stock = this.poses(this.setup.places[0]?.name ?? "", [])[0];
    const total = Object.values(piles).reduce((sum, cards) => sum + cards.length, 0);
    this.shown = piles;
    for (const [name, pile] of this.piles) {
      const cards = piles[name] ?? [];
      const same = pile.drawn && sameCards(pile.drawn, cards);
      if (!same || pile.place.coveredBy.length) {
        setAttribute(pile.node, "aria-label", describePile(pile.place, piles));
      }
      if (same) continue;
      pile.drawn = cards;
      const { squared } = pile.place;
      let previous: Element = pile.label;
      cards.forEach((card, at) => {
        const [tag, face, , , template] = card;
        const pose = this.poseOf(pile, card);
        const view = this.cards.get(tag) ?? new CardView(stock ?? pose);
        this.cards.set(tag, view);
        if (previous.nextElementSibling !== view.node) previous.after(view.node);
        previous = view.node;
        const markup = this.own(this.art.templates[template] ?? "")
          .replace("{card}", face)
          .replace("{rank}", face.charAt(0))
          .replace("{suit}", face.charAt(1))
          .replaceAll("{tilt}", `${-pose.angle}`);
        view.paint(face, markup, animate);
        view.node.classList.toggle("pw-buried", squared && at < cards.length - SQUARED_DEPTH);
        const delay = dealing ? (DEAL_MS * tag) / total : 0;
        view.place(pose, pile.centre, at + 1, animate, delay);
      });
    }
  }

  label({ labels, outlines }: Scene): void {
    for (const [name, pile] of this.piles) {
      setText(pile.label, labels[name] ?? "");
      const art = outlines[name];
      if (art && art !== pile.art) {
        pile.art = art;
        pile.outline.innerHTML = this.own(art);
      }
    }
  }

  /** Where a pile's cards lie; for an empty pile, its place. */
  poses(name: string, cards: readonly Card[]): Pose[] {
    const pile = this.piles.get(name);
    if (!pile) return [];
    return cards.length ? cards.map((card) => this.poseOf(pile, card)) : [this.poseOf(pile)];
  }

  pointOf(event: MouseEvent): Point {
    const box = this.node.getBoundingClientRect();
    const scale = this.arrangement.width / box.width;
    return [(event.clientX - box.left) * scale, (event.clientY - box.top) * scale];
  }

  /** Give the class `name` to these nodes and to no others. */
  mark(name: string, nodes: (Element | undefined)[]): void {
    for (const node of this.node.querySelectorAll(`.${name}`)) {
      if (!nodes.includes(node)) node.classList.remove(name);
    }
    for (const node of nodes) node?.classList.add(name);
  }

  private poseOf({ centre, place }: PileView, card?: Card): Pose {
    return { x: centre[0] + (card?.[2] ?? 0), y: centre[1] + (card?.[3] ?? 0), angle: place.angle };
  }

  private arrange(): void {
    this.arrangement = this.narrow ? this.setup.tall : this.setup.wide;
    const { width, height, centres, headings } = this.arrangement;
    this.node.style.setProperty("--pw-width", `${width}`);
    this.node.style.setProperty("--pw-height", `${height}`);
    const put = (node: HTMLElement, x: number, y: number) => {
      node.style.left = `${(x * 100) / width}%`;
      node.style.top = `${(y * 100) / height}%`;
    };
    for (const [name, pile] of this.piles) {
      pile.centre = centres[name] ?? [0, 0];
      pile.drawn = undefined;
      put(pile.node, pile.centre[0] - CARD_WIDTH / 2, pile.centre[1] - CARD_HEIGHT / 2);
    }
    for (const old of this.node.querySelectorAll(".pw-heading")) old.remove();
    for (const [text, x, y] of headings) {
      const heading = element("span", { class: "pw-heading", "aria-hidden": "true" }, text);
      put(heading, x, y);
      this.node.append(heading);
    }
  }

  /** Each view has its own ids, so that views can come and go. */
  private own(markup: string): string {
    return markup.replaceAll("@", this.idPrefix);
  }
}
