"""The lessons: one TOML file each, in this folder and in a lecturer's own.

docs/lessons.md describes the format. A site's engine loads only `format.py`, for the glossary.
"""
