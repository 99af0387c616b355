"""A full-screen session: pictures out, keys in, and the terminal put back however it ends.

A *display* is a way of drawing the handheld's screen (the LCD): kitty or sixel graphics, block
characters, or text. The *port* is the operating system's keyboard, window size and signals.
"""

import signal
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import NamedTuple

from psioncrib.displays.monitor import Hints, InputEvent, Leave, Redraw, Showable
from psioncrib.displays.terminal.abilities import ASK_ATTRIBUTES, Abilities
from psioncrib.displays.terminal.environment import Environment
from psioncrib.displays.terminal.input import protocols
from psioncrib.displays.terminal.input.decoder import Decoder, Press, Reply, Token
from psioncrib.displays.terminal.input.port import Port, Signal
from psioncrib.displays.terminal.layout import Layout, NoDisplayError, WindowSize, choose
from psioncrib.displays.terminal.presenter import END_UPDATE, Presenter, show_notice
from psioncrib.keys import Key
from psioncrib.machines import Machine

# These turn on the alternate screen and SGR mouse reports, and turn off the cursor and wrapping.
# The mouse is not asked about first, because tmux has it but does not say so.
_ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1006h"
_LEAVE = "\x1b[?1006l\x1b[?1000l\x1b[0m\x1b[2J\x1b[?7h\x1b[?25h\x1b[?1049l"
# The first makes xterm send Esc for Alt, and the second restores the user's setting.
_ALT_ESCAPES = "\x1b[?1036s\x1b[?1036h", "\x1b[?1036l\x1b[?1036r"
# This ends a picture that a signal has cut short.
_END_STRING = "\x1b\\"

# Seconds to wait for the terminal's answers at the start. After a later answer, the display is
# chosen again.
_START_WAIT = 0.1
# On leaving, wait until this many seconds after asking, so that the shell does not get the answers.
_LEAVE_WAIT = 0.6


class TerminalUse(NamedTuple):
    """How a program wants the terminal to behave."""

    while_too_small: str = ""  # These words go under the notice that the window is too small.
    quit_key: Key | None = None  # This is the one key that works while the window is too small.
    releases: bool = False  # Whether to ask the terminal to report when keys come up.
    advice: str = ""  # The text display writes these words under the LCD.
    without_one: str = ""  # The error for a missing terminal ends with this advice.


@contextmanager
def open_terminal(
    environment: Environment,
    machine: Machine,
    display: str,
    use: TerminalUse,
    *,
    fall_back: bool = False,
    port: Port | None = None,
) -> Iterator["Terminal"]:
    """Take over the terminal. Raises `PsioncribError` if it is too small.

    With `fall_back`, which suits a saved setting, a display that cannot be shown becomes "auto".
    """
    with closing(port or _native_port(environment)) as port:
        terminal = Terminal(environment, port, machine, display, use)
        try:
            terminal.start(fall_back=fall_back)
            yield terminal
        finally:
            terminal.stop()


def _native_port(environment: Environment) -> Port:
    if sys.platform == "win32":
        from psioncrib.displays.terminal.input.windows import BlessedPort

        return BlessedPort()
    from psioncrib.displays.terminal.input.posix import PosixPort

    return PosixPort(environment.keyboard, environment.out)


class Terminal:
    """A terminal that has been taken over to show frames, and to read keys and clicks."""

    def __init__(
        self, environment: Environment, port: Port, machine: Machine, display: str, use: TerminalUse
    ) -> None:
        self._environment = environment
        self._clock = environment.clock
        self._port = port
        self._machine = machine
        self._use = use
        self._wanted = display
        self._abilities = Abilities.from_environment(environment.variables)
        self._decoder = Decoder()
        self._tokens: deque[InputEvent | Press] = deque()
        self._heard_at = self._asked_at = self._clock()
        self._entered = False
        self._alt_modes = _ALT_ESCAPES if self._abilities.known.eight_bit_alt else ("", "")
        self._layout: Layout | None = None
        self._problem = ""
        # What the window holds: a screen, a notice, or nothing that can be relied on.
        self._shown: Presenter | str | None = None
        self._undo = self._key_mode_off = ""

    @property
    def name(self) -> str:
        """The display in use, which is never "auto"."""
        if self._layout:
            return self._layout.display
        return "text" if self._wanted == "auto" else self._wanted

    @property
    def identity(self) -> str:
        return self._environment.identity

    @property
    def too_small(self) -> bool:
        """Whether the window shows a notice in place of the picture. Keys are then ignored."""
        return self._layout is None

    @property
    def tells_releases(self) -> bool:
        return self._abilities.kitty_keys or self._decoder.pairing.has_seen_release

    def post(self, event: InputEvent) -> None:
        self._tokens.append(event)

    def set_display(self, name: str) -> str | None:
        """Change display, or else change nothing and return a few words that say why."""
        if objection := self._objection(name):
            return objection
        self._wanted = name
        self._lay_out()
        return None

    def set_machine(self, machine: Machine) -> str | None:
        """Change the model of handheld. If the display no longer fits, use "auto" and say why."""
        self._machine = machine
        self._lay_out()
        return self._fall_back() if self.too_small else None

    def show(self, drawable: Showable, *, palette: str, hints: Hints = ()) -> None:
        """Write what has changed since the last call, which may be nothing."""
        if self._layout is None:
            self._show_notice()
            return
        if not isinstance(self._shown, Presenter) or self._shown.palette != palette:
            colours = self._environment.colours(self._abilities.known)
            out = self._environment.out
            self._shown = Presenter(
                out, self._layout, palette, colours, self._abilities, self._use.advice
            )
            self._replace_undo(self._shown.undo())
        self._shown.show(drawable, hints)

    def read(self, timeout: float | None = None) -> InputEvent | None:
        """Return the next event, or None after `timeout` seconds. A hang-up raises SystemExit."""
        deadline = None if timeout is None else self._clock() + timeout
        expired = False
        while True:
            while self._tokens:
                if event := self._event(self._tokens.popleft()):
                    return event
            if expired:
                return None
            self._listen(deadline)
            expired = deadline is not None and self._clock() >= deadline

    def start(self, *, fall_back: bool) -> None:
        """Take over the screen, ask what the terminal can do, and choose a display."""
        self._enter()
        self._write(self._abilities.queries(keyboard=self._use.releases))
        self._asked_at = self._clock()
        self._await_answers(self._asked_at + _START_WAIT)
        # Nothing is shown yet, so there is nothing to redraw or to click on.
        self._tokens = deque(token for token in self._tokens if isinstance(token, Key))
        if fall_back:
            self._fall_back()
        self._layout = self._choose(self._wanted)

    def stop(self) -> None:
        """Put the terminal back as it was."""
        # A second Ctrl-C must not cut this short.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            if self._entered:
                with suppress(OSError, SystemExit):
                    self._stop_releases()
                    self._await_answers(self._asked_at + _LEAVE_WAIT)
                self._leave()
        finally:
            signal.signal(signal.SIGINT, handler)

    def _enter(self) -> None:
        self._port.take_keyboard()
        was_entered, self._entered = self._entered, True
        self._write(_ENTER if was_entered else _ENTER + self._alt_modes[0])
        self._ask_for_releases()

    def _ask_for_releases(self) -> None:
        if self._use.releases and self._entered and not self._key_mode_off:
            windows = sys.platform == "win32" or self._abilities.known.name == "windows terminal"
            if self._abilities.kitty_keys or (windows and self._abilities.answered):
                on, self._key_mode_off = (
                    protocols.KITTY_MODE if self._abilities.kitty_keys else protocols.WIN32_MODE
                )
                self._write(on)

    def _stop_releases(self) -> None:
        """Turn off the keyboard protocol, and send a query whose answer shows that it is off.

        The last key's release may still be on its way, and the shell must not get it.
        """
        self._use = self._use._replace(releases=False)
        if codes := self._key_mode_off:
            self._key_mode_off, self._abilities.answered = "", False
            self._write(codes + ASK_ATTRIBUTES)
            self._asked_at = self._clock()

    def _leave(self) -> None:
        modes, self._key_mode_off = self._key_mode_off + self._alt_modes[1], ""
        self._tokens += self._decoder.pairing.release_all()
        try:
            with suppress(OSError):  # The terminal may be gone.
                self._write(_END_STRING + END_UPDATE + self._undo + modes + _LEAVE)
        finally:
            self._port.release_keyboard()
            self._entered, self._undo = False, ""

    def _await_answers(self, deadline: float) -> None:
        while not self._abilities.answered and self._clock() < deadline:
            self._listen(deadline)

    def _listen(self, deadline: float | None) -> None:
        """Wait once for the port, and queue what it brings."""
        timeout = self._decoder.timeout
        give_up_at = None if timeout is None else self._heard_at + timeout
        until = min((at for at in (deadline, give_up_at) if at is not None), default=None)
        heard = self._port.wait(None if until is None else max(until - self._clock(), 0))
        if isinstance(heard, Signal):
            self._on_signal(heard)
        elif heard:
            self._heard_at = self._clock()
            self._take(self._decoder.feed(heard))
        elif give_up_at is not None and self._clock() >= give_up_at:
            self._take(self._decoder.give_up())

    def _take(self, tokens: list[Token]) -> None:
        before = self._sizes()
        for token in tokens:
            if isinstance(token, Reply):
                self._abilities.learn(token.text)
            elif isinstance(token, Signal):
                self._on_signal(token)
            else:
                self._tokens.append(token)
        if self._abilities.answered and before != self._sizes():
            self._tokens.append(Redraw())
        self._ask_for_releases()

    def _sizes(self) -> tuple[object, ...]:
        return self._abilities.answered, self._abilities.cell_size, self._abilities.sixel_limit

    def _on_signal(self, heard: Signal) -> None:
        if heard is Signal.INTERRUPT:
            signal.raise_signal(signal.SIGINT)
            return
        if heard in (Signal.SUSPEND, Signal.STOPPING):
            self._leave()
            self._port.suspend(heard)
        if heard is not Signal.RESIZED:
            self._enter()
        self._write(self._abilities.queries_after_resize())
        self._tokens.appendleft(Redraw())

    def _event(self, token: InputEvent | Press) -> InputEvent | None:
        if isinstance(token, Redraw):
            self._shown = None
            self._lay_out()
            return token
        if self.too_small and not isinstance(token, Leave):
            if isinstance(token, Key) and Key(token.folded) == self._use.quit_key:
                raise SystemExit(0)
            return None
        if isinstance(token, Press):
            meant = self._shown.pressed(token) if isinstance(self._shown, Presenter) else None
            if isinstance(meant, Key):
                self._tokens.appendleft(meant.released())
            return meant
        return token

    def _window(self) -> WindowSize:
        window = self._port.window()
        return window._replace(
            cell_size=self._abilities.cell_size or window.cell_size,
            unicode=self._abilities.known.unicode and self._environment.utf8,
        )

    def _choose(self, display: str) -> Layout:
        return choose(display, self._machine, self._window(), self._abilities)

    def _lay_out(self) -> None:
        before = self._layout
        try:
            self._layout = self._choose(self._wanted)
        except NoDisplayError as error:
            self._layout, self._problem = None, str(error)
        if self._layout != before:
            self._shown = None

    def _objection(self, display: str) -> str | None:
        """Return a few words on why a display cannot be used here, or None if it can."""
        if display == "window":
            return "Start with --display window"
        if self._abilities.denies(display):
            return f"No {display} graphics here"
        try:
            self._choose(display)
        except NoDisplayError as error:
            return error.brief
        return None

    def _fall_back(self) -> str | None:
        if objection := self._objection(self._wanted):
            self._wanted = "auto"
            self._lay_out()
        return objection

    def _show_notice(self) -> None:
        if self._shown != self._problem:
            self._shown = self._problem
            self._replace_undo("")
            problem = f"{self._problem[0].upper()}{self._problem[1:]}."
            show_notice(self._environment.out, self._window(), [problem, self._use.while_too_small])

    def _replace_undo(self, codes: str) -> None:
        self._write(self._undo)
        self._undo = codes

    def _write(self, codes: str) -> None:
        self._environment.out.write(codes)
        self._environment.out.flush()
