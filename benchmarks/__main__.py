"""Runs every benchmark, or those named: `python -m benchmarks scoring`."""

import importlib
import pkgutil
import sys

import benchmarks

HELPERS = {"__main__", "measure"}

if __name__ == "__main__":
    found = [module.name for module in pkgutil.iter_modules(benchmarks.__path__)]
    missed = 0
    for name in sys.argv[1:] or [name for name in found if name not in HELPERS]:
        print(f"{name}:", flush=True)
        for figure in importlib.import_module(f"benchmarks.{name}").figures():
            print(f"  {figure}", flush=True)
            missed += not figure.met
    sys.exit(bool(missed))
