import { element } from "./dom";
import type { Link } from "./link";
import type { Stage } from "./stage";
import type { WireLesson } from "./types";

const PROMPTS: Record<string, string> = {
  card: "Click a card",
  pile: "Click a pile",
  number: "Such as 3 or 1/4",
};

/** How a lesson's question is answered: in a box, by a button, or by pointing at the table. */
export class QuestionView {
  private readonly input = element("input", { "aria-label": "Your answer", maxlength: "100" });
  private readonly form = element(
    "form",
    { class: "pw-row" },
    this.input,
    element("button", { class: "pw-primary" }, "Answer"),
  );
  readonly node = element("div", { class: "pw-question" });
  private asked = "";
  private sent = "";

  constructor(
    private readonly link: Link,
    stage: Stage,
  ) {
    this.form.onsubmit = (event) => {
      event.preventDefault();
      this.send();
    };
    stage.node.addEventListener("pointerdown", (event) => this.pointAt(event), { capture: true });
  }

  update({ step, asksFor, choices }: WireLesson): void {
    if (this.asked === `${step}${asksFor}`) return;
    this.asked = `${step}${asksFor}`;
    this.sent = this.input.value = "";
    this.input.placeholder = PROMPTS[asksFor ?? ""] ?? "";
    const buttons = choices.map((text, choice) =>
      this.link.button(text, { action: "answer", choice }),
    );
    this.node.replaceChildren(...(this.input.placeholder ? [this.form] : buttons));
  }

  /** Returns whether an answer had been typed and left in the box. */
  sendIfTyped(): boolean {
    const isTyped = this.form.isConnected && ![this.sent, ""].includes(this.input.value);
    if (isTyped) this.send();
    return isTyped;
  }

  private send(): void {
    this.sent = this.input.value;
    this.link.send({ action: "answer", text: this.sent });
  }

  private pointAt(event: PointerEvent): void {
    const { asksFor } = this.link.scene.lesson ?? {};
    if (!(event.target instanceof Element) || (asksFor !== "card" && asksFor !== "pile")) return;
    event.stopImmediatePropagation();
    const place = event.target.closest<HTMLElement>("[data-pile]");
    const cards = [...(place?.querySelectorAll(".pw-card") ?? [])].reverse();
    const depth = cards.findIndex((card) => card.contains(event.target as Element)) + 1;
    if (place?.dataset.pile) this.link.send({ action: "answer", pile: place.dataset.pile, depth });
  }
}
