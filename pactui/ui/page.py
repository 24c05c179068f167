"""What all screens share."""

from textual.screen import Screen

from pactui.ui.panel import Panel


class Page(Screen[None], inherit_bindings=False):
    AUTO_FOCUS = ""

    def press(self, key: str, character: str | None) -> None:
        """The app hands over each key in turn; no widget takes focus."""
        raise NotImplementedError

    def paste(self, text: str) -> None:
        pass

    def redraw(self) -> None:
        for panel in self.walk_children(Panel):
            panel.update()

    def command(self, name: str) -> None:
        """Ask the app for "map", "help", "glossary", "back" or "quit"."""
        self.app.command(name)  # type: ignore[attr-defined]

    def leave(self) -> None:
        self.command("back")
