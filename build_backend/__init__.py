"""Builds the package with setuptools, and compiles its search kernel with or without a compiler."""
