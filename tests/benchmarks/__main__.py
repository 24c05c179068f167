"""python -m tests.benchmarks [startup] [keys] [curves]"""

import compileall
import sys
from pathlib import Path

import pactui
from tests.benchmarks import curves, keys, startup

PARTS = {"startup": startup, "keys": keys, "curves": curves}

compileall.compile_dir(Path(pactui.__file__).parent, quiet=1)  # as an installed copy is
for name in sys.argv[1:] or PARTS:
    print(f"\n# {name}")
    PARTS[name].report()
