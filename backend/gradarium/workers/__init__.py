"""Sharing worker processes among runs.

The server owns each run: its recipe, history and checkpoints. A worker only keeps a trainer
warm, and any worker can rebuild it by replaying from a checkpoint. Only `worker.py` runs in the
worker's process, and only it needs torch.
"""
