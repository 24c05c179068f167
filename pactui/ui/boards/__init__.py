"""Boards: each draws one kind of picture, and turns keys and the mouse into moves."""
