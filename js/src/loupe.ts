import { element } from "./dom";
import type { Link } from "./link";
import type { Stage } from "./render";
import type { Card } from "./types";

const SYMBOLS: Record<string, string> = { C: "♣", S: "♠", H: "♥", D: "♦" };
const SMALLEST_EASY_STEP_PIXELS = 13;

/** Spells out the pile under the pointer or the cursor, if it has closed up too far to read. */
export class Loupe {
  readonly node = element("div", { class: "pw-loupe", "aria-hidden": "true", hidden: "" });
  private pile: string | undefined;

  constructor(
    private readonly link: Link,
    private readonly stage: Stage,
  ) {
    const look = ({ target }: Event) => {
      const pile = target instanceof Element ? target.closest<HTMLElement>("[data-pile]") : null;
      // While the table holds the pointer, as in a tap, keep to the pile that was pressed.
      if (pile || !stage.node.matches(":active")) this.pile = pile?.dataset.pile;
      this.refresh();
    };
    stage.node.addEventListener("pointerover", look);
    stage.node.addEventListener("focusin", look);
  }

  refresh(): void {
    const cards = this.link.piles[this.pile ?? ""]?.filter(([, face]) => face) ?? [];
    const [first, second] = cards;
    const step = first && second ? Math.hypot(first[2] - second[2], first[3] - second[3]) : 0;
    const fanned = this.stage.piles.get(this.pile ?? "")?.place.closesUp && step > 0;
    this.node.hidden = !fanned || step * this.stage.pixelsPerUnit > SMALLEST_EASY_STEP_PIXELS;
    if (this.node.hidden) return;
    this.node.replaceChildren(...cardChips(cards));
  }
}

export function cardChips(cards: readonly Card[]): HTMLElement[] {
  return cards.map(([, face]) => {
    const suit = face.slice(1);
    return element(
      "span",
      { "data-suit": suit },
      face.slice(0, 1).replace("T", "10") + SYMBOLS[suit],
    );
  });
}
