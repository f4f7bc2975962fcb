import type { AnyModel } from "@anywidget/types";
import { picturesOf, Reel } from "./animate";
import { BannerView } from "./banner";
import { Body } from "./body";
import { GLIDE_MS } from "./card";
import { celebrate } from "./celebration";
import { element, setAttribute, setText } from "./dom";
import { Pointer } from "./drag";
import { Files } from "./files";
import { Gallery } from "./gallery";
import { Guide } from "./guide";
import { Hand } from "./hand";
import { Help } from "./help";
import { HintView } from "./hint";
import { Keys } from "./keys";
import { LessonView } from "./lesson";
import { Link } from "./link";
import { Loupe } from "./loupe";
import { Messages } from "./messages";
import { MoveList } from "./moves";
import { OptionControls } from "./options";
import { Pad } from "./pad";
import { Panels } from "./panels";
import { Peek } from "./peek";
import { ReviewView } from "./review";
import { showIfLastCell } from "./run_all";
import { DEAL_MS, Stage } from "./stage";
import { Standing } from "./standing";
import { Statistics } from "./statistics";
import { Toolbar } from "./toolbar";
import type { Action, Piles, Traits } from "./types";

const TYPED_IN = "textarea, input:not([type]), [type=search]";

/** One view of a board: joins the parts, and keeps them in step with the scenes. */
export class View {
  readonly root = element("div", {
    class: "patience-board",
    role: "application",
    "aria-label":
      "Patience board. Arrow keys choose a pile, Enter picks up and puts down, Escape leaves.",
    tabindex: "0",
    // Keeps Jupyter from taking keys as notebook commands.
    "data-lm-suppress-shortcuts": "true",
  });
  private readonly link: Link;
  private readonly stage: Stage;
  private readonly hand: Hand;
  private readonly pointer: Pointer;
  private readonly keys: Keys;
  private readonly loupe: Loupe;
  private readonly messages: Messages;
  private readonly banner: BannerView;
  private readonly hint: HintView;
  private readonly peek = new Peek();
  private readonly moves: MoveList;
  private readonly guide: Guide;
  private readonly review: ReviewView;
  private readonly lesson: LessonView;
  private readonly pad: Pad;
  private readonly files: Files;
  private readonly toolbar: Toolbar;
  private readonly panels = new Panels(() => this.panelChanged());
  private readonly standing: Standing;
  private readonly options: OptionControls;
  private readonly gallery: Gallery;
  private readonly statistics: Statistics;
  private readonly help = new Help();
  private readonly slowness = element("p", { class: "pw-problem" });
  private readonly tip = element("p", { class: "pw-tip" });
  private readonly body: Body;
  private readonly reel: Reel;
  private readonly resizing: ResizeObserver;
  private hasAppeared = false;

  constructor(model: AnyModel<Traits>) {
    const id = `pw${Math.random().toString(36).slice(2, 10)}`;
    const link = new Link(model, id, (action, guessed) => this.sent(action, guessed));
    const stage = new Stage(JSON.parse(model.get("_art")), `${id}-`, link.setup);
    const close = () => this.panels.open();
    this.link = link;
    this.stage = stage;
    this.hand = new Hand(link, stage);
    this.pointer = new Pointer(link, stage, this.hand);
    this.loupe = new Loupe(link, stage);
    this.messages = new Messages(link);
    this.banner = new BannerView(link, () => celebrate(stage));
    this.hint = new HintView(link, stage);
    this.keys = new Keys(link, stage, this.hand, (text) => this.messages.say(text));
    this.moves = new MoveList(link);
    this.guide = new Guide(stage, `${id}-`, () => this.panels.open("Rules"));
    this.review = new ReviewView(link);
    this.lesson = new LessonView(link, stage, close);
    this.pad = new Pad(link, stage);
    this.files = new Files(link);
    this.standing = new Standing(link);
    this.options = new OptionControls(link);
    this.gallery = new Gallery(link, this.options.difficulty, close);
    this.statistics = new Statistics(link, close);
    this.toolbar = new Toolbar(link, this.panels, this.root);
    this.body = new Body(link, stage);
    this.messages.node.append(this.guide.pointer);
    this.reel = new Reel(
      (piles) => this.draw(piles),
      () => this.keepingFocus(() => this.rest()),
    );

    this.assemble();
    this.resizing = new ResizeObserver(() => this.resized());
    this.resizing.observe(this.body.ruler);
    this.listen(this.body.felt);

    this.setUp();
    stage.draw(link.piles, false);
    this.update(false, false);
    this.rest();
  }

  receive(): void {
    const scene = this.link.news();
    if (!scene) return;
    this.keepingFocus(() => {
      const { link, reel } = this;
      const before = link.scene;
      const answered = link.receive(scene);
      const consecutive = scene.revision === before.revision + 1;
      if (scene.deal !== before.deal) {
        this.hand.hold(undefined);
        this.pointer.cancel();
        this.stage.setUp(link.setup);
        this.setUp();
        const pictures = consecutive && !link.waiting ? picturesOf(scene, {}) : [link.piles];
        reel.cut(pictures, DEAL_MS + GLIDE_MS);
      } else if (link.waiting || !consecutive) reel.cut([link.piles]);
      else if (scene.version === before.version && reel.running && !scene.hint?.step) {
        reel.add([scene.piles]);
      } else if (answered || scene.cursor < before.cursor)
        reel.cut(picturesOf(scene, before.piles));
      else reel.add(picturesOf(scene, before.piles));
      if (scene.newMenu && this.panels.name === "Games") this.gallery.open();
      this.update(consecutive, true);
    });
  }

  /** The kernel has gone, so the cards go back to where Python last had them. */
  disconnect(): void {
    this.link.disconnect();
    this.reel.cut([this.link.piles]);
    this.update(false, true);
  }

  close(): void {
    this.link.disconnect();
    this.reel.stop();
    this.messages.stopWaiting();
    this.standing.stop();
    this.resizing.disconnect();
    this.root.remove();
  }

  private assemble(): void {
    const { link, panels, review, moves } = this;
    const rewind = link.button("Back to last winnable", { action: "back_to_winnable" });
    this.body.dock.append(
      this.standing.node,
      this.banner.node,
      this.hint.node,
      this.pad.node,
      this.messages.node,
      panels.add("Menu", [this.toolbar.menu]),
      panels.add("Games", this.gallery.nodes, () => this.gallery.open(), true),
      panels.add("Rules", [link.button("Teach me", { action: "teach" }), this.guide.node]),
      panels.add("Moves", [review.node, moves.node, rewind], () => moves.draw()),
      panels.add("Statistics", [this.statistics.node], () => this.statistics.open(), true),
      panels.add("Options", this.options.nodes),
      panels.add("Save", this.files.saving),
      panels.add("Open", this.files.opening),
      panels.add("Help", this.help.nodes),
      this.lesson.node,
      this.tip,
      this.loupe.node,
      this.peek.node,
    );
    this.root.append(
      this.toolbar.node,
      this.files.problem,
      this.slowness,
      this.body.node,
      this.messages.speaker,
    );
  }

  private setUp(): void {
    const { setup } = this.link;
    for (const part of [this.toolbar, this.guide, this.help]) part.setUp(setup);
    setText(this.slowness, setup.slowness ?? "");
    this.fit();
  }

  private resized(): void {
    this.fit();
    if (this.hasAppeared || !this.root.clientWidth) return;
    this.hasAppeared = true;
    showIfLastCell(this.root);
  }

  private fit(): void {
    const panel = this.panels.current;
    const { lesson, pad } = this.link.scene;
    const idle = lesson ? "lesson" : pad ? "pad" : "messages";
    this.body.fit(panel ? (panel.isLarge ? "large panel" : "panel") : idle);
    this.toolbar.fit(this.root.clientWidth);
    this.hint.drawArrow();
  }

  private panelChanged(): void {
    this.fit();
    this.guide.reveal();
  }

  private sent({ action }: Action, guessed: boolean): void {
    if (action === "review") this.panels.open("Moves");
    // The dock has room for a hint or a panel, but not for both.
    else if (["hint", "show_win", "teach"].includes(action)) {
      this.panels.open();
      this.hand.hold(undefined);
    }
    if (guessed) {
      this.reel.cut([this.link.piles]);
      this.hint.drawArrow(false);
    }
    setAttribute(this.root, "aria-busy", true);
    this.messages.startWaiting();
    this.toolbar.update(this.link.scene);
  }

  private draw(piles: Piles): void {
    this.stage.draw(piles, true);
    this.pad.refresh();
    this.keys.refresh();
    this.loupe.refresh();
  }

  /** The cards have caught up with the game, so it is time for any banner. */
  private rest(): void {
    const { scene, waiting } = this.link;
    if (!waiting) this.banner.show(scene.banner);
    setAttribute(this.root, "aria-busy", waiting);
  }

  private update(consecutive: boolean, aloud: boolean): void {
    const { root, link } = this;
    const { scene } = link;
    this.stage.label(scene);
    this.hand.refresh();
    this.pointer.refresh();
    for (const part of [this.toolbar, this.standing, this.options, this.gallery])
      part.update(scene);
    this.statistics.update(scene, this.panels.name === "Statistics");
    const record = scene.record && `All games: ${scene.record}`;
    setText(this.tip, record || (scene.cursor ? "" : link.setup.pointerHelp));
    const advice = this.hint.update(scene);
    this.peek.update(scene, link.setup.places.find(({ turns }) => turns)?.name);
    const { banner } = scene;
    const ending = banner && this.banner.isNew(banner) ? ` ${banner.title} ${banner.text}` : "";
    const asked = this.pad.update();
    if (asked && this.panels.name) this.panels.open(); // which would hide the pad
    const words = this.messages.update(scene) + advice + ending + this.lesson.update(scene) + asked;
    this.guide.update(scene);
    this.review.update(scene);
    this.files.update(scene);
    if (aloud && words) this.messages.say(words);
    this.moves.update(scene, consecutive);
    if (!scene.banner) this.banner.show(null);
    for (const control of root.querySelectorAll<HTMLElement>("[data-asks]")) {
      control.classList.toggle("pw-withheld", scene.withheld.includes(control.dataset.asks ?? ""));
    }
    setAttribute(root, "aria-busy", link.waiting || this.reel.running);
    setAttribute(root, "data-theme", scene.options.theme);
    setAttribute(root, "data-felt", scene.options.felt);
    setAttribute(root, "data-four-color", scene.options.four_color);
    setAttribute(root, "data-preview", Boolean(scene.hint?.step));
    setAttribute(root, "data-status", scene.status);
    setAttribute(root, "data-revision", scene.revision);
  }

  private focused(): HTMLElement | undefined {
    const { activeElement } = this.root.getRootNode() as Document | ShadowRoot;
    const ours = activeElement instanceof HTMLElement && this.root.contains(activeElement);
    return ours ? activeElement : undefined;
  }

  /** If the focused element goes, the focus would fall to the page, and keys to the notebook. */
  private keepingFocus(change: () => void): void {
    const focused = this.focused();
    change();
    if (focused && (!focused.isConnected || focused.closest("[hidden], .pw-withheld"))) {
      this.root.focus({ preventScroll: true });
    }
  }

  private listen(felt: HTMLElement): void {
    const { root } = this;
    felt.addEventListener(
      "pointerdown",
      () => {
        root.classList.remove("pw-by-keyboard");
        if (this.focused() !== root) root.focus({ preventScroll: true });
        this.reel.hurry();
      },
      { capture: true },
    );
    // The browser would move the focus to a pile, or start selecting text.
    this.stage.node.onmousedown = (event) => event.preventDefault();
    // After a click on a button the keys go back to the cards, so that Enter does not press it again.
    root.addEventListener("click", ({ detail, target }) => {
      const pressed = target instanceof Element && target.closest("button");
      if (!pressed || this.focused()?.matches(TYPED_IN)) return;
      if (detail > 0) root.focus({ preventScroll: true });
      else if (pressed.closest("[hidden]") || pressed.matches("[aria-expanded=true]")) {
        (this.panels.current?.node ?? root).focus({ preventScroll: true });
      }
    });
    // In a box of text, the menu that is wanted is the browser's own, with Paste.
    root.oncontextmenu = (event) => {
      if (event.target instanceof Element && event.target.matches(TYPED_IN))
        event.stopPropagation();
    };
    root.onkeyup = root.onkeypress = (event) => event.stopPropagation();
    root.onkeydown = (event) => {
      event.stopPropagation();
      const { target, ctrlKey, metaKey, altKey } = event;
      const isLetter = /^\S$/.test(event.key) && !(ctrlKey || metaKey || altKey);
      if (target instanceof HTMLOptionElement) return; // an open menu has the keys
      if (event.key === "Escape" && this.panels.name) this.keepingFocus(() => this.panels.open());
      else if (event.key === "Escape") this.leave();
      else if (!(target instanceof HTMLElement) || target.matches(TYPED_IN)) return;
      else if (isLetter && this.panels.name === "Games") return this.gallery.focus();
      else if (target.matches("select")) {
        // A closed menu would pick whatever begins with a letter, which is meant for the cards.
        if (!isLetter) return;
        this.keys.press(event, true);
      } else if (
        !this.pad.press(event) &&
        !this.keys.press(event, target.matches("button, input, .pw-panel, .pw-page, .pw-tiles"))
      )
        return;
      root.classList.add("pw-by-keyboard");
      event.preventDefault();
    };
  }

  private leave(): void {
    this.pointer.cancel();
    this.hand.hold(undefined);
    if (this.link.scene.hint?.step) this.link.send({ action: "close_hint" });
    if (this.root.matches(":fullscreen")) void document.exitFullscreen();
    this.focused()?.blur();
    this.root.parentElement?.closest<HTMLElement>("[tabindex]")?.focus({ preventScroll: true });
  }
}
