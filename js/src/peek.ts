import { element } from "./dom";
import { cardChips } from "./loupe";
import type { Scene } from "./types";

/** While peeking, lists the stock in the order in which it will be turned, and the waste. */
export class Peek {
  readonly node = element("div", { class: "pw-peek pw-chips", hidden: "" });

  update({ options, piles }: Scene, stock: string | undefined): void {
    this.node.hidden = !options.peek || !stock;
    if (this.node.hidden) return;
    const chips = cardChips(piles[stock ?? ""] ?? []).reverse();
    this.node.replaceChildren(
      chips.length ? "Stock, next first:" : "The stock is empty.",
      ...chips,
    );
    const waste = cardChips(piles.W ?? []).reverse();
    if (waste[1]) this.node.append(element("div", {}, "Turned, top first:", ...waste));
  }
}
