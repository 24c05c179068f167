"""Time to the first frame, beside an empty Textual app."""

import statistics
import sys
import tempfile
import time

from tests.terminal import PACTUI, Pty

EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self):
        yield Static("ready")
Empty().run()
"""
RUNS = 15


def time_until(command, home, wanted, keys=""):
    """Raw bytes are searched, since emulating the screen would take longer than the app does."""
    with Pty(command, home) as pty:
        output = b""
        while not all(text.encode() in output for text in wanted):
            data = pty.receive(10)
            assert data, f"{wanted} never came"
            if not output and keys:  # the terminal is in raw mode from the first output
                pty.send(keys)
            output += data
        return time.perf_counter() - pty.started


def prepared(keys, wanted):
    home = tempfile.mkdtemp()
    with Pty(PACTUI, home) as pty:
        pty.wait_for("Buy some")
        pty.send(keys)
        pty.wait_for(wanted)
    return home


def report():
    played = prepared(":draw 500\rr", "Tightest fit")
    question = prepared(":open four-strips boxes\r", "Your own theorem")
    cases = {
        "empty Textual app": lambda h: time_until([sys.executable, "-c", EMPTY_APP], h, ["ready"]),
        "first run": lambda h: time_until(PACTUI, h, ["Buy some", "yellow 1", "quit"]),
        "first run, d at once": lambda h: time_until(PACTUI, h, ["10 drawn"], "d"),
        "resume, 500 examples": lambda _: time_until(PACTUI, played, ["500 drawn", "quit"]),
        "resume, a question": lambda _: time_until(PACTUI, question, ["Your own", "quit"]),
        "open conjunctions": lambda h: time_until(
            [*PACTUI, "open", "conjunctions"], h, ["heads", "quit"]
        ),
        "open shattering": lambda h: time_until(
            [*PACTUI, "open", "shattering"], h, ["2 points", "quit"]
        ),
    }
    times = {name: [] for name in cases}
    for _ in range(RUNS):  # interleaved, so that a busy machine slows them all alike
        for name, case in cases.items():
            with tempfile.TemporaryDirectory() as home:
                times[name].append(case(home))
    empty = statistics.median(times["empty Textual app"])
    for name, seconds in times.items():
        median = statistics.median(seconds)
        print(f"{name:<28}{1000 * median:7.0f} ms{median / empty:7.2f}×")
