"""Compiles the search kernel where there is a C compiler. Without one it runs interpreted.

With PATIENCE_WIDGET_PURE=1 nothing is compiled, and the wheel suits every platform.
"""

import os

from setuptools import Extension, setup

from build_backend.kernel import DIRECTIVES, MODULES


def compiled_kernel() -> list[Extension]:
    from Cython.Build import cythonize

    sources = [
        Extension(
            f"patience_widget.solver.kernel.{name}",
            [f"patience_widget/solver/kernel/{name}.py"],
            extra_compile_args=[] if os.name == "nt" else ["-O2", "-g0"],
        )
        for name in MODULES
    ]
    extensions = cythonize(sources, build_dir="build", compiler_directives=DIRECTIVES)
    for extension in extensions:
        extension.optional = True  # cythonize drops this flag
    return extensions


if os.environ.get("PATIENCE_WIDGET_PURE", "") in ("", "0"):
    setup(ext_modules=compiled_kernel())
else:
    setup()
