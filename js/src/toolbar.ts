import { DealBox } from "./deal_box";
import { asking, button, element, setAttribute, setText } from "./dom";
import type { Link } from "./link";
import type { Panels } from "./panels";
import type { Scene, TableSetup } from "./types";

const ICONS = {
  games: "M5 8l5 5 5-5",
  undo: "M7 4L3 8l4 4M3 8h9a4.5 4.5 0 0 1 0 9H9",
  redo: "M13 4l4 4-4 4M17 8H8a4.5 4.5 0 0 0 0 9h3",
  menu: "M3 5h14M3 10h14M3 15h14",
};
const WIDE = 700;

/** One row of what a player needs all the time, and a menu of the rest. */
export class Toolbar {
  readonly node = element("div", { class: "pw-toolbar" });
  readonly menu = element("div", { class: "pw-choices" });
  private readonly dealBox: DealBox;
  private readonly buttons;
  /** Each control in order, with whether it stays in a narrow row. */
  private readonly row: [HTMLElement, boolean][];
  private isWide: boolean | undefined;

  constructor(
    private readonly link: Link,
    panels: Panels,
    root: HTMLElement,
  ) {
    const asks = link.button.bind(link);
    this.dealBox = new DealBox(link, () => {
      if (panels.name === "Menu") panels.open();
      root.focus({ preventScroll: true });
    });
    this.buttons = {
      games: asking("gallery", panels.toggle("Games", ICONS.games)),
      restart: asks("Restart", { action: "restart" }),
      undo: asks("Undo", { action: "undo" }, ICONS.undo),
      redo: asks("Redo", { action: "redo" }, ICONS.redo),
      hint: asks("Hint", { action: "hint" }),
      back: asks("Back to my game", { action: "stop_teaching" }),
    };
    const { games, restart, undo, redo, hint } = this.buttons;
    games.className = "pw-game";
    restart.addEventListener("click", () => panels.open());
    this.row = [
      [games, true],
      [this.buttons.back, true],
      [this.dealBox.node, false],
      [asks("New deal", { action: "deal" }), true],
      [element("i"), true],
      [undo, true],
      [redo, false],
      [hint, true],
      [panels.toggle("Rules"), false],
      [panels.toggle("Menu", ICONS.menu), true],
    ];
    const fullScreen = button("Full screen", () => {
      panels.open();
      toggleFullScreen(root);
    });
    fullScreen.hidden = !document.fullscreenEnabled;
    this.menu.append(
      fullScreen,
      restart,
      panels.toggle("Moves"),
      asks("Review", { action: "review" }),
      asking("statistics", panels.toggle("Statistics")),
      panels.toggle("Options"),
      asking("download", panels.toggle("Save")),
      asking("open", panels.toggle("Open")),
      panels.toggle("Help"),
    );
    this.fit(WIDE);
  }

  /** What does not fit in the row goes to the top of the menu. */
  fit(width: number): void {
    if (width >= WIDE === this.isWide) return;
    this.isWide = width >= WIDE;
    const stays = ([, always]: [HTMLElement, boolean]) => always || this.isWide;
    this.node.append(...this.row.filter(stays).map(([control]) => control));
    this.menu.prepend(...this.row.filter((each) => !stays(each)).map(([control]) => control));
  }

  setUp({ title }: TableSetup): void {
    const { games } = this.buttons;
    setText(games.lastChild ?? games, title);
    setAttribute(games, "aria-label", `Game: ${title}`);
    this.dealBox.reset();
  }

  update({ cursor, list, banner, lesson }: Scene): void {
    this.buttons.back.hidden = !lesson?.isBorrowed;
    const { restart, undo, redo, hint } = this.buttons;
    // While a request is on its way, the scene may be wrong about what can be undone.
    const { waiting } = this.link;
    setAttribute(undo, "aria-disabled", !waiting && cursor === 0);
    setAttribute(restart, "aria-disabled", !waiting && cursor === 0);
    setAttribute(redo, "aria-disabled", !this.link.undoing && cursor === list[0] + list[1].length);
    setAttribute(hint, "aria-disabled", banner?.kind === "won" && !banner.playOn);
    this.dealBox.update();
  }
}

function toggleFullScreen(root: HTMLElement): void {
  const change = root.matches(":fullscreen") ? document.exitFullscreen() : root.requestFullscreen();
  // A host may forbid it, and then the board simply stays as it is.
  change.catch(() => {});
}
