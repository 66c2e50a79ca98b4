"""Runs, their steps, their code and their surfaces."""
