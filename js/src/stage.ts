import { CARD_BOX, CardView } from "./card";
import { element, setAttribute, svg } from "./dom";
import type { Fit } from "./fit";
import { CARD_HEIGHT, CARD_WIDTH, type Pose } from "./geometry";
import { describePile } from "./speech";
import type { Arrangement, Art, Card, Piles, Place, Point, Scene, TableSetup } from "./types";

/** As in picture/art.py. */
const SMALLEST_INDEX = 0.4;
/** Small cards with height to spare spread out toward this step, to be easier to tap. */
const EASY_STEP_PIXELS = 22;
const SMALLEST_WITH_WORDS = 0.35;
const WIDEST_SPREAD = 1.7;
/** How many cards of a squared pile can show, with a turn of three in flight. */
const SQUARED_DEPTH = 6;
export const DEAL_MS = 380;

interface PileView {
  place: Place;
  centre: Point;
  /** How far its cards may fan, and the most that their steps may be multiplied by. */
  room: number;
  spread: number;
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

/** What the steps of a fan are multiplied by, so that it fits. As in picture/card_spots.py. */
function shareOf({ room, spread }: PileView, cards: readonly Card[]): number {
  const [, , x = 0, y = 0] = cards.at(-1) ?? [];
  return Math.min(room / (Math.hypot(x, y) || 1), spread);
}

function poseOf({ centre, place }: PileView, share: number, card?: Card): Pose {
  const [, , x = 0, y = 0] = card ?? [];
  return { x: centre[0] + x * share, y: centre[1] + y * share, angle: place.angle };
}

/** Draws places and cards. It knows no rules, and no layout but the one that it is given. */
export class Stage {
  readonly node = element("div", { class: "pw-stage" });
  readonly piles = new Map<string, PileView>();
  readonly cards = new Map<number, CardView>();
  private readonly definitions: SVGSVGElement;
  private readonly back: Element | null;
  private readonly usualBack: string;
  private backName = "";
  private fit: Fit | undefined;
  private height = 0;
  private shown: Piles = {};

  constructor(
    private readonly art: Art,
    private readonly idPrefix: string,
    private setup: TableSetup,
  ) {
    this.definitions = svg("0 0 0 0", `<defs>${this.own(art.definitions)}</defs>`);
    this.definitions.classList.add("pw-definitions");
    this.back = this.definitions.querySelector(`#${idPrefix}back`);
    this.usualBack = this.back?.innerHTML ?? "";
    this.setUp(setup);
  }

  get viewBox(): string {
    return `0 0 ${this.arrangement.width} ${this.height}`;
  }

  private get arrangement(): Arrangement {
    return this.fit?.arrangement ?? this.setup.arrangements[0];
  }

  /** Clear the table for a new deal. */
  setUp(setup: TableSetup): void {
    this.setup = setup;
    this.fit = undefined;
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
        room: 0,
        spread: 1,
        node,
        outline,
        art: place.art,
        label,
      });
      this.node.append(node);
    }
  }

  arrange(fit: Fit): void {
    const { arrangement, scale, feltHeight } = fit;
    const { width, centres, headings, rooms, stretchy } = arrangement;
    const height = stretchy.length ? feltHeight / scale : arrangement.height;
    if (arrangement === this.fit?.arrangement && scale === this.fit.scale && height === this.height)
      return;
    [this.fit, this.height] = [fit, height];
    this.node.style.cssText = `--pw-unit:${scale}px;width:${width * scale}px;height:${height * scale}px`;
    this.node.classList.toggle("pw-small", scale < SMALLEST_WITH_WORDS);
    const put = ({ style }: HTMLElement, x: number, y: number) => {
      [style.left, style.top] = [`${x * scale}px`, `${y * scale}px`];
    };
    for (const [name, pile] of this.piles) {
      const stretches = stretchy.includes(name);
      const easy = EASY_STEP_PIXELS / scale / Math.hypot(...pile.place.fan);
      pile.centre = centres[name] ?? [0, 0];
      pile.room = (rooms[name] ?? Infinity) + (stretches ? height - arrangement.height : 0);
      pile.spread = stretches ? Math.min(Math.max(easy, 1), WIDEST_SPREAD) : 1;
      pile.drawn = undefined;
      put(pile.node, pile.centre[0] - CARD_WIDTH / 2, pile.centre[1] - CARD_HEIGHT / 2);
    }
    for (const old of this.node.querySelectorAll(".pw-heading")) old.remove();
    for (const [text, x, y] of headings) {
      const heading = element("span", { class: "pw-heading", "aria-hidden": "true" }, text);
      put(heading, x, y);
      this.node.append(heading);
    }
    if (this.cards.size) this.draw(this.shown, false);
  }

  /** How much of each covered card of a fan shows. It is 0 for a pile that does not fan. */
  stepPixels(name: string, cards: readonly Card[]): number {
    const pile = this.piles.get(name);
    if (!pile || pile.room === Infinity) return 0;
    return Math.hypot(...pile.place.fan) * shareOf(pile, cards) * (this.fit?.scale ?? 0);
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
      const share = shareOf(pile, cards);
      const index = Math.min(Math.max(share, SMALLEST_INDEX), 1).toFixed(2);
      let previous: Element = pile.label;
      cards.forEach((card, at) => {
        const [tag, face, , , template] = card;
        const pose = poseOf(pile, share, card);
        const view = this.cards.get(tag) ?? new CardView(stock ?? pose);
        this.cards.set(tag, view);
        if (previous.nextElementSibling !== view.node) previous.after(view.node);
        previous = view.node;
        const markup = this.own(this.art.templates[template] ?? "")
          .replace("{card}", face)
          .replace("{rank}", face.charAt(0))
          .replace("{suit}", face.charAt(1))
          .replace("{index}", at < cards.length - 1 ? index : "1")
          .replaceAll("{tilt}", `${-pose.angle}`);
        view.paint(face, markup, animate);
        view.node.classList.toggle("pw-buried", squared && at < cards.length - SQUARED_DEPTH);
        const delay = dealing ? (DEAL_MS * tag) / total : 0;
        view.place(pose, pile.centre, at + 1, animate, delay);
      });
    }
  }

  label({ labels, outlines, options }: Scene): void {
    if (this.back && options.card_back !== this.backName) {
      this.backName = options.card_back;
      this.back.innerHTML = this.own(this.art.backs[this.backName] ?? this.usualBack);
    }
    for (const [name, pile] of this.piles) {
      const text = labels[name] ?? "";
      // Over small cards, there is room for the count but not for its word.
      const word = /^\D+ /.exec(text)?.[0] ?? "";
      if (pile.label.textContent !== text) {
        pile.label.replaceChildren(
          ...(text ? [element("span", {}, word), text.slice(word.length)] : []),
        );
      }
      const art = outlines[name];
      if (art && art !== pile.art) {
        pile.art = art;
        pile.outline.innerHTML = this.own(art);
      }
    }
  }

  /** Where all the cards of a pile lie; for an empty pile, its place. */
  poses(name: string, cards: readonly Card[]): Pose[] {
    const pile = this.piles.get(name);
    if (!pile) return [];
    const share = shareOf(pile, cards);
    return cards.length ? cards.map((card) => poseOf(pile, share, card)) : [poseOf(pile, 1)];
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

  /** Each view has its own ids, so that views can come and go. */
  private own(markup: string): string {
    return markup.replaceAll("@", this.idPrefix);
  }
}
