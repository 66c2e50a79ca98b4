"""Grids of the loss, for drawing it as a landscape."""
