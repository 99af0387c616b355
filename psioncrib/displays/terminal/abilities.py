"""What a terminal can do: one table of what we know, and queries for the rest.

A *display* is a way of drawing the handheld's screen (the LCD): kitty or sixel graphics, block
characters, or text.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

Version = tuple[int, ...]
ALWAYS: Version = ()


class Known(NamedTuple):
    """What we know of one terminal. `name` is how its own name, reported or inherited, begins."""

    name: str
    # The first versions that draw sextant and octant block characters themselves, whatever the
    # font. None means never. No query can tell us this.
    sextants: Version | None = None
    octants: Version | None = None
    # `--display auto` does not use these graphics protocols, even if the terminal claims them.
    distrust: tuple[str, ...] = ()
    # This is the largest sixel picture, unless the terminal reports a limit itself.
    sixel_limit: tuple[int, int] | None = None
    # Whether part of a sixel picture can be redrawn, and has been seen to line up exactly.
    sixel_strips: bool = False
    truecolor: bool = True
    unicode: bool = True
    # This is False where the query for kitty graphics would be printed, or taken for a window
    # title.
    ask_kitty: bool = True
    # This is False where the query for clicks in pixels would be printed, or where clicks come in
    # points instead.
    ask_pixel_mouse: bool = True
    # Whether a sixel picture erases the column to its right, and fills out its last band of six
    # rows in black.
    sixel_spills: bool = False
    # Whether Alt sets a character's top bit, unless told to send Esc before it.
    eight_bit_alt: bool = False


KNOWN = (
    Known("kitty", sextants=(0, 19), octants=(0, 40)),
    Known("ghostty", sextants=ALWAYS, octants=(1, 2)),
    Known("foot", sextants=ALWAYS, octants=(1, 20)),
    Known("vte", sextants=(6000,), octants=(7800,)),
    # Alacritty reports only its library's version, which is 0.23 in Alacritty 0.13.2.
    Known("alacritty", sextants=(2300,)),
    # These three have sixel, and only part of kitty's protocol.
    Known("wezterm", sextants=(20210814,), octants=(20250301,), distrust=("kitty",)),
    Known("konsole", sextants=(22, 4), distrust=("kitty",), sixel_spills=True),
    Known("iterm", distrust=("kitty",), ask_pixel_mouse=False),
    Known("xterm", sixel_limit=(1000, 1000), sixel_strips=True, eight_bit_alt=True),
    # mlterm drops the background when bold and two RGB colours come in one sequence.
    Known("mlterm", truecolor=False),
    Known("vscode"),
    # Windows Terminal's default font has the sextants.
    Known("windows terminal", sextants=ALWAYS),
    Known("apple_terminal", truecolor=False, ask_kitty=False, ask_pixel_mouse=False),
    # A multiplexer claims sixel whether or not the terminal outside it has it.
    Known("tmux", distrust=("kitty", "sixel"), ask_kitty=False),
    Known("screen", distrust=("kitty", "sixel"), truecolor=False, ask_kitty=False),
    Known("zellij", distrust=("kitty", "sixel"), ask_kitty=False),
    # The Linux console's font lacks hollow suits and round or heavy corners.
    Known("linux", truecolor=False, unicode=False, ask_kitty=False),
)
UNKNOWN = Known("", truecolor=False)

_ASK_CELL_SIZE = "\x1b[16t"
_ASK_NAME = "\x1b[>0q"
_ASK_KITTY = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\"
_ASK_KITTY_KEYS = "\x1b[?u"
_ASK_SIXEL_LIMIT = "\x1b[?2;4;0S"
_ASK_PIXEL_MOUSE = "\x1b[?1016$p"
_ASK_VERSION = "\x1b[>c"
ASK_ATTRIBUTES = "\x1b[c"


@dataclass
class Abilities:
    """What this terminal can do, from the table and from its replies so far."""

    known: Known = UNKNOWN
    version: Version = ()
    # True once the last query, which every terminal answers, has its reply: no more will come.
    answered: bool = False
    claims: frozenset[str] = frozenset()  # The graphics protocols that it says it has
    cell_size: tuple[int, int] | None = None
    sixel_limit: tuple[int, int] | None = None
    kitty_keys: bool = False  # Whether it has kitty's keyboard protocol
    _claims_pixel_mouse: bool = False

    @classmethod
    def from_environment(cls, environ: Mapping[str, str]) -> "Abilities":
        return cls(*_look_up(_name_in(environ)))

    def queries(self, *, keyboard: bool = False) -> str:
        """Return the escape codes that ask the terminal what it can do."""
        kitty = _ASK_KITTY if self.known.ask_kitty else ""
        mouse = _ASK_PIXEL_MOUSE if self.known.ask_pixel_mouse else ""
        keys = _ASK_KITTY_KEYS if keyboard and self.known.ask_kitty else ""
        version = _ASK_VERSION if self.known.name == "alacritty" else ""
        sizes = _ASK_CELL_SIZE + _ASK_SIXEL_LIMIT
        return _ASK_NAME + version + kitty + keys + sizes + mouse + ASK_ATTRIBUTES

    def queries_after_resize(self) -> str:
        """Ask again for the cell size and the sixel limit, since a resize can change both."""
        cell = _ASK_CELL_SIZE if self.claims and self.cell_size else ""
        return cell + (_ASK_SIXEL_LIMIT if "sixel" in self.claims and self.sixel_limit else "")

    @property
    def pixel_mouse(self) -> bool:
        return self._claims_pixel_mouse and self.known.ask_pixel_mouse

    def learn(self, reply: str) -> None:
        """Record a reply. A terminal name in it replaces the one from the environment."""
        if match := re.match(r"P>\|([ -~]*)", reply):
            self.known, self.version = _look_up(match[1])
        elif match := re.fullmatch(r"\[>0;(\d{1,9});1c", reply):
            if self.known.name == "alacritty":
                self.version = (int(match[1]),)
        elif re.fullmatch(r"\[\?\d+u", reply):
            self.kitty_keys = True
        elif reply.startswith("_Gi=31;OK"):
            self.claims |= {"kitty"}
        elif match := re.fullmatch(r"\[6;([1-9]\d{0,2});([1-9]\d{0,2})t", reply):
            self.cell_size = int(match[2]), int(match[1])
        elif match := re.fullmatch(r"\[\?2;0;([1-9]\d{0,8});([1-9]\d{0,8})S", reply):
            self.sixel_limit = int(match[1]), int(match[2])
        elif re.fullmatch(r"\[\?1016;[12]\$y", reply):
            self._claims_pixel_mouse = True
        elif match := re.fullmatch(r"\[\?([\d;]*)c", reply):
            self.answered = True
            if "4" in match[1].split(";")[1:]:
                self.claims |= {"sixel"}

    def trusts(self, display: str) -> bool:
        """Whether the display is known to work here."""
        if display in ("kitty", "sixel"):
            return display in self.claims and display not in self.known.distrust
        since = {"sextants": self.known.sextants, "octants": self.known.octants}
        first = since.get(display, ALWAYS)
        return first is not None and self.version >= first

    def denies(self, display: str) -> bool:
        """Whether the terminal has answered without claiming this graphics protocol."""
        return display in ("kitty", "sixel") and self.answered and display not in self.claims


def _name_in(environ: Mapping[str, str]) -> str:
    """Return the terminal's name. A multiplexer wins, as it inherits the outer one's variables."""
    term = environ.get("TERM", "").removeprefix("xterm-")
    for variable, name in (("TMUX", "tmux"), ("STY", "screen"), ("ZELLIJ", "zellij")):
        if variable in environ:
            return name
    if term.startswith(("tmux", "screen")):
        return term.partition("-")[0]
    if "XTERM_VERSION" in environ and term in ("xterm", "256color", "vt340"):
        return environ["XTERM_VERSION"]
    if program := environ.get("TERM_PROGRAM"):
        return f"{program} {environ.get('TERM_PROGRAM_VERSION', '')}"
    # A bare "xterm" is what any terminal may call itself.
    if not term.startswith("xterm") and _look_up(term)[0] is not UNKNOWN:
        return term.partition("-")[0]
    if version := environ.get("VTE_VERSION"):
        return f"vte {version}"
    if version := environ.get("KONSOLE_VERSION"):
        return f"konsole {version[:2]}.{version[2:4]}"
    if "ALACRITTY_WINDOW_ID" in environ:
        return "alacritty"
    return "windows terminal" if "WT_SESSION" in environ else ""


def _look_up(name: str) -> tuple[Known, Version]:
    name = name.lower()
    if name.startswith("xterm.js"):
        name = "vscode"
    known = next((known for known in KNOWN if name.startswith(known.name)), UNKNOWN)
    number = re.search(r"[ (](\d{1,9}(?:\.\d{1,9})*)", name)
    return known, tuple(map(int, number[1].split("."))) if number else ()
