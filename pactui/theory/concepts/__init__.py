"""Concept classes, one file for each family. `table` lists them."""
