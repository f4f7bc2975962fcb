import { button, element, setAttribute, setText } from "./dom";
import type { Link } from "./link";
import { cardChips } from "./loupe";
import { cardName } from "./speech";
import type { Stage } from "./stage";

/** Asks what a real card is. Python decides what to ask, and which answers to offer. */
export class Pad {
  private readonly layout = element("p", { class: "pw-layout" });
  private readonly note = element("p");
  private readonly refusal = element("em");
  private readonly question = element("strong");
  private readonly rank = element("kbd");
  private readonly keys = element("div", { class: "pw-keys" });
  private readonly row = element("div", { class: "pw-row" });
  readonly node = element(
    "div",
    { class: "pw-pad", role: "group", "aria-label": "Real cards" },
    this.layout,
    element("p", { class: "pw-prompt" }, this.question, this.refusal, this.rank),
    this.keys,
    this.row,
    this.note,
  );
  private pack = "";
  private buttons = "";
  private takesKeys = false;

  constructor(
    private readonly link: Link,
    private readonly stage: Stage,
  ) {
    const pick = (event: PointerEvent) => {
      const card = link.scene.pad?.picks.find((tag) => stage.cards.get(tag)?.node === event.target);
      if (card === undefined) return;
      event.stopPropagation();
      link.send({ action: "pick", card });
    };
    stage.node.addEventListener("pointerdown", pick, { capture: true });
  }

  /** Returns the words that are new, to be spoken. */
  update(): string {
    const { pad, notice } = this.link.scene;
    this.node.hidden = !pad;
    if (!pad) return "";
    const { layout, question, note, pack, possible, buttons } = pad;
    const isNew = question && question !== this.question.textContent;
    setText(this.question, question);
    setText(this.refusal, notice ?? "");
    setText(this.layout, layout);
    setText(this.note, note);
    if (!this.link.waiting) this.takesKeys = pack.length > 0;
    if (!this.takesKeys) setText(this.rank, "");
    if (this.pack !== `${pack}`) {
      this.pack = `${pack}`;
      this.keys.replaceChildren(
        ...[..."SHCD"].map((suit) =>
          element("div", {}, ...pack.filter((face) => face[1] === suit).map(this.key)),
        ),
      );
    }
    for (const key of this.keys.querySelectorAll("button")) {
      setAttribute(key, "aria-disabled", !possible.includes(key.value));
    }
    // A button that is made again between a press and its release would lose the click.
    if (this.buttons !== JSON.stringify(buttons)) {
      this.buttons = JSON.stringify(buttons);
      this.row.replaceChildren(
        ...buttons.map(([name, action]) => button(name, () => this.link.send(action))),
      );
    }
    this.refresh();
    return isNew ? ` ${layout} ${question}` : "";
  }

  /** Ring the card in question, and clear away any that has turned out to be a gap. */
  refresh(): void {
    const { pad, piles } = this.link.scene;
    if (!pad) return;
    const { cards } = this.stage;
    const [pile = "", tag] = pad.ring ?? [];
    const ringed = cards.get(tag ?? -1)?.node ?? this.stage.piles.get(pile)?.outline;
    this.stage.mark("pw-asking", [ringed]);
    const tags = Object.values(piles).flatMap((each) => each.map((card) => card[0]));
    for (const [each, { node }] of cards) if (!tags.includes(each)) node.remove();
  }

  /** A card is typed as its rank and then its suit. Returns whether the key was part of one. */
  press({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
    if (this.node.hidden || ctrlKey || metaKey || altKey) return false;
    const [rank, letter] = [this.rank.textContent, key.toUpperCase()];
    let typed = "";
    if (key === "Backspace" && !this.stage.node.querySelector(".pw-held")) {
      if (!rank) this.link.send({ action: "untell" });
      this.takesKeys = true; // the right card may be typed before Python asks again
    } else if (!this.takesKeys) return false;
    else if (rank && /^[SHCD]$/.test(letter)) this.tell((rank === "1" ? "A" : rank) + letter);
    else if (/^[0-9ATJQK]$/.test(letter)) typed = /[0T]/.test(letter) ? "10" : letter;
    else return false;
    setText(this.rank, typed);
    return true;
  }

  /** A greyed key is sent too, for the reason. There are too many keys to tab through. */
  private readonly key = (face: string): HTMLElement => {
    const chips = cardChips([[0, face, 0, 0, 0]]);
    // The line breaks only where keys are tall and narrow.
    for (const chip of chips) setText(chip, chip.textContent.replace(/.$/, "\n$&"));
    const key = element(
      "button",
      { type: "button", value: face, tabindex: "-1", "aria-label": cardName(face) },
      ...chips,
    );
    key.onclick = () => this.tell(face);
    return key;
  };

  private tell(face: string): void {
    setText(this.rank, "");
    this.link.send({ action: "tell", face });
  }
}
