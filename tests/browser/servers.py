"""Notebook servers on loopback, with random tokens and throw-away folders, and Chromium."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import nbformat
import psutil
from playwright.sync_api import sync_playwright

TIMEOUT = 60  # seconds
WINDOW = {"width": 1366, "height": 768}


@contextmanager
def chromium():
    """A browser that can reach loopback and nothing else."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            # With no path, Playwright uses its own Chromium, and fails if that is missing too.
            executable_path=os.environ.get("CHROMIUM") or shutil.which("chromium"),
            args=["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
        )
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def new_page(browser, scale=1):
    page = browser.new_page(viewport=WINDOW, has_touch=True, device_scale_factor=scale)
    page.set_default_timeout(TIMEOUT * 1000)
    try:
        yield page
    finally:
        page.close()


def write_notebook(path, *sources):
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, path)


@contextmanager
def jupyter(app):
    """Serves an empty notebook with `jupyterlab` or `notebook`, and yields its address."""
    route, settings = {
        "jupyterlab": ("lab/tree", "LabApp"),
        "notebook": ("notebooks", "JupyterNotebookApp"),
    }[app]
    with _Server() as server:
        write_notebook(server.root / "play.ipynb", "")
        quiet = "settings/@jupyterlab/apputils-extension/notification.jupyterlab-settings"
        server.write(quiet, json.dumps({"fetchNews": "false", "checkForUpdates": False}))
        yield server.start(
            f"{route}/play.ipynb?token={server.token}",
            app,
            "--no-browser",
            "--allow-root",
            "--ServerApp.ip=127.0.0.1",
            f"--ServerApp.port={server.port}",
            "--ServerApp.port_retries=0",
            f"--{settings}.expose_app_in_browser=True",
            # These two keep it off the network.
            "--LabApp.extension_manager=readonly",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        )


@contextmanager
def voila(*sources):
    with _Server() as server:
        write_notebook(server.root / "play.ipynb", *sources)
        yield server.start(
            f"?token={server.token}",
            "voila",
            "play.ipynb",
            "--no-browser",
            "--Voila.ip=127.0.0.1",
            f"--port={server.port}",
            f"--token={server.token}",
        )


@contextmanager
def marimo(command, source, theme="light"):
    """`command` is "edit" or "run"."""
    with _Server() as server:
        server.write("root/play.py", source)
        settings = f'[runtime]\nauto_instantiate = true\n[display]\ntheme = "{theme}"\n'
        server.write("config/marimo/marimo.toml", settings)
        yield server.start(
            f"?access_token={server.token}",
            "marimo",
            command,
            "play.py",
            "--headless",
            "--no-sandbox",
            "--host=127.0.0.1",
            f"--port={server.port}",
            "--token",
            f"--token-password={server.token}",
        )


class _Server:
    def __init__(self):
        self._folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._home = Path(self._folder.name)
        self._process = None
        self.root, self.token = self._home / "root", secrets.token_hex(16)
        self.root.mkdir()
        with socket.create_server(("127.0.0.1", 0)) as vacant:
            self.port = vacant.getsockname()[1]

    def write(self, name, text):
        (self._home / name).parent.mkdir(parents=True, exist_ok=True)
        (self._home / name).write_text(text, encoding="utf-8")

    def start(self, route, module, *arguments):
        folders = {
            "JUPYTER_CONFIG_DIR": "config",
            "JUPYTER_DATA_DIR": "data",
            "JUPYTER_RUNTIME_DIR": "runtime",
            "JUPYTERLAB_SETTINGS_DIR": "settings",
            "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
            "IPYTHONDIR": "ipython",
            "XDG_CONFIG_HOME": "config",
            "XDG_STATE_HOME": "state",
            "XDG_CACHE_HOME": "cache",
        }
        environment = {
            **os.environ,
            **{name: str(self._home / folder) for name, folder in folders.items()},
            "JUPYTER_TOKEN": self.token,
            "MARIMO_SKIP_UPDATE_CHECK": "1",
        }
        log = self._home / "server.log"
        with log.open("wb") as sink:
            self._process = psutil.Popen(
                [sys.executable, "-m", module, *arguments],
                cwd=self.root,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=sink,
                stderr=sink,
            )
        deadline = time.monotonic() + TIMEOUT
        while self._process.poll() is None and time.monotonic() < deadline:
            if any(
                each.status == psutil.CONN_LISTEN and each.laddr.port == self.port
                for each in self._process.net_connections()
            ):
                return f"http://127.0.0.1:{self.port}/{route}"
            time.sleep(0.1)
        raise RuntimeError(f"{module} did not start:\n{log.read_text()}")

    def __enter__(self):
        return self

    def __exit__(self, *error):
        """End the server and its kernels, which have process groups of their own."""
        if self._process and self._process.poll() is None:
            family = [self._process, *self._process.children(recursive=True)]
            self._process.terminate()
            for straggler in psutil.wait_procs(family, timeout=5)[1]:
                with suppress(psutil.NoSuchProcess):
                    straggler.kill()
            self._process.wait()
        self._folder.cleanup()
