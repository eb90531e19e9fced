"""Whose turn it is on which worker, and the processes that do the work. Nothing here needs torch.

A worker only keeps a trainer warm, and any worker can rebuild it by replaying from a checkpoint.
"""
