import type { AnyModel } from "@anywidget/types";
import { picturesOf, Reel } from "./animate";
import { BannerView } from "./banner";
import { GLIDE_MS } from "./card";
import { Controls } from "./controls";
import { element, setAttribute } from "./dom";
import { Pointer } from "./drag";
import { Files } from "./files";
import { Guide } from "./guide";
import { Hand } from "./hand";
import { HintView } from "./hint";
import { Keys } from "./keys";
import { LessonView } from "./lesson";
import { Link } from "./link";
import { Loupe } from "./loupe";
import { Messages } from "./messages";
import { MoveList } from "./moves";
import { Peek } from "./peek";
import { DEAL_MS, Stage } from "./render";
import { ReviewView } from "./review";
import type { Action, Piles, Traits } from "./types";

const TYPED_IN = "textarea, input:not([type])";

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
  private readonly files: Files;
  private readonly controls: Controls;
  private readonly reel: Reel;
  private readonly resizing: ResizeObserver;

  constructor(model: AnyModel<Traits>) {
    const id = `pw${Math.random().toString(36).slice(2, 10)}`;
    const link = new Link(model, id, (action, guessed) => this.sent(action, guessed));
    const stage = new Stage(JSON.parse(model.get("_art")), `${id}-`, link.setup);
    this.link = link;
    this.stage = stage;
    this.hand = new Hand(link, stage);
    this.pointer = new Pointer(link, stage, this.hand);
    this.loupe = new Loupe(link, stage);
    this.messages = new Messages(link);
    this.banner = new BannerView(link);
    this.hint = new HintView(link, stage);
    this.keys = new Keys(link, stage, this.hand, (text) => this.messages.say(text));
    this.moves = new MoveList(link);
    this.guide = new Guide(stage, `${id}-`, () => this.controls.open("Rules"));
    this.review = new ReviewView(link);
    this.lesson = new LessonView(link, stage);
    this.files = new Files(link);
    const contents = {
      rules: [this.guide.node],
      moves: [this.review.node, this.moves.node],
      files: this.files.nodes,
    };
    this.controls = new Controls(link, this.root, contents, () => {
      this.moves.draw();
      this.guide.reveal();
    });
    this.messages.node.append(this.guide.pointer);
    this.reel = new Reel(
      (piles) => this.draw(piles),
      () => this.keepingFocus(() => this.rest()),
    );

    const felt = element(
      "div",
      { class: "pw-felt" },
      stage.node,
      this.loupe.node,
      this.hint.node,
      this.banner.node,
    );
    const body = element(
      "div",
      { class: "pw-body" },
      this.lesson.node,
      felt,
      ...this.controls.panels,
    );
    this.root.append(
      this.controls.node,
      this.files.problem,
      this.controls.slowness,
      this.messages.node,
      body,
      this.peek.node,
      this.messages.speaker,
    );
    this.resizing = new ResizeObserver(() => {
      stage.fit(this.root.clientWidth, felt.clientWidth);
      this.hint.drawArrow();
    });
    this.resizing.observe(this.root);
    this.resizing.observe(felt);
    this.listen(felt);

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
      if (scene.newMenu) this.controls.setUp(link.setup);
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
    this.resizing.disconnect();
    this.root.remove();
  }

  private setUp(): void {
    this.controls.setUp(this.link.setup);
    this.guide.setUp(this.link.setup);
    this.root.classList.toggle("pw-crowded", this.link.setup.hintCoversCards);
  }

  private sent({ action }: Action, guessed: boolean): void {
    if (action === "review") this.controls.open("Moves");
    if (guessed) {
      this.reel.cut([this.link.piles]);
      this.hint.drawArrow(false);
    }
    setAttribute(this.root, "aria-busy", true);
    this.messages.startWaiting();
    this.controls.update(this.link.scene);
  }

  private draw(piles: Piles): void {
    this.stage.draw(piles, true);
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
    this.controls.update(scene);
    this.hint.update(scene);
    this.peek.update(scene, link.setup.places.find(({ turns }) => turns)?.name);
    const { banner } = scene;
    const ending = banner && this.banner.isNew(banner) ? ` ${banner.title} ${banner.text}` : "";
    const words = this.messages.update(scene) + ending + this.lesson.update(scene);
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
      ({ target }) => {
        if (target instanceof Element && target.closest(".pw-banner, .pw-hint")) return;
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
      if (pressed && (detail > 0 || pressed.closest("[hidden]"))) {
        root.focus({ preventScroll: true });
      }
    });
    root.onkeyup = root.onkeypress = (event) => event.stopPropagation();
    root.onkeydown = (event) => {
      event.stopPropagation();
      const { target } = event;
      if (target instanceof HTMLOptionElement) return; // an open menu has the keys
      if (event.key === "Escape") this.leave();
      else if (!(target instanceof HTMLElement) || target.matches(TYPED_IN)) return;
      else if (target.matches("select")) {
        // A closed menu would pick whatever begins with a letter, which is meant for the cards.
        if (!/^\S$/.test(event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
        this.keys.press(event, true);
      } else if (!this.keys.press(event, target.matches("button, input, .pw-panel, .pw-page")))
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
