"""A player that is another program (an *engine*), asked for its moves in lines of JSON."""

import contextlib
import json
import os
import queue
import shlex
import signal
import subprocess
import sys
import tempfile
import threading

from psioncrib.cribbage.cards import Card, CardError, labels
from psioncrib.cribbage.protocol import (
    MAX_MESSAGE,
    Message,
    ProtocolError,
    read_card,
    read_cards,
    request_for,
)
from psioncrib.cribbage.view import View
from psioncrib.errors import PsioncribError, os_reason


class EngineError(PsioncribError):
    """An outside engine hung, died or played illegally."""


class OutsideEngine:
    """Runs `command` and asks it for moves. `timeout` is the seconds allowed for each answer."""

    def __init__(self, command: str, timeout: float) -> None:
        self._command = command
        self._timeout = timeout
        self._failure: EngineError | None = None
        self._stderr = tempfile.TemporaryFile()  # noqa: SIM115 - `close` closes it
        try:
            self._process = subprocess.Popen(
                command if sys.platform == "win32" else shlex.split(command) or [""],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._stderr,
                start_new_session=True,  # `close` can then stop whatever the engine starts.
            )
        except (OSError, ValueError) as error:
            reason = os_reason(error) if isinstance(error, OSError) else str(error).lower()
            raise self._error(f"is not a level, and cannot be run: {reason}") from error
        # The queue is bounded, so that an engine that never stops talking cannot fill the memory.
        self._lines: queue.Queue[bytes] = queue.Queue(maxsize=4)
        threading.Thread(target=self._listen, daemon=True).start()

    def throw(self, view: View) -> tuple[Card, Card]:
        first, second = self._move(view)
        if not {first, second} <= set(view.hand):
            raise self._error(f"threw {first} {second} illegally, from {labels(view.hand)}")
        return first, second

    def play(self, view: View) -> Card:
        (card,) = self._move(view)
        if card not in view.playable:
            raise self._error(f"played {card} illegally: it could play {labels(view.playable)}")
        return card

    def close(self) -> None:
        assert self._process.stdin
        with contextlib.suppress(OSError, subprocess.TimeoutExpired):
            self._process.stdin.close()
            self._process.wait(0.5)
        with contextlib.suppress(OSError):
            if sys.platform == "win32":
                self._process.kill()
            else:
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        self._stderr.close()

    def _move(self, view: View) -> tuple[Card, ...]:
        line = self._ask(request_for(view))
        try:
            reply = json.loads(line)
        except (ValueError, RecursionError):
            reply = None
        if not isinstance(reply, dict):
            raise self._error(f"answered with no JSON object: {_excerpt(line)}")
        try:
            if view.starter is None:
                return read_cards(reply, "discard", 2)
            return (read_card(reply, "card"),)
        except (ProtocolError, CardError) as error:
            raise self._error(f"answered {_excerpt(line)}, but {error}") from error

    def _ask(self, request: Message) -> bytes:
        if self._failure:  # Games that were already queued must not wait for a failed engine.
            raise self._failure
        assert self._process.stdin
        with contextlib.suppress(OSError):  # If the engine has died, its output ends too.
            self._process.stdin.write(json.dumps(request).encode() + b"\n")
            self._process.stdin.flush()
        try:
            line = self._lines.get(timeout=self._timeout)
        except queue.Empty:
            raise self._error(f"did not answer in {self._timeout:g} s (see --timeout)") from None
        if not line:
            raise self._error(self._exit_message())
        return line

    def _listen(self) -> None:
        assert self._process.stdout
        while line := self._process.stdout.readline(MAX_MESSAGE):
            self._lines.put(line)
        self._lines.put(b"")

    def _exit_message(self) -> str:
        try:
            ending = f"exited with status {self._process.wait(1)} before it answered"
        except subprocess.TimeoutExpired:
            ending = "closed its output before it answered"
        self._stderr.seek(max(self._stderr.seek(0, os.SEEK_END) - MAX_MESSAGE, 0))
        lines = self._stderr.read().strip().splitlines()
        return f"{ending}: {_excerpt(lines[-1])}" if lines else ending

    def _error(self, what: str) -> EngineError:
        self._failure = EngineError(f"engine '{self._command}' {what}")
        return self._failure


def _excerpt(line: bytes) -> str:
    return line.decode(errors="replace").strip()[:100]
