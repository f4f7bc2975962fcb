import type { AnyModel } from "@anywidget/types";
import { asking, button } from "./dom";
import type { Action, Card, Piles, Request, Scene, TableSetup, Traits } from "./types";

/** What a request will probably do: the card `tag` and those on it go to `target`. */
export interface Guess {
  source: string;
  target: string;
  tag: number;
  turning?: true;
}

const FIRST_REMINDER_MS = 150;
const LONGEST_REMINDER_MS = 1000;

/** One view's line to Python: the latest scene, and the requests still on their way. */
export class Link {
  scene: Scene;
  setup: TableSetup;
  /** The confirmed piles, with the guesses applied. All input is read against these. */
  piles: Piles;
  connected = true;
  private pending: { request: Request; guess: Guess | undefined }[] = [];
  private sent = 0;
  private reminder: number | undefined;

  constructor(
    private readonly model: AnyModel<Traits>,
    readonly view: string,
    private readonly onSend: (action: Action, guessed: boolean) => void,
  ) {
    this.scene = JSON.parse(model.get("_scene"));
    this.setup = JSON.parse(model.get("_table"));
    this.piles = this.scene.piles;
    this.remind();
  }

  get waiting(): boolean {
    return this.pending.length > 0;
  }

  get undoing(): boolean {
    return this.pending.some(({ request }) =>
      ["undo", "restart", "go_to"].includes(request.action),
    );
  }

  /** Legal targets for some cards, the obvious one first; unknown while a move is on its way. */
  targets(pile: string, count: number): string[] | undefined {
    return this.waiting ? undefined : (this.scene.targets[`${pile}x${count}`] ?? []);
  }

  send(action: Action, guess?: Guess): void {
    if (!this.connected) return;
    const { acknowledged, version, revision } = this.scene;
    const request = { ...action, view: this.view, number: ++this.sent, version, revision };
    this.pending.push({ request, guess });
    // ipywidgets merges writes that wait, so each write holds every open request of every view.
    const others = this.model
      .get("_requests")
      .filter(
        (other) => other?.view !== this.view && other?.number > (acknowledged[other?.view] ?? 0),
      );
    this.model.set("_requests", [...others, ...this.pending.map((each) => each.request)]);
    this.model.save_changes();
    if (guess) this.piles = this.applied(this.piles, guess);
    this.onSend(action, guess !== undefined);
  }

  /** A button that sends one request. */
  button(name: string, action: Action, icon?: string): HTMLButtonElement {
    return asking(
      action.action,
      button(name, () => this.send(action), icon),
    );
  }

  disconnect(): void {
    this.connected = false;
    this.pending = [];
    this.piles = this.scene.piles;
    // Outgoing text is delivered once, and the scene is about to be shown again.
    this.scene = { ...this.scene, outgoing: undefined };
    clearTimeout(this.reminder);
  }

  /** The model's scene, unless it is one that Python has sent again and this view has had. */
  news(): Scene | undefined {
    const scene: Scene = JSON.parse(this.model.get("_scene"));
    return scene.revision > this.scene.revision ? scene : undefined;
  }

  /** Take a new scene. Returns whether it answers a request of this view. */
  receive(scene: Scene): boolean {
    if (scene.changesByJobs > this.scene.changesByJobs) {
      this.model.set("_changes_seen", scene.changesByJobs);
      this.model.save_changes();
    }
    const sameDeal = scene.deal === this.scene.deal;
    if (!sameDeal) this.setup = JSON.parse(this.model.get("_table"));
    this.scene = scene;
    this.remind();
    const open = this.pending.length;
    const done = scene.acknowledged[this.view] ?? 0;
    this.pending = this.pending.filter(({ request }) => request.number > done);
    this.piles = scene.piles;
    for (const each of this.pending) {
      if (!sameDeal) each.guess = undefined;
      if (each.guess) this.piles = this.applied(this.piles, each.guess);
    }
    return this.pending.length < open;
  }

  /** Some hosts deliver a search's result only in answer to a message. See board/outbox.py. */
  private remind(wait = FIRST_REMINDER_MS): void {
    clearTimeout(this.reminder);
    if (!this.scene.working || !this.connected) return;
    this.reminder = setTimeout(() => {
      this.model.send({ waitingSince: this.scene.revision });
      this.remind(Math.min(wait * 1.3, LONGEST_REMINDER_MS));
    }, wait);
  }

  private applied(piles: Piles, { source, target, tag, turning }: Guess): Piles {
    const from = piles[source] ?? [];
    const onto = piles[target] ?? [];
    const start = from.findIndex((card) => card[0] === tag);
    const place = this.setup.places.find(({ name }) => name === target);
    if (start < 0 || !place) return piles;

    if (place.discardsTo && !turning) {
      const pair = [...from.slice(-1), ...onto.slice(-1)].map(
        ([tag, face, , , template]): Card => [tag, face, 0, 0, template],
      );
      const out = [...(piles[place.discardsTo] ?? []), ...pair];
      const rest = { [source]: from.slice(0, -1), [target]: onto.slice(0, -1) };
      return { ...piles, ...rest, [place.discardsTo]: out };
    }
    const [dx, dy] = place.fan;
    const top = place.builds ? onto.at(-1) : undefined;
    const [x, y] = top ? [top[2] + dx, top[3] + dy] : [0, 0];
    const cards = from.slice(start);
    if (!place.builds) cards.reverse();
    const landed = cards.map(
      ([tag, face, , , template], at): Card =>
        place.turns ? [tag, "", 0, 0, 0] : [tag, face, x + dx * at, y + dy * at, template],
    );
    return { ...piles, [source]: from.slice(0, start), [target]: [...onto, ...landed] };
  }
}
