"""Compiles the search kernel where there is a C compiler. Without one it runs interpreted."""

import os

from Cython.Build import cythonize
from setuptools import Extension, setup

KERNEL = [
    Extension(
        f"patience_widget.solver.kernel.{name}",
        [f"patience_widget/solver/kernel/{name}.py"],
        extra_compile_args=[] if os.name == "nt" else ["-O2", "-g0"],
    )
    for name in ("search", "ladder", "piles", "general")
]
DIRECTIVES = {
    "language_level": 3,
    # The C types are in the .pxd files, and those of locals are inferred from them.
    "annotation_typing": False,
    "infer_types": True,
    "boundscheck": False,
    "wraparound": False,
    "initializedcheck": False,
    "cdivision": True,
}

extensions = cythonize(KERNEL, build_dir="build", compiler_directives=DIRECTIVES)
for extension in extensions:
    extension.optional = True  # cythonize drops this flag
setup(ext_modules=extensions)
