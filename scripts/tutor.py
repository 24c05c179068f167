"""Run pactui from this checkout, setting it up first if need be. Arguments are passed on."""

import sys

from environment import prepare, run_module

prepare()
run_module("pactui", *sys.argv[1:])
