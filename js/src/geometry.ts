import type { Point } from "./types";

export const CARD_WIDTH = 100;
export const CARD_HEIGHT = 140;

/** A card's centre on the table, and its angle in degrees. */
export interface Pose {
  x: number;
  y: number;
  angle: number;
}

function rotated(x: number, y: number, degrees: number): Point {
  const sin = Math.sin((degrees * Math.PI) / 180);
  const cos = Math.cos((degrees * Math.PI) / 180);
  return [x * cos - y * sin, x * sin + y * cos];
}

export function covers(pose: Pose, [x, y]: Point): boolean {
  const [across, down] = rotated(x - pose.x, y - pose.y, -pose.angle);
  return Math.abs(across) <= CARD_WIDTH / 2 && Math.abs(down) <= CARD_HEIGHT / 2;
}

/** The share of a card that lies over any of `others`, found by sampling. */
export function overlap(card: Pose, others: Pose[]): number {
  const grid = 8;
  let hits = 0;
  for (let at = 0; at < grid * grid; at++) {
    const across = ((at % grid) + 0.5) / grid - 0.5;
    const down = (Math.floor(at / grid) + 0.5) / grid - 0.5;
    const [dx, dy] = rotated(across * CARD_WIDTH, down * CARD_HEIGHT, card.angle);
    if (others.some((other) => covers(other, [card.x + dx, card.y + dy]))) hits++;
  }
  return hits / grid / grid;
}

export function between(from: Pose, to: Pose, share: number): Pose {
  return {
    x: from.x + (to.x - from.x) * share,
    y: from.y + (to.y - from.y) * share,
    angle: from.angle + (to.angle - from.angle) * share,
  };
}

/** In percentages of a card, so that the board scales with no script. */
export function transform(pose: Pose, [x, y]: Point): string {
  const across = ((pose.x - x) * 100) / CARD_WIDTH;
  const down = ((pose.y - y) * 100) / CARD_HEIGHT;
  return `translate(${across}%,${down}%) rotate(${pose.angle}deg)`;
}
