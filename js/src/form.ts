import type { AnyModel, RenderProps } from "@anywidget/types";
import { element, setText } from "./dom";

/** A field of the rules, and the heading that it begins. With no options it is a checkbox. */
interface Switch {
  name: string;
  heading: string;
  label: string;
  options: string[];
  index: number;
}

interface Traits {
  _board: string;
  _switches: { rows: Switch[]; code: string; problem: string };
  _choice: { name?: string; index?: number; stamp?: number };
}

/** `RulesForm` for marimo, which draws no ipywidgets. Jupyter never loads this. */
async function render({ model, el, host }: RenderProps<Traits>): Promise<() => void> {
  const list = element("div", { class: "pw-switches" });
  const note = element("p", { role: "status" });
  const table = element("div");
  el.append(element("div", { class: "pw-form" }, element("div", {}, list, note), table));

  let code = model.get("_switches").code;
  let edited = false;
  const controls = new Map<string, HTMLInputElement | HTMLSelectElement>();
  for (const { name, heading, label, options } of model.get("_switches").rows) {
    const control = options.length ? element("select") : element("input", { type: "checkbox" });
    control.onchange = () => {
      edited = true;
      const index = "checked" in control ? Number(control.checked) : control.selectedIndex;
      send(model, { name, index });
    };
    controls.set(name, control);
    if (heading) list.append(element("b", {}, heading));
    list.append(element("label", { title: name }, label, control));
  }

  const show = () => {
    const switches = model.get("_switches");
    for (const { name, options, index } of switches.rows) {
      const control = controls.get(name);
      if (control instanceof HTMLSelectElement) {
        if (control.length !== options.length) {
          control.replaceChildren(...options.map((option) => new Option(option)));
        }
        control.selectedIndex = index;
      } else if (control) control.checked = index === 1;
    }
    setText(note, switches.problem || switches.code);
    // marimo runs dependent cells only after a write, and the board's picker made none here.
    if (switches.code !== code && !edited) send(model, {});
    code = switches.code;
    edited = false;
  };
  show();
  model.on("change:_switches", show);
  await (await host.getWidget(model.get("_board"))).render({ el: table });
  return () => model.off("change:_switches", show);
}

function send(model: AnyModel<Traits>, choice: Traits["_choice"]): void {
  model.set("_choice", { ...choice, stamp: Math.random() });
  model.save_changes();
}

export default { render };
