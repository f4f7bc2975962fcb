import { element, setAttribute } from "./dom";
import { bestFit, type DockLoad } from "./fit";
import type { Link } from "./link";
import type { Stage } from "./stage";
import type { Arrangement } from "./types";

/** The felt and, beside or under it, the dock: all that the board says goes there, off the cards. */
export class Body {
  readonly felt: HTMLElement;
  readonly dock = element("div", { class: "pw-dock" });
  readonly node: HTMLElement;
  /** As large as the body should be, even if a long message has made it taller. */
  readonly ruler = element("div", { class: "pw-ruler" });

  constructor(
    private readonly link: Link,
    private readonly stage: Stage,
  ) {
    this.felt = element("div", { class: "pw-felt" }, stage.node);
    this.node = element("div", { class: "pw-body" }, this.ruler, this.felt, this.dock);
  }

  fit(load: DockLoad): void {
    const { clientWidth, clientHeight } = this.ruler;
    if (!clientWidth) return; // not on the page yet
    const among = (some: Arrangement[], its: DockLoad) =>
      bestFit(some, clientWidth, clientHeight, its);
    const { arrangements } = this.link.setup;
    // Nobody plays beside a large panel, so the piles shrink but keep their places.
    const isKept = load === "large panel";
    const fit = among(isKept ? [among(arrangements, "messages").arrangement] : arrangements, load);
    setAttribute(this.node, "data-dock", fit.place);
    setAttribute(this.node, "data-load", load);
    this.node.style.setProperty("--pw-dock", `${fit.dock}px`);
    this.felt.style.height = `${fit.feltHeight}px`;
    this.stage.arrange(fit);
  }
}
