import { button, element, svg } from "./dom";
import type { Stage } from "./stage";
import type { Passage, Scene, TableSetup } from "./types";

/** As VIGNETTE_BOX in picture/vignettes.py. */
const VIGNETTE_BOX = "0 0 284 230";

/** The rules panel. Pointing at a rule lights its piles, and a move lights the rule it met. */
export class Guide {
  readonly node = element("div", { class: "pw-guide" });
  /** Offered beside a refusal. */
  readonly pointer: HTMLElement;
  private readonly rules = new Map<string, HTMLElement>();
  private cited: HTMLElement | undefined;
  private pending: TableSetup | undefined;
  private key = "";
  /** The piles that stay lit: those of the move that was refused, or of a rule that was tapped. */
  private lit: string[] = [];

  constructor(
    private readonly stage: Stage,
    private readonly idPrefix: string,
    open: () => void,
  ) {
    this.pointer = button("Why?", open);
    this.pointer.hidden = true;
  }

  setUp(setup: TableSetup): void {
    this.pending = setup;
  }

  update({ rule, refusedPiles, notice, said, lesson }: Scene): void {
    const refused = Boolean(notice) || Boolean(lesson?.feedback && !said);
    // A scene that brings no news, such as a search's verdict, leaves the rule lit.
    if (rule || refused || said) {
      // Someone who opens the rules later wants them from the top, unless to ask why.
      this.key = (refused || this.node.parentElement?.hidden === false ? rule : "") ?? "";
      this.lit = (rule && refusedPiles) || [];
      this.node.dataset.refused = `${refused}`;
      this.pointer.hidden = !rule || !refused;
    }
    this.reveal();
  }

  /** It is drawn only once it is open. */
  reveal(): void {
    const panel = this.node.parentElement;
    this.light(panel?.hidden ? [] : this.lit);
    if (!panel || panel.hidden) return;
    this.pointer.hidden = true;
    if (this.pending) this.draw(this.pending);
    const cited = this.rules.get(this.key);
    if (cited === this.cited) return;
    this.cited?.removeAttribute("aria-current");
    this.cited = cited;
    if (!cited) return;
    cited.setAttribute("aria-current", "true");
    // scrollIntoView would scroll the notebook too.
    panel.scrollTop = cited.offsetTop - panel.clientHeight / 3;
  }

  private draw({ guide }: TableSetup): void {
    this.pending = undefined;
    this.rules.clear();
    this.node.replaceChildren(
      ...guide.flatMap(([title, passages, examples]) => [
        element("b", {}, title),
        element("ul", {}, ...passages.map((passage) => this.item(passage))),
        ...examples.map(([markup, words]) =>
          element("small", {}, svg(VIGNETTE_BOX, markup.replaceAll("@", this.idPrefix)), words),
        ),
      ]),
    );
  }

  private light(piles: string[]): void {
    const nodes = piles.map((name) => this.stage.piles.get(name)?.node);
    this.stage.mark("pw-spoken-of", nodes);
  }

  private item([text, piles, key, obvious]: Passage): HTMLElement {
    const item = element("li", obvious ? { class: "pw-obvious" } : {}, text);
    item.onpointerenter = () => this.light(piles);
    item.onpointerleave = () => this.light(this.lit);
    item.onclick = () => {
      this.lit = piles;
      this.light(this.lit);
    };
    if (key) this.rules.set(key, item);
    return item;
  }
}
