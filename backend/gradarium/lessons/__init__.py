"""Lessons are data: `builtin/` holds ours, and a teacher's folder is read the same way."""
