"""Predicting a text's next letter from the one before it. All costs are in bits."""
