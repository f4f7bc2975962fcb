import { element } from "./dom";
import type { Link } from "./link";
import type { Stage } from "./stage";
import type { Card } from "./types";

const SYMBOLS: Record<string, string> = { C: "♣", S: "♠", H: "♥", D: "♦" };
const SMALLEST_EASY_STEP_PIXELS = 19;

/** Spells out the pile under the pointer or the cursor, if it has closed up too far to read. */
export class Loupe {
  readonly node = element("div", { class: "pw-loupe pw-chips", "aria-hidden": "true", hidden: "" });
  private pile: string | undefined;

  constructor(
    private readonly link: Link,
    private readonly stage: Stage,
  ) {
    const look = ({ target }: Event) => {
      const pile = target instanceof Element ? target.closest<HTMLElement>("[data-pile]") : null;
      this.pile = pile?.dataset.pile;
      this.refresh();
    };
    // A finger leaves as soon as it has tapped, so only a mouse is followed.
    const hover = (event: PointerEvent) =>
      event.pointerType === "mouse" && !event.buttons && look(event);
    stage.node.addEventListener("pointerover", hover);
    stage.node.addEventListener("pointerleave", hover);
    stage.node.addEventListener("pointerdown", look);
    stage.node.addEventListener("focusin", look);
  }

  refresh(): void {
    const cards = this.link.piles[this.pile ?? ""] ?? [];
    const faces = cards.filter(([, face]) => face);
    const step = this.stage.stepPixels(this.pile ?? "", cards);
    this.node.hidden = faces.length < 2 || !step || step > SMALLEST_EASY_STEP_PIXELS;
    if (!this.node.hidden) this.node.replaceChildren(...cardChips(faces));
  }
}

export function cardChips(cards: readonly Card[]): HTMLElement[] {
  return cards.map(([, face]) => {
    const suit = face.slice(1);
    return element(
      "span",
      { "data-suit": suit },
      face.slice(0, 1).replace("T", "10") + (SYMBOLS[suit] ?? "?"),
    );
  });
}
