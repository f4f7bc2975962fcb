export const CLOSE_ICON = "M5 5l10 10M15 5L5 15";

type Child = Node | string;

/** Strings become text nodes, never markup. */
export function element<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Record<string, string> = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export function svg(viewBox: string, markup = ""): SVGSVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  made.setAttribute("viewBox", viewBox);
  made.setAttribute("aria-hidden", "true");
  made.innerHTML = markup;
  return made;
}

/** Buttons are greyed with aria-disabled, since a disabled one would drop the focus. */
export function button(name: string, press: () => void, icon?: string): HTMLButtonElement {
  const made = element("button", { type: "button" }, element("span", {}, name));
  if (icon) {
    made.prepend(svg("0 0 20 20", `<path d="${icon}"/>`));
    made.title = name;
  }
  made.onclick = () => made.getAttribute("aria-disabled") === "true" || press();
  return made;
}

/** Marks a control with what it asks for, so that it is hidden where that is switched off. */
export function asking<T extends HTMLElement>(action: string, control: T): T {
  control.dataset.asks = action;
  return control;
}

// These two leave the page alone when nothing has changed.

export function setText(node: Node, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

export function setAttribute(node: Element, name: string, value: string | number | boolean): void {
  if (node.getAttribute(name) !== `${value}`) node.setAttribute(name, `${value}`);
}

export function prefersStillness(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
