"""The hooks that pip calls."""

from setuptools.build_meta import *  # noqa: F403
