"""Runs every benchmark, or those named: `python -m benchmarks scoring`."""

import compileall
import importlib
import pkgutil
import sys
from pathlib import Path

import benchmarks
import psioncrib

HELPERS = {"__main__", "measure"}

if __name__ == "__main__":
    found = [module.name for module in pkgutil.iter_modules(benchmarks.__path__)]
    # As an install does, and whatever PYTHONDONTWRITEBYTECODE says.
    compileall.compile_dir(Path(psioncrib.__file__).parent, quiet=1)
    missed = 0
    for name in sys.argv[1:] or [name for name in found if name not in HELPERS]:
        print(f"{name}:", flush=True)
        for figure in importlib.import_module(f"benchmarks.{name}").figures():
            print(f"  {figure}", flush=True)
            missed += not figure.met
    sys.exit(bool(missed))
