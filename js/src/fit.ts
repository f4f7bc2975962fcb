// Shares the board between the table and the dock, so that the cards are as large as they can be.

import type { Arrangement } from "./types";

/** Where the dock lies: beside the table, under it, or under it as one low strip. */
export type DockPlace = "side" | "below" | "strip";
/** The most that the dock has to hold. */
export type DockLoad = "messages" | "lesson" | "pad" | "panel" | "large panel";

/** Sizes are in pixels. */
export interface Fit {
  arrangement: Arrangement;
  /** Pixels to a unit. */
  scale: number;
  place: DockPlace;
  /** The dock's width if it is at the side, and otherwise its height. */
  dock: number;
  feltHeight: number;
}

const NARROW = 560;
/** Larger cards are no reason to leave a better-looking arrangement. */
const LARGE_ENOUGH = 1;
const LARGEST = 1.5;
const WIDEST_SPARE_DOCK = 340;

export function bestFit(
  arrangements: Arrangement[],
  width: number,
  height: number,
  load: DockLoad,
): Fit {
  const [beside, share] = {
    messages: [198, 0],
    lesson: [260, 0.44],
    pad: [270, width < 356 ? 0.52 : 0.44],
    panel: [260, 0.58],
    "large panel": [Math.min(width * 0.6, 820), 0.74],
  }[load] as [number, number];
  const isStrip = !share && width > 760;
  const under = isStrip ? 60 : Math.max(height * share, 112);
  const fits = arrangements.flatMap((arrangement): Fit[] => {
    const within = (across: number, down: number) =>
      Math.min(across / arrangement.width, down / arrangement.height, LARGEST);
    const [side, below] = [within(width - beside, height), within(width, height - under)];
    const spare = Math.min(width - side * arrangement.width, WIDEST_SPARE_DOCK);
    const feltHeight = arrangement.stretchy.length
      ? height - under
      : Math.min(height - under, below * arrangement.height + 40);
    const place = isStrip ? "strip" : "below";
    const stacked: Fit = {
      arrangement,
      scale: below,
      place,
      dock: height - feltHeight,
      feltHeight,
    };
    const dock = Math.max(beside, spare);
    const sideBySide: Fit = { arrangement, scale: side, place: "side", dock, feltHeight: height };
    return width < NARROW ? [stacked] : [sideBySide, stacked];
  });
  // An earlier one looks better, so a later one must be clearly larger.
  const size = ({ scale, place }: Fit) =>
    Math.min(scale * (place === "side" ? 1.08 : 1), LARGE_ENOUGH);
  return fits.reduce((best, each) => (size(each) > size(best) * 1.03 ? each : best));
}
