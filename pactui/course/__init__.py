"""Lesson files: finding, reading and checking them."""
