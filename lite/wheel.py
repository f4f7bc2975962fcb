"""The package as a wheel for Pyodide, with its search kernel compiled to WebAssembly."""

from __future__ import annotations

import shutil
import sys
import sysconfig
import zipfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib.metadata import version
from pathlib import Path

import patience_widget
from build_backend.kernel import DIRECTIVES, MODULES, PACKAGE, STABLE_ABI_MACROS

from .steps import HERE, ROOT, BuildError, cached, digest, run

_PACKAGE = ROOT / "patience_widget"
_KERNEL = ROOT.joinpath(*PACKAGE.split("."))
_NOT_SHIPPED = (".pyc", ".so", ".pyd", ".c", ".pxd")
_PYCONFIG = HERE / "include" / "pyconfig.h"
_ZIG = (sys.executable, "-m", "ziglang")
# On the stable ABI, the headers of any Python from 3.11 suit Pyodide's. The kernel calls nothing
# in the C library that differs between WASI and Emscripten.
_COMPILE = (
    *("cc", "-target", "wasm32-wasi", "-c", "-O2", "-g0", "-fPIC", "-fvisibility=default"),
    "-mcpu=mvp+mutable_globals+sign_ext+bulk_memory+nontrapping_fptoint",
    "-DNDEBUG",
    *(f"-D{name}={value}" for name, value in STABLE_ABI_MACROS.items()),
)
_LINK = ("wasm-ld", "-shared", "--experimental-pic", "--unresolved-symbols=import-dynamic", "-s")


def build_wheel(folder: Path, platform: str) -> Path:
    sources = sorted([*_KERNEL.glob("*.py"), *_KERNEL.glob("*.pxd")])
    recipe = repr([MODULES, DIRECTIVES, _COMPILE, _LINK, version("Cython"), version("ziglang")])
    kernel = cached("kernel", digest(recipe, _PYCONFIG, *sources), _compile_kernel)
    files = {
        file.relative_to(ROOT).as_posix(): file
        for file in sorted(_PACKAGE.rglob("[!.]*.*"))
        if file.is_file() and file.suffix not in _NOT_SHIPPED
    }
    for name in MODULES:
        files[f"{_KERNEL.relative_to(ROOT).as_posix()}/{name}.abi3.so"] = kernel / f"{name}.so"

    release, tag = patience_widget.__version__, f"cp311-abi3-{platform}"
    # The build number changes with the contents, so no browser uses a copy of an older build.
    path = folder / f"patience_widget-{release}-0{digest(*files, *files.values())}-{tag}.whl"
    about = {
        "METADATA": f"Metadata-Version: 2.1\nName: patience-widget\nVersion: {release}\n",
        "WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: {tag}\n",
        "RECORD": "".join(f"{name},,\n" for name in files),
        "LICENSE": (ROOT / "LICENSE").read_text(encoding="utf-8"),
    }
    contents = {name: file.read_bytes() for name, file in files.items()}
    for name, text in about.items():
        contents[f"patience_widget-{release}.dist-info/{name}"] = text.encode()
    with zipfile.ZipFile(path, "w") as wheel:
        for name, data in contents.items():  # with no dates, so that one name means one checksum
            wheel.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return path


def _compile_kernel(folder: Path) -> None:
    headers = Path(sysconfig.get_path("include"))
    if not (headers / "Python.h").exists():
        raise BuildError(
            "This Python came without its header files. On Debian or Ubuntu, install python3-dev. "
            "On Fedora, install python3-devel."
        )
    print("Compiling the search kernel to WebAssembly. This takes a minute, once.", flush=True)
    shutil.copytree(headers, folder / "include", copy_function=shutil.copyfile)
    shutil.copyfile(_PYCONFIG, folder / "include" / _PYCONFIG.name)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(partial(_compile_module, folder), MODULES))


def _compile_module(folder: Path, name: str) -> None:
    doing = f"Compiling {name}.py"
    directives = ",".join(f"{key}={value}" for key, value in DIRECTIVES.items())
    source = (_KERNEL / f"{name}.py").relative_to(ROOT)
    cython = (sys.executable, "-m", "cython", "-X", directives)
    run(doing, *cython, source, "-o", folder / f"{name}.c", cwd=ROOT)
    run(doing, *_ZIG, *_COMPILE, "-Iinclude", f"{name}.c", "-o", f"{name}.o", cwd=folder)
    entry = f"--export=PyInit_{name}"
    run(doing, *_ZIG, *_LINK, entry, f"{name}.o", "-o", f"{name}.so", cwd=folder)
