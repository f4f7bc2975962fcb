import { asking, element } from "./dom";
import type { Link } from "./link";
import type { Scene, Tile } from "./types";

const plain = (text: string) => text.toLowerCase().replace(/['’]/g, "");

/** The games, to look through or search. Python sends them each time that it opens. */
export class Gallery {
  private readonly search = element("input", {
    type: "search",
    "aria-label": "Find a game",
    placeholder: "Find a game",
  });
  private readonly list = element("div", { class: "pw-tiles" });
  private sections: NonNullable<Scene["gallery"]> = [];
  readonly nodes: HTMLElement[];

  constructor(
    private readonly link: Link,
    difficulty: HTMLElement,
    private readonly chosen: () => void,
  ) {
    const daily = link.button("Today's deal", { action: "deal", seed: "daily" });
    asking("seed", daily).addEventListener("click", chosen);
    // A deal that has not been begun is no loss.
    difficulty.addEventListener("change", () => link.scene.cursor || link.send({ action: "deal" }));
    this.nodes = [element("div", { class: "pw-row" }, this.search, difficulty, daily), this.list];
    this.search.oninput = () => this.draw();
    this.search.onkeydown = ({ key }) => {
      if (key === "Enter" && this.search.value) this.list.querySelector("button")?.click();
    };
  }

  open(): void {
    this.search.value = "";
    this.link.send({ action: "gallery" });
    // On a phone, that would put a keyboard over the games.
    if (matchMedia("(hover: hover)").matches) this.focus();
  }

  focus(): void {
    this.search.focus({ preventScroll: true });
  }

  update({ gallery }: Scene): void {
    if (!gallery) return;
    this.sections = gallery;
    this.draw();
  }

  private draw(): void {
    const typed = plain(this.search.value).trim();
    const words = typed.split(/[\s-]+/);
    const has = (text: string) => words.every((word) => plain(text).includes(word));
    // The nearest names come first, and then the games that only mention the words.
    const distance = ({ title }: Tile) => (has(title) ? title.length : 999);
    const found = this.sections
      .flatMap(([, tiles]) => tiles)
      .filter(({ title, keywords, description }) => has(`${title} ${keywords} ${description}`))
      .sort((one, other) => distance(one) - distance(other));
    const sections: typeof this.sections = typed
      ? [[found.length ? "" : "No game matches that.", found]]
      : this.sections;
    this.list.replaceChildren(
      ...sections.flatMap(([heading, tiles]) => [
        ...(heading ? [element("b", {}, heading)] : []),
        ...tiles.map((tile) => this.tile(tile)),
      ]),
    );
    this.list.scrollTop = 0;
  }

  private tile({ name, title, description, winnable, picture }: Tile): HTMLElement {
    const src = `data:image/svg+xml,${encodeURIComponent(picture)}`;
    const tile = element(
      "button",
      { type: "button", value: name },
      element("img", { alt: "", loading: "lazy", src }),
      element(
        "span",
        {},
        element("strong", {}, title),
        element("span", {}, description),
        element("small", {}, winnable),
      ),
    );
    tile.onclick = () => {
      this.link.send({ action: "deal", game: name });
      this.chosen();
    };
    return tile;
  }
}
