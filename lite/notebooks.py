"""The notebooks, in JupyterLite."""

from __future__ import annotations

import json
import shutil
import sys
import sysconfig
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from . import runtime
from .steps import ROOT, digest, run

FOLDER = "notebooks"
_KERNEL = "@jupyterlite/pyodide-kernel-extension"
# PyPI has no WebAssembly builds of these. A cell that uses one has a tag such as needs-pandas.
_MISSING = ("pandas", "matplotlib")


def add_notebooks(site: Path, wheels: Mapping[str, Path], lessons: Mapping[str, Path]) -> None:
    with tempfile.TemporaryDirectory() as temporary:
        work = Path(temporary)
        (work / "files").mkdir()
        for file in ROOT.glob("notebooks/*.ipynb"):
            _write(work / "files" / file.name, _adapted(json.loads(file.read_bytes())))
        for file in lessons.values():
            shutil.copyfile(file, work / "files" / file.name)
        _write(work / "jupyter-lite.json", _page_settings(site, wheels))
        _write(work / "jupyter_lite_config.json", _build_settings(site, wheels))
        run("Building JupyterLite", sys.executable, "-m", "jupyterlite_core", "build", cwd=work)


def _build_settings(site: Path, wheels: Mapping[str, Path]) -> dict[str, Any]:
    kernel = Path(sysconfig.get_path("data"), "share", "jupyter", "labextensions", _KERNEL)
    extensions = [kernel, wheels["anywidget"], wheels["jupyterlab-widgets"]]
    settings = {
        "output_dir": str(site / FOLDER),
        "apps": ["lab", "notebooks"],  # on a phone, the lab's list of files leaves no room
        # The widgets' pages must match their Python, whatever is installed on this computer.
        "ignore_sys_prefix": True,
        "federated_extensions": list(map(str, extensions)),
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
    }
    return {"LiteBuildConfig": settings}


def _page_settings(site: Path, wheels: Mapping[str, Path]) -> dict[str, Any]:
    lock = f"{runtime.FOLDER}/{runtime.LOCK}"
    kernel = {
        "pyodideUrl": f"./../{runtime.FOLDER}/pyodide.mjs",
        "disablePyPIFallback": True,
        "loadPyodideOptions": {
            "packages": list(wheels),
            # filelock would print this under the first board, and one kernel needs no more.
            "env": {"PYTHONWARNINGS": "ignore:only soft file lock"},
            "lockFileURL": f"../{lock}?{digest(site / lock)}",
        },
    }
    settings = {
        "appName": "Patience",
        "exposeAppInBrowser": True,
        "litePluginSettings": {f"{_KERNEL}:kernel": kernel},
    }
    return {"jupyter-lite-schema-version": 0, "jupyter-config-data": settings}


def _adapted(notebook: dict[str, Any]) -> dict[str, Any]:
    """Names this kernel, and turns each cell that cannot run here into a note that says why."""
    notebook["metadata"]["kernelspec"] |= {"name": "python", "display_name": "Python (Pyodide)"}
    for cell in notebook["cells"]:
        tags = cell["metadata"].get("tags", ())
        if missing := " and ".join(name for name in _MISSING if f"needs-{name}" in tags):
            note = f"*This cell is left out, as this site does not have {missing}.*"
            code = "".join(cell["source"])
            cell |= {"cell_type": "markdown", "source": f"{note}\n\n```python\n{code}\n```"}
            del cell["outputs"], cell["execution_count"]
    return notebook


def _write(file: Path, data: object) -> None:
    file.write_text(json.dumps(data, indent=1), encoding="utf-8")
