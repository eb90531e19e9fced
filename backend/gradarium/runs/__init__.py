"""What people start and watch: runs, their changes and outcomes, studies and comparisons.

The server owns each run: its recipe, history and checkpoints. Nothing here needs torch.
"""
