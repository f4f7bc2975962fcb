"""A real JupyterLab or Notebook 7, in Chromium."""

import json
from contextlib import contextmanager

from .servers import TIMEOUT, WINDOW, chromium, jupyter, new_page

__all__ = ["PANEL", "TIMEOUT", "WINDOW", "CellError", "Lab", "open_lab", "open_notebook"]

PANEL = "window.jupyterapp.shell.currentWidget"
# Playwright would wait for ever for a promise.
_IN_TIME = f"""(promise => Promise.race([promise, new Promise((_, fail) =>
  setTimeout(() => fail(new Error("the kernel did not answer")), {2 * TIMEOUT * 1000}))]))"""


class CellError(RuntimeError):
    pass


class Lab:
    """One open notebook."""

    def __init__(self, page):
        self.page = page
        self.errors = []
        page.on("pageerror", lambda error: self.errors.append(error.stack or str(error)))

    def wait_for_kernel(self):
        self.page.wait_for_function(
            """() => {
              const panel = window.jupyterapp?.shell?.currentWidget;
              const kernel = panel?.sessionContext?.session?.kernel;
              return panel?.context?.isReady && panel.sessionContext.isReady
                && kernel?.connectionStatus === "connected" && kernel.status === "idle"
                && !document.querySelector("#jupyterlab-splash");
            }""",
            polling=100,
        )

    def show(self, *sources):
        """Make these the notebook's only cells, and run them."""
        self.page.evaluate(
            f"""sources => {{
              const notebook = {PANEL}.content, cells = notebook.model.sharedModel;
              cells.insertCells(0, sources.map(source =>
                ({{cell_type: "code", source, metadata: {{trusted: true}}}})));
              cells.deleteCellRange(sources.length, cells.cells.length);
            }}""",
            sources,
        )
        for index in range(len(sources)):
            self.run_cell(index)

    def run_cell(self, index=0):
        outputs = self.page.evaluate(
            f"""async index => {{
              const notebook = {PANEL}.content;
              notebook.activeCellIndex = index;
              notebook.deselectAll();
              await {_IN_TIME}(window.jupyterapp.commands.execute("notebook:run-cell"));
              return notebook.model.cells.get(index).toJSON().outputs;
            }}""",
            index,
        )
        _text_of(outputs)

    def reload(self):
        self.command("docmanager:save")
        # On a busy machine a page may give up on a widget. One that is really gone stays gone.
        lost = self.page.get_by_text("Error displaying widget: model not found")
        for _ in range(3):
            self.page.reload()
            self.wait_for_kernel()
            lost.or_(self.page.locator(".patience-board")).first.wait_for()
            if not lost.count():
                return

    def restart_kernel(self):
        self.page.evaluate(f"{_IN_TIME}({PANEL}.sessionContext.restartKernel())")
        self.wait_for_kernel()

    def run(self, source, wait=True):
        """Run code as a cell would, without scrolling or taking the focus. Returns its text."""
        outputs = self.page.evaluate(
            f"""async ([code, wait]) => {{
              const future = {PANEL}.sessionContext.session.kernel.requestExecute({{code}});
              const outputs = [];
              future.onIOPub = m => outputs.push({{output_type: m.header.msg_type, ...m.content}});
              if (wait) await {_IN_TIME}(future.done);
              return outputs;
            }}""",
            [source, wait],
        )
        return _text_of(outputs)

    def value(self, expression):
        return json.loads(self.run(f"import json; print(json.dumps({expression}, default=str))"))

    def command(self, name, **arguments):
        self.page.evaluate(
            "async ([name, args]) => { await window.jupyterapp.commands.execute(name, args) }",
            [name, arguments],
        )

    def cells(self):
        return self.page.evaluate(
            f"{PANEL}.content.model.sharedModel.cells.map(c => [c.cell_type, c.source])"
        )


def _text_of(outputs):
    text = ""
    for output in outputs:
        if output["output_type"] == "error":
            raise CellError(f"{output['ename']}: {output['evalue']}")
        if output["output_type"] in ("stream", "execute_result"):
            text += "".join(output.get("text") or output["data"]["text/plain"])
    return text


@contextmanager
def open_notebook(browser, app="jupyterlab", scale=1):
    with jupyter(app) as address, new_page(browser, scale) as page:
        lab = Lab(page)
        page.goto(address)
        lab.wait_for_kernel()
        yield lab


@contextmanager
def open_lab(scale=1):
    with chromium() as browser, open_notebook(browser, scale=scale) as lab:
        yield lab
