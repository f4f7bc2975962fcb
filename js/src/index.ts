import type { RenderProps } from "@anywidget/types";
import type { Traits } from "./types";
import { View } from "./view";

function render({ model, el }: RenderProps<Traits>): () => void {
  let view: View | undefined;
  const show = () => {
    if (view) view.receive();
    else if (model.get("_scene")) {
      view = new View(model);
      el.append(view.root);
    }
  };
  model.on("change:_scene", show);
  show();
  return () => {
    model.off("change:_scene", show);
    view?.close();
  };
}

export default { render };
