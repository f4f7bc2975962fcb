import { button, CLOSE_ICON, element, prefersStillness } from "./dom";
import type { Link } from "./link";
import type { Action, Banner } from "./types";

const CONFETTI = 40;

/** The notice over the table when a game is won or stuck. */
export class BannerView {
  readonly node = element("div", { class: "pw-banner", hidden: "" });
  private shown = "null";

  constructor(private readonly link: Link) {}

  isNew(banner: Banner | null): boolean {
    return JSON.stringify(banner) !== this.shown;
  }

  show(banner: Banner | null): void {
    if (!this.isNew(banner)) return;
    const { node, link } = this;
    this.shown = JSON.stringify(banner);
    node.hidden = !banner;
    if (!banner) return;
    // These differ in name from the toolbar's buttons, so that each name means one button.
    const offers: [string, Action][] = [["Next game", { action: "deal" }]];
    if (banner.playOn) offers.unshift([banner.playOn, { action: "play_on" }]);
    const blamed = banner.kind === "stuck" && !banner.wasLuck;
    if (blamed && link.scene.cursor > 0) {
      offers.unshift(["Go back to a winnable point", { action: "back_to_winnable" }]);
    }
    if (blamed) offers.push(["What went wrong?", { action: "review" }]);
    const buttons = offers
      .filter(([, { action }]) => !link.scene.withheld.includes(action))
      .map(([name, action]) => link.button(name, action));
    buttons[0]?.classList.add("pw-primary");
    const dismiss = button("Dismiss", () => node.toggleAttribute("hidden"), CLOSE_ICON);
    node.dataset.kind = banner.kind;
    node.replaceChildren(
      element("strong", {}, banner.title),
      element("p", {}, banner.text),
      element("div", {}, ...buttons),
      element("span", { class: "pw-icons" }, dismiss),
    );
    if (banner.kind === "won" && node.isConnected && !prefersStillness()) this.celebrate();
  }

  private celebrate(): void {
    for (let at = 0; at < CONFETTI; at++) {
      const piece = element("i", { "aria-hidden": "true" }, "♠♥♣♦".charAt(at % 4));
      const angle = (at / CONFETTI) * 2 * Math.PI;
      const reach = 190 + 230 * Math.random();
      const end = `${Math.cos(angle) * reach}px ${Math.sin(angle) * reach * 0.7}px`;
      this.node.append(piece);
      piece.animate(
        { translate: ["0 0", end], rotate: ["0deg", `${at * 37}deg`], opacity: [1, 1, 1, 0] },
        { duration: 1100 + 500 * Math.random(), easing: "cubic-bezier(.1,.7,.4,1)" },
      ).onfinish = () => piece.remove();
    }
  }
}
