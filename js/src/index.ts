import type { AnyModel, InitializeProps, RenderProps } from "@anywidget/types";
import type { Traits } from "./types";
import { View } from "./view";

/**
 * Each board imports a copy of this bundle, and a page never frees the code that it has compiled.
 * So boards with the same `source` all run the first copy, and the others are never compiled.
 */
function firstCopyOfView(source: string | undefined): typeof View {
  if (!source) return View;
  const page = globalThis as Record<symbol, typeof View>;
  const key = Symbol.for(source);
  page[key] ??= View;
  return page[key];
}

function render({ model, el }: RenderProps<Traits>): () => void {
  let view: View | undefined;
  const show = () => {
    if (view) view.receive();
    else if (model.get("_scene")) {
      const SharedView = firstCopyOfView((model as AnyModel).get("_esm"));
      view = new SharedView(model);
      el.classList.add("pw-host");
      el.append(view.root);
    }
  };
  // ipywidgets tells of a kernel that has restarted, and marks a view that starts without one.
  const disconnect = () => view?.disconnect();
  model.on("change:_scene", show);
  model.on("comm_live_update", disconnect);
  show();
  if (el.classList.contains("jupyter-widgets-disconnected")) disconnect();
  return () => {
    model.off("change:_scene", show);
    model.off("comm_live_update", disconnect);
    view?.close();
  };
}

function initialize({ model }: InitializeProps): void {
  // JupyterLab never lets go of a closed widget's model, so leave it next to nothing to hold.
  model.on("destroy", () => {
    // Twice, since a model also remembers each trait's previous value.
    for (const blank of ["", null]) {
      for (const name of ["_esm", "_css", "_art", "_table"]) model.set(name, blank);
    }
  });
}

export default { initialize, render };
