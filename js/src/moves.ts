import { element, setText } from "./dom";
import type { Link } from "./link";
import type { Scene } from "./types";

/** The list of moves. Scenes bring only its changes, and it is drawn only while it is open. */
export class MoveList {
  readonly node = element("ol", { start: "0" });
  /** Undefined once a change has been missed, as after a reload. */
  private captions: string[] | undefined;
  private upToDate = 0;
  private asked = false;
  private judged = "undefined";

  constructor(private readonly link: Link) {
    this.node.onclick = ({ target }) => {
      const move = target instanceof Element && target.closest("button")?.value;
      if (move) link.send({ action: "go_to", move: Number(move) });
    };
    this.node.onkeydown = (event) => {
      const item = event.target instanceof Element ? event.target.closest("li") : null;
      const next = { ArrowUp: item?.previousElementSibling, ArrowDown: item?.nextElementSibling }[
        event.key
      ];
      const button = next?.querySelector("button");
      if (!button) return;
      event.preventDefault();
      button.focus();
      button.click();
    };
  }

  update({ list: [first, captions] }: Scene, consecutive: boolean): void {
    if (first === 0) this.captions = [];
    else if (!consecutive) this.captions = undefined;
    if (this.captions) {
      this.asked = false;
      this.captions.length = first;
      for (const caption of captions) this.captions.push(caption);
    }
    this.upToDate = Math.min(this.upToDate, first);
    this.draw();
  }

  draw(): void {
    const { node, captions, link } = this;
    if (node.parentElement?.hidden !== false) return;
    if (!captions) {
      if (!this.asked) link.send({ action: "list" });
      this.asked = true;
      return;
    }
    while (node.children.length > captions.length + 1) node.lastChild?.remove();
    for (let move = this.upToDate; move <= captions.length; move++) {
      const attributes = { type: "button", value: `${move}`, tabindex: "-1" };
      const item =
        node.children[move] ?? node.appendChild(element("li", {}, element("button", attributes)));
      setText(item.firstChild ?? item, captions[move - 1] ?? "The deal");
    }
    this.upToDate = captions.length;
    this.judge(link.scene.review?.span ?? undefined);
    this.point(node.children[link.scene.cursor]);
  }

  /** Colour each move by the verdict on the position after it. */
  private judge(span: [number, number] | undefined): void {
    if (`${span}` === this.judged) return;
    this.judged = `${span}`;
    [...this.node.children].forEach((item, move) => {
      const verdict = span && (move <= span[0] ? "won" : move < span[1] ? "unsure" : "lost");
      item.setAttribute("data-verdict", verdict ?? "");
    });
  }

  private point(item: Element | undefined): void {
    const { node } = this;
    for (const old of node.querySelectorAll("[aria-current]")) {
      old.removeAttribute("aria-current");
      old.firstElementChild?.setAttribute("tabindex", "-1");
    }
    if (!(item instanceof HTMLElement)) return;
    item.setAttribute("aria-current", "step");
    item.firstElementChild?.setAttribute("tabindex", "0");
    // scrollIntoView would scroll the notebook too.
    const lowest = item.offsetTop + item.offsetHeight - node.clientHeight;
    node.scrollTop = Math.min(Math.max(node.scrollTop, lowest), item.offsetTop);
  }
}
