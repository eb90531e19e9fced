"""Gradarium: a visual playground for training small neural networks."""
