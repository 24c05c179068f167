"""A terminal tutor for learning theory."""

__version__ = "0.1.0"
