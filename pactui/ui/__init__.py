"""The full-screen front end, on Textual. It draws pictures and turns keys into moves."""
