"""Logits and labels as an engineer has them: columns, lists, or printed arrays and tensors.

`printouts.py` parses what has brackets, `columns.py` reads what has none, and `reading.py`
decides which array is which. `distributions.py` adds the names and fractions that a distribution
may have. Nothing that is pasted is ever run.
"""
