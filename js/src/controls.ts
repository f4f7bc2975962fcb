import { asking, button, element, setAttribute, setText } from "./dom";
import { keyHelp } from "./keys";
import type { Link } from "./link";
import type { Scene, TableSetup } from "./types";

const ICONS = {
  undo: "M7 4L3 8l4 4M3 8h9a4.5 4.5 0 0 1 0 9H9",
  redo: "M13 4l4 4-4 4M17 8H8a4.5 4.5 0 0 0 0 9h3",
  moves: "M7 5h10M7 10h10M7 15h10M3 5h.1M3 10h.1M3 15h.1",
  review: "M3 15l4-5 4 2 6-8M3 3v14h14",
  save: "M10 3v9M6 9l4 4 4-4M3 14v3h14v-3",
  options: "M3 6h8M15 6h2M3 14h2M9 14h8M13 4v4M7 12v4",
  help: "M7 7a3 3 0 1 1 4.5 2.6c-1 .6-1.5 1.2-1.5 2.4M10 16v.1",
  fullScreen: "M3 7V3h4M13 3h4v4M17 13v4h-4M7 17H3v-4",
};

const SWITCHES = {
  auto_play: "Auto-play safe cards",
  four_color: "Four-colour cards",
  winnable_only: "Winnable deals only",
  show_winnable: "Show if still winnable",
  peek: "Peek at hidden cards",
};

/** The toolbar, and the side panels that it opens. */
export class Controls {
  readonly node: HTMLElement;
  readonly slowness = element("p", { class: "pw-problem" });
  readonly panels: HTMLElement[] = [];
  private readonly picker = element("select", { "aria-label": "Game" });
  private readonly seed = element("input", {
    "aria-label": "Deal number",
    inputmode: "numeric",
    maxlength: "26",
    placeholder: "none",
    title: "Type a deal number and press Enter",
  });
  private readonly theme = element("select");
  private readonly checkboxes = new Map<keyof typeof SWITCHES, HTMLInputElement>();
  private readonly record = element("p");
  private readonly kernel = element("small");
  private readonly pointerHelp = element("p");
  private readonly keys = element("dl");
  private readonly toggles: HTMLButtonElement[] = [];
  private readonly buttons;

  constructor(
    private readonly link: Link,
    root: HTMLElement,
    contents: Record<"rules" | "moves" | "files", HTMLElement[]>,
    private readonly onPanel: () => void,
  ) {
    const asks = link.button.bind(link);
    this.buttons = {
      deal: asks("New deal", { action: "deal" }),
      restart: asks("Restart", { action: "restart" }),
      undo: asks("Undo", { action: "undo" }, ICONS.undo),
      redo: asks("Redo", { action: "redo" }, ICONS.redo),
      hint: asks("Hint", { action: "hint" }),
      finish: asks("Finish", { action: "finish" }),
    };
    const { deal, restart, undo, redo, hint, finish } = this.buttons;
    finish.className = "pw-primary";
    finish.title = "Put the remaining cards up, once no choice is left";
    let pickedByPointer = false;
    this.picker.onpointerdown = () => {
      pickedByPointer = true;
    };
    this.picker.onkeydown = (event) => {
      if (event.target !== this.picker) return;
      pickedByPointer = false;
      // These would step a closed menu to another game, and so leave this one unasked.
      if (event.altKey || !/^(Arrow|Page|Home|End)/.test(event.key)) return;
      event.preventDefault();
      if (/^Arrow(Up|Down)/.test(event.key)) this.picker.showPicker?.();
    };
    // The menu has been closed with no choice made, so the keys go back to the cards.
    this.picker.onkeyup = ({ key }) => {
      if (key === "Escape" && pickedByPointer) root.focus({ preventScroll: true });
    };
    this.picker.onchange = () => {
      link.send({ action: "deal", game: this.picker.value });
      if (pickedByPointer) root.focus({ preventScroll: true });
    };
    this.seed.onkeydown = (event) => {
      if (event.key !== "Enter") return;
      const seed = this.seed.value;
      if (seed !== link.setup.seed) link.send({ action: "deal", seed });
      root.focus({ preventScroll: true });
    };
    this.seed.onfocus = () => this.seed.select();
    // The box never shows a number that is not the deal on the table.
    this.seed.onblur = () => {
      this.seed.value = link.setup.seed;
    };
    const fullScreen = button("Full screen", () => toggleFullScreen(root), ICONS.fullScreen);
    fullScreen.hidden = !document.fullscreenEnabled;
    this.node = element(
      "div",
      { class: "pw-toolbar" },
      asking("deal", element("div", {}, this.picker, element("label", {}, "Deal", this.seed))),
      element("div", {}, deal, restart),
      element("div", { class: "pw-history" }, undo, redo, hint, finish),
      element(
        "div",
        { class: "pw-icons" },
        this.panel("Rules", undefined, ...contents.rules),
        this.panel(
          "Moves",
          ICONS.moves,
          ...contents.moves,
          asks("Back to last winnable", { action: "back_to_winnable" }),
        ),
        asks("Review", { action: "review" }, ICONS.review),
        asking("download", this.panel("Save", ICONS.save, ...contents.files)),
        this.panel("Options", ICONS.options, ...this.options()),
        this.panel("Help", ICONS.help, this.pointerHelp, this.keys),
        fullScreen,
      ),
    );
  }

  setUp(setup: TableSetup): void {
    const families = new Map<string, HTMLElement>();
    this.picker.replaceChildren();
    for (const [name, title, label] of setup.games) {
      if (label && !families.has(label)) {
        families.set(label, this.picker.appendChild(element("optgroup", { label })));
      }
      (families.get(label) ?? this.picker).append(new Option(title, name));
    }
    this.pointerHelp.textContent = setup.pointerHelp;
    this.picker.value = setup.game;
    this.seed.value = setup.seed;
    this.kernel.textContent = setup.slowness ? "" : "The solver is running compiled.";
    this.slowness.textContent = setup.slowness;
    const rows = keyHelp(setup);
    this.keys.replaceChildren(
      ...rows.flatMap(([keys, meaning]) => [element("dt", {}, keys), element("dd", {}, meaning)]),
    );
  }

  update({ cursor, list, canFinish, options, banner, record }: Scene): void {
    setText(this.record, record);
    const { restart, undo, redo, hint, finish } = this.buttons;
    // While a request is on its way, the scene may be wrong about what can be undone.
    const { waiting } = this.link;
    setAttribute(undo, "aria-disabled", !waiting && cursor === 0);
    setAttribute(restart, "aria-disabled", !waiting && cursor === 0);
    setAttribute(redo, "aria-disabled", !this.link.undoing && cursor === list[0] + list[1].length);
    setAttribute(hint, "aria-disabled", banner?.kind === "won" && !banner.playOn);
    setAttribute(finish, "aria-disabled", !canFinish);
    if (waiting) return;
    this.theme.value = options.theme;
    for (const [name, box] of this.checkboxes) box.checked = options[name];
  }

  /** Open one side panel, or none. */
  open(name: string | undefined): void {
    for (const each of this.panels) each.hidden = each.getAttribute("aria-label") !== name;
    for (const each of this.toggles) setAttribute(each, "aria-expanded", each.textContent === name);
    this.onPanel();
  }

  private options(): HTMLElement[] {
    const { link, theme } = this;
    theme.append(
      new Option("As the page", "auto"),
      new Option("Light", "light"),
      new Option("Dark", "dark"),
    );
    theme.onchange = () => link.send({ action: "option", name: "theme", value: theme.value });
    const switches = (Object.keys(SWITCHES) as (keyof typeof SWITCHES)[]).map((name) => {
      const box = element("input", { type: "checkbox" });
      box.onchange = () => link.send({ action: "option", name, value: box.checked });
      this.checkboxes.set(name, box);
      return asking(name, element("label", {}, box, SWITCHES[name]));
    });
    return [element("label", {}, "Theme", theme), ...switches, this.record, this.kernel];
  }

  /** Makes a side panel, and returns the button that opens it. */
  private panel(
    name: string,
    icon: string | undefined,
    ...content: HTMLElement[]
  ): HTMLButtonElement {
    const attributes = {
      class: `pw-panel pw-${name.toLowerCase()}`,
      role: "group",
      "aria-label": name,
      // So that keys can scroll it.
      tabindex: "0",
    };
    const panel = element(
      "div",
      { ...attributes, hidden: "" },
      element("strong", {}, name),
      ...content,
    );
    const toggle = button(name, () => this.open(panel.hidden ? name : undefined), icon);
    toggle.setAttribute("aria-expanded", "false");
    this.panels.push(panel);
    this.toggles.push(toggle);
    return toggle;
  }
}

function toggleFullScreen(root: HTMLElement): void {
  const change = root.matches(":fullscreen") ? document.exitFullscreen() : root.requestFullscreen();
  // A host may forbid it, and then the board simply stays as it is.
  change.catch(() => {});
}
