"""Rows to learn from: made or loaded, split, and prepared for the network."""
