"""A fitted model: its answers, its file and its script."""
