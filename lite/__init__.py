"""Builds the static site: `python -m lite.build`. docs/site.md describes it."""
