"""Every setting and message, with its default, range and meaning, declared once."""
