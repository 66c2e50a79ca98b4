"""Entropy, divergences and codes."""
