import { button, CLOSE_ICON, element, setAttribute } from "./dom";

interface Panel {
  node: HTMLElement;
  isLarge: boolean;
  opened: () => void;
}

/** The panels that open in the dock, one at a time. */
export class Panels {
  private readonly panels = new Map<string, Panel>();
  private readonly toggles: [string, HTMLElement][] = [];
  name: string | undefined;

  constructor(private readonly changed: () => void) {}

  get current(): Panel | undefined {
    return this.panels.get(this.name ?? "");
  }

  add(name: string, content: Node[], opened = () => {}, isLarge = false): HTMLElement {
    const close = button(`Close ${name}`, () => this.open(), CLOSE_ICON);
    const node = element(
      "div",
      {
        class: `pw-panel pw-${name.toLowerCase()}`,
        role: "group",
        "aria-label": name,
        tabindex: "0", // so that keys can scroll it
        hidden: "",
      },
      element("div", { class: "pw-title pw-icons" }, element("strong", {}, name), close),
      ...content,
    );
    this.panels.set(name, { node, isLarge, opened });
    return node;
  }

  /** A button that opens a panel, or closes it. */
  toggle(name: string, icon?: string): HTMLButtonElement {
    const made = button(name, () => this.open(this.name === name ? undefined : name), icon);
    setAttribute(made, "aria-expanded", false);
    this.toggles.push([name, made]);
    return made;
  }

  /** With no name, closes the one that is open. */
  open(name?: string): void {
    this.name = name;
    for (const [each, { node }] of this.panels) node.hidden = each !== name;
    for (const [each, toggle] of this.toggles) setAttribute(toggle, "aria-expanded", each === name);
    this.changed();
    this.current?.opened();
  }
}
