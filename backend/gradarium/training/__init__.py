"""A run: a recipe goes in, and history, frames and exports come out."""
