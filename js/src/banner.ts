import { element } from "./dom";
import type { Link } from "./link";
import type { Action, Banner } from "./types";

/** The notice when a game is won or stuck. */
export class BannerView {
  readonly node = element("div", { class: "pw-banner", hidden: "" });
  private shown = "null";

  constructor(
    private readonly link: Link,
    private readonly celebrate: () => void,
  ) {}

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
    node.dataset.kind = banner.kind;
    node.replaceChildren(
      element("strong", {}, banner.title),
      element("p", {}, banner.text),
      element("div", { class: "pw-row" }, ...buttons),
    );
    if (banner.kind === "won" && node.isConnected) this.celebrate();
  }
}
