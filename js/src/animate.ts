import { GLIDE_MS } from "./card";
import { prefersStillness } from "./dom";
import type { Piles, Scene } from "./types";

/** However many pictures are waiting, the last is shown within about this long. */
const LONGEST_BACKLOG_MS = 1500;
const SHORTEST_STEP_MS = 16;

/** The pictures that lead from `start` to a scene, ending with the scene's own. */
export function picturesOf(scene: Scene, start: Piles): Piles[] {
  let piles = start;
  const pictures = scene.frames.map((patch) => {
    const next = { ...piles };
    for (const [name, [kept, rest]] of Object.entries(patch)) {
      next[name] = [...(piles[name] ?? []).slice(0, kept), ...rest];
    }
    piles = next;
    return next;
  });
  return [...pictures, scene.piles];
}

/** Shows pictures one after another. It never holds up input, which is read against the last. */
export class Reel {
  private queue: Piles[] = [];
  private timer: number | undefined;
  private deadline = 0;

  constructor(
    private readonly draw: (piles: Piles) => void,
    private readonly onRest: () => void,
  ) {}

  get running(): boolean {
    return this.queue.length > 0;
  }

  /** Drop whatever is waiting, and start on these at once. */
  cut(pictures: Piles[], firstMs = GLIDE_MS): void {
    this.stop();
    this.add(pictures, firstMs);
  }

  add(pictures: Piles[], firstMs = GLIDE_MS): void {
    this.queue.push(...pictures);
    this.deadline = performance.now() + LONGEST_BACKLOG_MS;
    if (prefersStillness() || document.hidden) this.hurry();
    else if (this.timer === undefined) this.step(firstMs);
  }

  hurry(): void {
    const last = this.queue.at(-1);
    if (!last) return;
    this.stop();
    this.draw(last);
    this.onRest();
  }

  stop(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.queue = [];
  }

  private step(longestMs: number): void {
    this.timer = undefined;
    if (!this.running) return;
    const share = Math.max(this.deadline - performance.now(), 0) / this.queue.length;
    const piles = this.queue.splice(0, Math.ceil(SHORTEST_STEP_MS / (share + 0.001))).at(-1);
    if (piles) this.draw(piles);
    const wait = Math.min(Math.max(share, SHORTEST_STEP_MS), longestMs);
    this.timer = setTimeout(() => this.step(GLIDE_MS), wait);
    if (!this.running) this.onRest();
  }
}
