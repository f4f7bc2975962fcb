"""A real JupyterLab on loopback, with a random token and throw-away folders, in Chromium."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import nbformat
import psutil
from playwright.sync_api import sync_playwright

TIMEOUT = 60  # seconds
WINDOW = {"width": 1366, "height": 768}
PANEL = "window.jupyterapp.shell.currentWidget"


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

    def show(self, source):
        """Make `source` the notebook's only cell, and run it."""
        outputs = self.page.evaluate(
            f"""async source => {{
              const notebook = {PANEL}.content, cells = notebook.model.sharedModel;
              cells.insertCell(0, {{cell_type: "code", source, metadata: {{trusted: true}}}});
              cells.deleteCellRange(1, cells.cells.length);
              notebook.activeCellIndex = 0;
              await window.jupyterapp.commands.execute("notebook:run-cell");
              return notebook.model.cells.get(0).toJSON().outputs;
            }}""",
            source,
        )
        _text_of(outputs)

    def run(self, source, wait=True):
        """Run code as a cell would, without scrolling or taking the focus. Returns its text."""
        outputs = self.page.evaluate(
            f"""async ([code, wait]) => {{
              const future = {PANEL}.sessionContext.session.kernel.requestExecute({{code}});
              const outputs = [];
              future.onIOPub = m => outputs.push({{output_type: m.header.msg_type, ...m.content}});
              if (wait) await future.done;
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
def open_lab(scale=1):
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        home = Path(folder)
        _prepare(home)
        with _server(home) as url:
            # With no path, Playwright uses its own Chromium, and fails if that is missing too.
            path = os.environ.get("CHROMIUM") or shutil.which("chromium")
            browser = playwright.chromium.launch(executable_path=path)
            page = browser.new_page(viewport=WINDOW, has_touch=True, device_scale_factor=scale)
            page.set_default_timeout(TIMEOUT * 1000)
            lab = Lab(page)
            page.goto(url)
            lab.wait_for_kernel()
            try:
                yield lab
            finally:
                browser.close()


def _prepare(home):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("")])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    (home / "root").mkdir()
    nbformat.write(notebook, home / "root" / "play.ipynb")
    quiet = home / "settings/@jupyterlab/apputils-extension/notification.jupyterlab-settings"
    quiet.parent.mkdir(parents=True)
    quiet.write_text(json.dumps({"fetchNews": "false", "checkForUpdates": False}))


@contextmanager
def _server(home):
    token = secrets.token_hex(16)
    environment = {
        **os.environ,
        "JUPYTER_TOKEN": token,
        "JUPYTER_CONFIG_DIR": str(home / "config"),
        "JUPYTER_DATA_DIR": str(home / "data"),
        "JUPYTER_RUNTIME_DIR": str(home / "runtime"),
        "JUPYTERLAB_SETTINGS_DIR": str(home / "settings"),
        "JUPYTERLAB_WORKSPACES_DIR": str(home / "workspaces"),
        "IPYTHONDIR": str(home / "ipython"),
    }
    arguments = [
        "--no-browser",
        "--allow-root",
        "--ServerApp.ip=127.0.0.1",
        "--ServerApp.port=0",
        f"--ServerApp.root_dir={home / 'root'}",
        "--LabApp.expose_app_in_browser=True",
        # These two keep it off the network.
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    with (home / "server.log").open("wb") as log:
        process = subprocess.Popen(
            [sys.executable, "-m", "jupyterlab", *arguments],
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        )
        try:
            yield f"http://127.0.0.1:{_port(process, home)}/lab/tree/play.ipynb?token={token}"
        finally:
            _stop(process)


def _port(process, home):
    deadline = time.monotonic() + TIMEOUT
    while process.poll() is None and time.monotonic() < deadline:
        for file in (home / "runtime").glob("jpserver-*.json"):
            if (text := file.read_text()).rstrip().endswith("}"):
                return json.loads(text)["port"]
        time.sleep(0.05)
    raise RuntimeError(f"Jupyter did not start:\n{(home / 'server.log').read_text()}")


def _stop(process):
    """End the server and its kernels, which have process groups of their own."""
    if process.poll() is None:
        server = psutil.Process(process.pid)
        family = [server, *server.children(recursive=True)]
        process.terminate()
        for straggler in psutil.wait_procs(family, timeout=10)[1]:
            straggler.kill()
        process.wait()
