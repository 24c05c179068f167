"""Run the tests, setting them up first if need be. Arguments are passed on to pytest."""

import os
import sys

from environment import ROOT, prepare, run_module

prepare("test")
os.chdir(ROOT)
run_module("pytest", "--numprocesses=auto", "--maxprocesses=4", *sys.argv[1:])
