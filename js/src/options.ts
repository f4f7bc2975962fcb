import { asking, element } from "./dom";
import type { Link } from "./link";
import type { Options, Scene } from "./types";

type Name = keyof Options;
/** With no choices it is a checkbox. A choice is its value, unless it gives one. */
type Row = [name: Name, label: string, ...choices: (string | [string, string | null])[]];

const ROWS: Row[] = [
  ["one_tap", "Move a card with one tap"],
  ["auto_play", "Auto-play safe cards"],
  ["show_timer", "Show a timer"],
  ["winnable_only", "Winnable deals only"],
  ["show_winnable", "Show if still winnable"],
  ["peek", "Peek at hidden cards"],
  ["four_color", "Four-colour cards"],
  ["card_back", "Card back", "Sun", "Lattice", "Waves"],
  ["felt", "Felt", "Green", "Wine", "Slate", "Walnut"],
  ["theme", "Theme", ["As the page", "auto"], "Light", "Dark"],
];

/** The controls for the board's options. */
export class OptionControls {
  private readonly controls = new Map<Name, HTMLInputElement | HTMLSelectElement>();
  readonly nodes: HTMLElement[];
  /** It belongs with the games. */
  readonly difficulty: HTMLElement;

  constructor(private readonly link: Link) {
    this.nodes = ROWS.map((row) => this.control(row));
    this.difficulty = this.control([
      "difficulty",
      "New deals",
      ["Any", null],
      "Easy",
      "Medium",
      "Hard",
    ]);
  }

  update({ options }: Scene): void {
    if (this.link.waiting) return;
    for (const [name, control] of this.controls) {
      if ("checked" in control) control.checked = options[name] === true;
      else if (control.value !== `${options[name] ?? ""}`) control.value = `${options[name] ?? ""}`;
    }
  }

  private control([name, label, ...choices]: Row): HTMLElement {
    const options = choices.map((each) =>
      Array.isArray(each)
        ? new Option(each[0], each[1] ?? "")
        : new Option(each, each.toLowerCase()),
    );
    const control = options.length
      ? element("select", {}, ...options)
      : element("input", { type: "checkbox" });
    control.onchange = () => {
      const value = "checked" in control ? control.checked : control.value || null;
      this.link.send({ action: "option", name, value });
    };
    this.controls.set(name, control);
    const parts = options.length ? [label, control] : [control, label];
    return asking(name, element("label", {}, ...parts));
  }
}
