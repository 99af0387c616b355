"""Starts the command line."""

import gc
import signal


def start() -> None:
    # While modules load there is nothing to clean up, and Python's handler would print a
    # traceback. `cli` gives Ctrl-C back to Python for as long as a command runs.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    gc.set_threshold(50_000)  # Collect less often: we make many small objects and few cycles.
    gc.disable()  # `cli` enables it again when the command has been imported.
    from psioncrib.cli import main

    main(prog_name="psioncrib")


if __name__ == "__main__":
    start()
