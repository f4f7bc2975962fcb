import { element, prefersStillness } from "./dom";
import type { Stage } from "./stage";

const CONFETTI = 48;
const COLOURS = ["#ffd24d", "#ff6b6b", "#fff", "#7df9ff"];

/** The top cards turn a somersault one after another, in a shower of suits. */
export function celebrate(stage: Stage): void {
  if (prefersStillness()) return;
  const tops = stage.node.querySelectorAll(".pw-card:last-child svg");
  tops.forEach((card, at) => {
    card.animate(
      { translate: ["0 0", "0 35%", "0 0"], rotate: ["0turn", "1turn"], scale: [1, 1.2, 1] },
      { duration: 800, delay: (600 * at) / tops.length, easing: "ease-in-out" },
    );
  });
  for (let at = 0; at < CONFETTI; at++) {
    const piece = element("i", { "aria-hidden": "true" }, "♠♥♣♦".charAt(at % 4));
    piece.style.cssText = `left:${Math.random() * 100}%;color:${COLOURS[(at >> 2) % 4]}`;
    stage.node.append(piece);
    piece.animate(
      { top: ["-8%", "100%"], rotate: ["0deg", `${at * 17 - 400}deg`], opacity: [1, 1, 1, 0] },
      { duration: 1100 + 400 * Math.random(), delay: at * 12, easing: "ease-in" },
    ).onfinish = () => piece.remove();
  }
}
