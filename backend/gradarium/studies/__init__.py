"""Many models at once, and what their results say together."""
