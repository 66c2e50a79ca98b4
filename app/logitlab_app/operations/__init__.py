"""Everything the API does, as plain functions from a request model to a reply model.

`table.py` lists them, and `answering.py` calls one for a request that arrives as bytes.
"""
