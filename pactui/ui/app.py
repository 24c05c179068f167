"""The Textual app: its look, its screens, and the order in which keys are handled."""

import gc
from importlib import import_module

from textual import events
from textual.app import App

from pactui.study.session import Session
from pactui.ui.lesson_screen import LessonScreen
from pactui.ui.page import Page
from pactui.ui.palette import PAPER


def warm_up(session: Session) -> None:
    """Load what the first frame did without, so that no later key waits for it."""
    from pactui.theory.notation import formulas, grammar, numbers

    for module in (
        "numpy.random",
        "plotext",
        "pactui.ui.plots",
        "pactui.ui.boards.bits",
        "pactui.ui.boards.tiles",
    ):
        import_module(module)
    grammar.parser(numbers.GRAMMAR)
    grammar.parser(formulas.GRAMMAR)
    for lesson in session.course:
        for name in lesson.front.labs:
            lesson.lab_parts(name)
    gc.freeze()  # a full collection over the libraries' objects would stall a key for 30 ms


class Tutor(App[None], inherit_bindings=False):
    TITLE = "pactui"
    ENABLE_COMMAND_PALETTE = False  # it would save screenshots wherever the tutor runs
    ALLOW_SELECT = False
    CSS = f"""
    Screen {{ background: {PAPER}; overflow: hidden hidden; }}
    Panel {{ width: 1fr; height: 1fr; }}
    TitleBar {{ dock: top; height: 1; }}
    KeyBar {{ dock: bottom; height: 2; }}
    KeyBar.single {{ height: 1; }}
    MapScreen {{ layout: horizontal; }}
    LessonScreen {{ layout: grid; grid-size: 2; grid-columns: 48% 1fr; grid-rows: 1fr; }}
    LessonScreen.wide {{ grid-rows: 14 1fr; }}
    LessonScreen.wide.tall {{ grid-rows: 2fr 3fr; }}
    .wide .main {{ row-span: 2; }}
    .side {{ display: none; }}
    .wide .side {{ display: block; }}
    """

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.lesson_screen = LessonScreen(session)

    def get_default_screen(self) -> LessonScreen:
        return self.lesson_screen

    def on_ready(self) -> None:
        gc.freeze()
        gc.enable()
        self.set_timer(0.1, lambda: self.run_worker(lambda: warm_up(self.session), thread=True))

    async def on_event(self, event: events.Event) -> None:
        # Handled here and now, each key sees the screen that the key before it left.
        if isinstance(event, events.Key | events.Paste) and isinstance(self.screen, Page):
            if isinstance(event, events.Paste):
                self.screen.paste(event.text)
            elif event.key in ("ctrl+c", "ctrl+q"):
                self.exit()
            else:
                self.screen.press(event.key, event.character)
        else:
            await super().on_event(event)

    def command(self, name: str) -> None:
        from pactui.ui.help_screen import MAP_HELP, HelpScreen, lesson_help
        from pactui.ui.map_screen import MapScreen

        if name == "quit":
            self.exit()
        elif name == "back":
            self.pop_screen()
        elif name == "map":
            self.push_screen(MapScreen(self.session, self.lesson_screen.play))
        else:
            on_map = isinstance(self.screen, MapScreen)
            sections = MAP_HELP if on_map else lesson_help(self.session)
            self.push_screen(HelpScreen(self.session, sections, name.capitalize()))
