"""python -m tests.installed PATH/TO/pactui: try an installed copy from an empty folder."""

import json
import subprocess
import sys
import tempfile

from pactui.course.catalogue import Course
from tests.terminal import Pty

with tempfile.TemporaryDirectory() as folder, Pty([sys.argv[1]], folder, cwd=folder) as pty:
    pty.wait_for("Buy some guavas")
    pty.send("dre")
    pty.wait_for("4,000 trials")
    listing = subprocess.check_output([sys.argv[1], "list", "--format", "json"], cwd=folder)
    assert [lesson["id"] for lesson in json.loads(listing)] == Course().ids
print("The installed copy runs, with all its lessons.")
