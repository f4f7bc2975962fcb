"""Compiles the search kernel, as docs/installing.md describes.

With PATIENCE_WIDGET_PURE=1 nothing is compiled, and the wheel suits every platform.
"""

from setuptools import setup

from build_backend.commands import setup_arguments

setup(**setup_arguments())
