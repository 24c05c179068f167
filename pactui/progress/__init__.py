"""Saved work, in SQLite."""
