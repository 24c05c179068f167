"""The one screen that runs every lesson. It turns keys into moves, and shows the result."""

from functools import partial
from typing import Any

from textual import events
from textual.app import ComposeResult

from pactui.activities.graders import ChoiceGrader, NumberGrader
from pactui.activities.labs.base import Action
from pactui.activities.pictures import Line
from pactui.study.session import Session
from pactui.theory.experiments import Experiment
from pactui.ui.bars import MARKS, Command, KeyBar, TitleBar
from pactui.ui.boards.base import ARROWS, Board
from pactui.ui.page import Page
from pactui.ui.prompt import Prompt
from pactui.ui.reading import Reading
from pactui.ui.stage import Stage
from pactui.ui.trials import fill_in

WIDE = (116, 32)  # from here, text, board and plot stand together


class LessonScreen(Page):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.reading = Reading(session, self.play, self.start_answer)
        self.stage, self.side = (Stage(session, self.play, self.redraw_tool) for _ in range(2))
        self.stage.on_knob = self.side.on_knob = self.choose_knob
        self.stage.add_class("main")
        self.side.add_class("side")
        self.keys = KeyBar(self.commands)
        self.keys.typed = lambda width: self.prompt.line(width) if self.prompt else None
        self.prompt: Prompt | None = None
        self.knob = ""
        self.on_knobs = False  # Tab has given ↑ and ↓ to the knobs, away from the options
        self._watched: Experiment | None = None

    def compose(self) -> ComposeResult:
        self.fit(*self.app.size)
        yield TitleBar(self.heading)
        yield from (self.reading, self.stage, self.side, self.keys)

    def fit(self, width: int, height: int) -> None:
        self.set_class(width >= WIDE[0] and height >= WIDE[1], "wide")
        self.set_class(height > 44, "tall")
        self.fill_panes()

    def on_resize(self, event: events.Resize) -> None:
        self.fit(*event.size)
        self.redraw()

    def heading(self) -> list[Line]:
        session, steps = self.session, self.session.lesson.steps
        outcomes = [session.outcomes.get(step.task.id) for step in steps]
        dots = [
            (MARKS[outcome], "chosen" if index == session.index else outcome or "dim")
            for index, outcome in enumerate(outcomes)
        ]
        step = [(f"  step {session.index + 1}/{len(steps)}", "dim")]
        lessons = session.course.ids
        lesson = [(f" · lesson {lessons.index(session.lesson.id) + 1}/{len(lessons)}", "dim")]
        return [[(session.lesson.front.title, "strong")], dots + step + lesson, dots + step, step]

    # What is shown

    def fill_panes(self) -> None:
        """Decide what each pane shows, and start the experiment that is in view."""
        activity = self.session.activity
        lab, attempt, plots = activity.lab, activity.attempt, activity.plots()
        titles = {name: plot.title for name, plot in plots.items()}
        board = {"board": "Board"} if lab and lab.has_board else {}
        if self.has_class("wide") and board:
            self.stage.view, self.stage.tabs = "board", board
            self.side.view, self.side.tabs = attempt.plot if attempt.plot in plots else "", titles
        else:
            self.stage.tabs, self.side.view, self.side.tabs = board | titles, "", {}
            known = attempt.show in self.stage.tabs
            self.stage.view = attempt.show if known else next(iter(self.stage.tabs), "")
        running, self.stage.knobs, self.side.knobs = None, activity.task.knobs, []
        for pane in (self.stage, self.side):
            if lab and pane.view in plots and (experiment := plots[pane.view].experiment):
                running, self.stage.knobs = (experiment(), pane), []
                heeded = [name for name in lab.knobs if name not in plots[pane.view].ignores]
                pane.knobs = list(dict.fromkeys([*activity.task.knobs, *heeded]))
            pane.load()
        self._point_arrows()
        if running is None or running[0] is not self._watched:
            self.workers.cancel_group(self, "trials")
            self._watched = running[0] if running else None
            if running and not running[0].finished:
                work: Any = partial(fill_in, running[0], running[1].replot)
                self.run_worker(work, group="trials")

    def _point_arrows(self) -> None:
        knobs, free = self.knobs(), self.keys.selected is None and not self.tool()
        self.knob = self.knob if self.knob in knobs else next(iter(knobs), "")
        self.stage.active_knob = self.side.active_knob = self.knob if free else None
        self.reading.has_arrows = free and not self.on_knobs
        self.keys.corner = [(f"seed {self.session.seed}", "dim")]
        if knobs and free and not self.prompt:
            choosing = len(knobs) > 1 and (self.on_knobs or not self.choices())
            self.keys.corner = [("↑↓ ←→" if choosing else "←→", "key"), (" set", "plain")]

    def knobs(self) -> list[str]:
        return self.stage.knobs or self.side.knobs

    def tool(self) -> Board[Any] | None:
        """The board, if it has a tool in hand."""
        board = self.stage.board
        return board if board and board.tool else None

    def choices(self) -> int:
        activity = self.session.activity
        open_choice = isinstance(activity.grader, ChoiceGrader) and not activity.done
        return len(activity.attempt.order) if open_choice else 0

    def wants_number(self) -> bool:
        activity = self.session.activity
        return isinstance(activity.grader, NumberGrader) and not activity.done

    def redraw_tool(self) -> None:
        self._point_arrows()
        self.stage.update()
        self.keys.update()

    # What can be done

    def play(self, move: str) -> None:
        session = self.session
        before = (session.lesson.id, session.index)
        session.play(move)
        if (session.lesson.id, session.index) != before or move == "retry":
            self.reading.top = self.reading.option = 0
            self.prompt, self.knob, self.on_knobs, self.keys.selected = None, "", False, None
            self.put_down()
        else:
            board = self.tool()
            if (
                board
                and board.tool
                and move.split()[0] not in (board.tool.move, board.tool.undo, "draw", "hint")
            ):
                self.put_down()
            self.reading.follow_reply()
        self.fill_panes()
        self.redraw()

    def put_down(self) -> None:
        if self.stage.board:
            self.stage.board.tool = None

    def ask(self, label: str, verb: str = "", text: str = "") -> None:
        self.prompt, self.keys.selected = Prompt(label, verb, text), None
        self.keys.update()

    def start_answer(self, text: str = "") -> None:
        self.ask("Answer:", "answer", text)

    def choose_knob(self, name: str) -> None:
        self.knob, self.keys.selected = name, None
        self.put_down()
        self._point_arrows()
        self.redraw()

    def act(self, action: Action) -> None:
        board = self.tool()
        if action.move == "reveal" and board and board.tool and board.tool.tool == "sketch":
            board.key("enter")  # a guess in the making would otherwise be lost
        if action.tool is None:
            self.play(action.move)
        elif action.tool == "type":
            self.ask(f"{action.label.capitalize()}:", action.move)
        else:
            if self.stage.view != "board":
                self.play("show board")
            if self.stage.board:
                self.stage.board.begin(action)
            self.keys.selected = None
            self._point_arrows()
            self.redraw()

    def view_commands(self) -> list[Command]:
        plots, pane = self.session.activity.plots(), self.side if self.side.tabs else self.stage
        experiments = [name for name, plot in plots.items() if plot.experiment]
        cycle = [*experiments, *(["board"] if "board" in pane.tabs else [])]

        def showing(key: str, name: str) -> Command:
            return Command(key, pane.tabs[name].lower(), partial(self.play, f"show {name}"))

        commands = []
        if pane.view not in experiments or (len(cycle) == 1 and "board" in self.stage.tabs):
            commands += [Command("e", "experiment", partial(self.play, "experiment"))] * bool(
                experiments
            )
        elif len(cycle) > 1:
            commands.append(showing("e", cycle[(cycle.index(pane.view) + 1) % len(cycle)]))
        if "run" in plots and (pane.view != "run" or "board" in pane.tabs):
            commands.append(showing("v", "board" if pane.view == "run" else "run"))
        return commands

    def step_commands(self) -> list[list[Command]]:
        session, activity = self.session, self.session.activity
        attempt, task = activity.attempt, activity.goal or activity.grader

        def moving(
            key: str, label: str, move: str, offered: object, urged: bool = False
        ) -> list[Command]:
            return [Command(key, label, partial(self.play, move), urged)] if offered else []

        def opening(key: str, label: str, action: str) -> Command:
            return Command(key, label, partial(self.command, action))

        lab = [Command(a.key, a.label, partial(self.act, a)) for a in activity.actions()]
        if self.wants_number():
            lab.insert(0, Command("Enter", "answer", self.start_answer))
        stuck = not activity.done and (attempt.hints or attempt.mistakes)
        course = [
            *moving("h", "hint", "hint", activity.task.hints and not activity.done),
            *moving("w", "solution", "solution", stuck),
            *moving("t", "try again", "retry", task and activity.done),
            *moving("n", "next", "next", session.neighbour(1), activity.done),
            *moving("b", "back", "back", session.neighbour(-1)),
            opening("m", "map", "map"),
            Command(":", "type", partial(self.ask, ":")),
            opening("?", "help", "help"),
            opening("q", "quit", "quit"),
        ]
        return [lab + self.view_commands(), course]

    def commands(self) -> list[list[Command]]:
        """What the foot of the screen offers."""

        def pressing(key: str, caption: str, label: str) -> Command:
            return Command(caption, label, partial(self.press, key, None) if key else None)

        if self.prompt:
            example = [Command("", "1/3, 5%, 2^10 and 40 ln 80 all work", None)]
            enter, leave = pressing("enter", "Enter", "send"), pressing("escape", "Esc", "cancel")
            return [[enter, leave, *(example if self.prompt.verb == "answer" else [])]]
        lab, course = self.step_commands()
        if board := self.tool():
            lab = [*(pressing(*hint) for hint in board.hints()), pressing("escape", "Esc", "leave")]
        return [lab, course]

    # Keys

    def paste(self, text: str) -> None:
        if self.wants_number() and not self.prompt:
            self.start_answer()
        if self.prompt:
            self.prompt.insert(text)
            self.keys.update()

    def press(self, key: str, character: str | None) -> None:
        if self.prompt:
            self._type(self.prompt, key, character)
        elif (board := self.tool()) and board.key(key):
            self.redraw_tool()
        elif key in ("pageup", "pagedown"):
            self.reading.turn(1 if key == "pagedown" else -1)
        elif key in ("tab", "shift+tab", "escape", "enter", *ARROWS):
            self._navigate(key)
            self._point_arrows()
            self.redraw()
        elif character and character.isprintable() and character != " ":
            self._letter(character)

    def _type(self, prompt: Prompt, key: str, character: str | None) -> None:
        if key == "escape" or (key == "enter" and not prompt.text.strip()):
            self.prompt = None
        elif key == "enter":
            self.prompt, text = None, prompt.text.strip()
            if not prompt.verb and text.lower() in ("help", "map", "quit", "glossary"):
                self.command(text.lower())
            else:
                self.put_down()
                self.play(f"{prompt.verb} {text}".strip())
                if (
                    prompt.verb != ""
                    and self.session.reply
                    and self.session.reply.kind == "unreadable"
                ):
                    self.prompt = prompt  # to be mended, not typed again
        else:
            prompt.key(key, character)
        self.keys.update()

    def _letter(self, character: str) -> None:
        commands = {c.key: c.run for group in self.step_commands() for c in group}
        board, lab = self.tool(), self.session.activity.lab
        if board and board.tool and character.isdigit():
            self.ask(f"{board.tool.move.capitalize()}:", board.tool.move, character)
        elif run := commands.get(character.lower()):
            run()
        elif self.choices() and character.isdigit():
            self.play(f"answer {character}")
        elif self.wants_number():
            self.start_answer(character)
        elif lab and character in "ar" and {"a": "again", "r": "reveal"}[character] in lab.verbs():
            self.play({"a": "again", "r": "reveal"}[character])

    def _navigate(self, key: str) -> None:
        keys, knobs, activity = self.keys, self.knobs(), self.session.activity
        step = 1 if key in ("right", "down", "tab") else -1
        if key == "escape":
            if not self.tool() and keys.selected is None and "board" in self.stage.tabs:
                self.play("show board")
            self.put_down()
            keys.selected, self.on_knobs = None, False
        elif (
            key == "tab"
            and keys.selected is None
            and self.choices()
            and knobs
            and not self.on_knobs
        ):
            self.on_knobs = True
        elif key in ("tab", "shift+tab"):
            self.put_down()
            keys.selected, self.on_knobs = 0 if keys.selected is None else None, False
        elif keys.selected is not None:
            commands = keys.commands()
            if key != "enter":
                keys.selected = (keys.selected + step) % len(commands)
            elif run := commands[keys.selected % len(commands)].run:
                run()
        elif key == "enter" and self.choices():
            self.play(f"answer {self.reading.option + 1}")
        elif key == "enter" and self.wants_number():
            self.start_answer()
        elif key == "enter" and activity.done:
            self.play("next")
        elif key in ("up", "down") and self.choices() and not self.on_knobs:
            self.reading.option = (self.reading.option + step) % self.choices()
        elif key in ("up", "down") and knobs:
            self.knob = knobs[(knobs.index(self.knob) + step) % len(knobs)]
        elif key in ("left", "right") and knobs:
            self.stage.turn(self.knob, step)
        else:
            keys.selected = 0
