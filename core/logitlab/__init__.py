"""The mathematics. Arrays in, arrays and frozen dataclasses out; no HTTP and no files.

Notation: x is a logit, z a label in [0, 1], u an input, P the truth and Q the estimate.
"""
