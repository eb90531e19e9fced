"""A run: a recipe goes in, and history and frames come out."""
