import { element, setText } from "./dom";
import type { TableSetup } from "./types";

/** The Help panel: how to move cards, and the keys. */
export class Help {
  private readonly pointer = element("p");
  private readonly keys = element("dl");
  private readonly kernel = element("small");
  readonly nodes = [this.pointer, this.keys, this.kernel];

  setUp(setup: TableSetup): void {
    setText(this.pointer, setup.pointerHelp);
    setText(this.kernel, setup.slowness ? "" : "The solver is running compiled.");
    this.keys.replaceChildren(
      ...setup.keyHelp.flatMap(([keys, meaning]) => [
        element("dt", {}, keys),
        element("dd", {}, meaning),
      ]),
    );
  }
}
