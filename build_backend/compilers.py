"""Chooses between the machine's own C compiler and Zig's, which pip can fetch, and runs Zig's."""

from __future__ import annotations

import os
import platform
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

from setuptools import Distribution, Extension
from setuptools.errors import BaseError, CCompilerError

# Older releases serve older Macs. Zig is young, so a newer one is allowed once it has been tried.
ZIG_REQUIREMENT = "ziglang>=0.14.1,<0.18"
BUILD_ERRORS = (BaseError, CCompilerError, OSError)
IS_FREE_THREADED = bool(sysconfig.get_config_var("Py_GIL_DISABLED"))

_IS_64_BIT = sys.maxsize > 2**32
_HEADERS = Path(sysconfig.get_path("include"))
_PROBE = "#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return PyLong_FromLong(0); }\n"


def is_pure() -> bool:
    return os.environ.get("PATIENCE_WIDGET_PURE", "") not in ("", "0")


def has_headers() -> bool:
    return (_HEADERS / "Python.h").is_file()


def has_own_compiler() -> bool:
    """Whether setuptools can compile and link an extension here."""
    if sys.platform == "darwin" and "CC" not in os.environ:
        # Without Apple's tools, `cc` is a stub that opens a window and offers to install them.
        if subprocess.run(["/usr/bin/xcode-select", "-p"], capture_output=True).returncode:
            return False
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        source = Path(folder, "probe.c")
        source.write_text(_PROBE, encoding="ascii")
        project = Distribution({"ext_modules": [Extension("probe", [str(source)])]})
        build = project.get_command_obj("build_ext")
        build.build_temp = build.build_lib = folder
        try:
            project.run_command("build_ext")
        except BUILD_ERRORS:
            return False
    return True


def needs_zig() -> bool:
    """To ask for Zig where it has no wheel would stop the whole install."""
    return not is_pure() and has_headers() and bool(zig_target()) and not has_own_compiler()


def zig_target() -> str | None:
    """Zig's name for the platform of this Python. A named target uses no special CPU feature."""
    if sys.platform == "win32":
        chips = {"win-amd64": "x86_64", "win-arm64": "aarch64", "win32": "x86"}
        chip = chips.get(sysconfig.get_platform())
        return chip and f"{chip}-windows-gnu"
    machine = platform.machine().replace("arm64", "aarch64")
    if machine not in ("x86_64", "aarch64") or not _IS_64_BIT:
        return None
    if sys.platform == "darwin":
        return f"{machine}-macos.12.0" if int(platform.release().split(".")[0]) >= 21 else None
    if sys.platform == "linux":
        is_glibc = platform.libc_ver()[0] == "glibc"
        return f"{machine}-linux-{'gnu.2.17' if is_glibc else 'musl'}"
    return None


def compile_with_zig(extension: Extension, binary: Path, cache: str) -> None:
    """Zig brings its own C library and linker, so it needs only Python's headers."""
    macros = dict(extension.define_macros)
    command = [sys.executable, "-m", "ziglang", "cc", "-target", str(zig_target()), "-shared"]
    command += ["-O2", "-s", "-w", "-fwrapv", "-DNDEBUG", "-o", str(binary)]
    command += map(str, extension.sources)
    command += [f"-D{name}={value}" for name, value in macros.items()]
    command += [f"-I{_HEADERS}", f"-I{sysconfig.get_path('platinclude')}"]
    if sys.platform == "win32":
        version = f"3{sys.version_info.minor}{'t' * IS_FREE_THREADED}"
        library = f"python{3 if 'Py_LIMITED_API' in macros else version}.lib"
        command += [str(Path(sys.base_prefix, "libs", library))]
        # Python's headers leave these to Microsoft's compiler and to setuptools.
        command += ["-DMS_WIN64"] * _IS_64_BIT + ["-DPy_GIL_DISABLED=1"] * IS_FREE_THREADED
        # Otherwise an import library would lie beside the module, and be installed with it.
        command += [f"-Wl,--out-implib,{Path(cache, binary.stem)}.lib"]
    elif sys.platform == "darwin":
        command += ["-undefined", "dynamic_lookup"]
    else:
        # Debian keeps the real pyconfig.h in a folder for each kind of machine, under this one.
        command += ["-fPIC", "-idirafter", str(_HEADERS.parent)]
    binary.parent.mkdir(parents=True, exist_ok=True)
    caches = {"ZIG_GLOBAL_CACHE_DIR": cache, "ZIG_LOCAL_CACHE_DIR": cache}
    if status := subprocess.run(command, env=os.environ | caches).returncode:
        raise CCompilerError(f"Zig's compiler stopped with status {status}")
