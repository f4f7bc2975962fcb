import { asking, element } from "./dom";
import type { Link } from "./link";

/** Shows the deal's number, and takes another. */
export class DealBox {
  private readonly input = element("input", {
    "aria-label": "Deal number",
    enterkeyhint: "go",
    autocapitalize: "off",
    autocomplete: "off",
    maxlength: "26",
    placeholder: "none",
  });
  readonly node = asking(
    "seed",
    element(
      "form",
      { class: "pw-deal" },
      element("label", {}, "Deal", this.input),
      element("button", {}, "Go"),
    ),
  );
  private version = 0;

  constructor(
    private readonly link: Link,
    done: () => void,
  ) {
    const { input, node } = this;
    input.oninput = () => this.show(input.value);
    // A selection made by touch would open a context menu.
    input.onpointerup = ({ pointerType }) => {
      const isAsDealt = input.value === link.setup.seed;
      if (pointerType === "mouse" && isAsDealt && input.selectionStart === input.selectionEnd) {
        input.select();
      }
    };
    // Safari would take the focus from the box, and so hide the button before it is clicked.
    node.lastElementChild?.addEventListener("mousedown", (event) => event.preventDefault());
    node.onsubmit = (event) => {
      event.preventDefault();
      link.send({ action: "deal", seed: input.value });
      this.reset();
      done();
    };
  }

  reset(): void {
    this.show(this.link.setup.seed);
  }

  /** A number that was typed and not dealt goes at the next move. A phone's Done key leaves it. */
  update(): void {
    const { version } = this.link.scene;
    if (version !== this.version && !this.input.matches(":focus")) this.reset();
    this.version = version;
  }

  private show(text: string): void {
    if (this.input.value !== text) this.input.value = text;
    this.input.style.width = `${Math.max(text.length, 6) + 3}ch`;
    this.node.classList.toggle("pw-edited", text !== this.link.setup.seed);
  }
}
