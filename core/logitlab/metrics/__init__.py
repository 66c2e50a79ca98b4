"""Scores and curves of any classifier, from its logits and the labels."""
