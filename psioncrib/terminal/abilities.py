"""What a terminal can do: one table of what we know, and queries for the rest."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

Version = tuple[int, ...]
ALWAYS: Version = ()


class Known(NamedTuple):
    """A terminal, by the start of the name that it reports or leaves in the environment."""

    name: str
    # The first version that draws these characters itself, whatever the font. No query tells.
    sextants: Version | None = None
    octants: Version | None = None
    # Protocols that it may claim, but that `auto` leaves alone.
    distrust: tuple[str, ...] = ()
    # The widest and tallest sixel picture, should it not say.
    sixel_limit: tuple[int, int] | None = None
    # Whether a strip of sixels has been seen to land exactly on an earlier picture.
    sixel_strips: bool = False
    truecolor: bool = True
    unicode: bool = True
    # False where the kitty query would be printed, or taken for a window title.
    ask_kitty: bool = True


KNOWN = (
    Known("kitty", sextants=(0, 19), octants=(0, 40)),
    Known("ghostty", sextants=ALWAYS, octants=(1, 2)),
    Known("foot", sextants=ALWAYS, octants=(1, 20)),
    Known("vte", sextants=(6000,), octants=(7800,)),
    Known("alacritty", sextants=(0, 13, 2)),
    # These three have sixel, and only part of kitty's protocol.
    Known("wezterm", sextants=(20210814,), octants=(20250301,), distrust=("kitty",)),
    Known("konsole", sextants=(22, 4), distrust=("kitty",)),
    Known("iterm", distrust=("kitty",)),
    Known("xterm", sixel_limit=(1000, 1000), sixel_strips=True),
    # It drops the background when bold and two RGB colours come in one sequence.
    Known("mlterm", truecolor=False),
    Known("vscode"),
    # Its default font has the sextants.
    Known("windows terminal", sextants=ALWAYS),
    Known("apple_terminal", truecolor=False, ask_kitty=False),
    # A multiplexer claims sixel whether or not the terminal outside it has it.
    Known("tmux", distrust=("kitty", "sixel"), ask_kitty=False),
    Known("screen", distrust=("kitty", "sixel"), truecolor=False, ask_kitty=False),
    Known("zellij", distrust=("kitty", "sixel"), ask_kitty=False),
    # The console's font lacks hollow suits and round or heavy corners.
    Known("linux", truecolor=False, unicode=False, ask_kitty=False),
)
UNKNOWN = Known("", truecolor=False)

ASK_CELL_SIZE = "\x1b[16t"
_ASK_NAME = "\x1b[>0q"
_ASK_KITTY = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\"
_ASK_SIXEL_LIMIT = "\x1b[?2;4;0S"
_ASK_PIXEL_MOUSE = "\x1b[?1016$p"
_ASK_ATTRIBUTES = "\x1b[c"


@dataclass
class Abilities:
    known: Known = UNKNOWN
    version: Version = ()
    # Every terminal answers the last query, so then there is no more to wait for.
    answered: bool = False
    claims: frozenset[str] = frozenset()
    cell_size: tuple[int, int] | None = None
    sixel_limit: tuple[int, int] | None = None
    pixel_mouse: bool = False

    @classmethod
    def from_environment(cls, environ: Mapping[str, str]) -> "Abilities":
        return cls(*_look_up(_name_in(environ)))

    def queries(self) -> str:
        kitty = _ASK_KITTY if self.known.ask_kitty else ""
        sizes = ASK_CELL_SIZE + _ASK_SIXEL_LIMIT
        return _ASK_NAME + kitty + sizes + _ASK_PIXEL_MOUSE + _ASK_ATTRIBUTES

    def learn(self, reply: str) -> None:
        """Take in a reply. Its own name beats the environment, which may be inherited."""
        if match := re.match(r"P>\|([ -~]*)", reply):
            self.known, self.version = _look_up(match[1])
        elif reply.startswith("_Gi=31;OK"):
            self.claims |= {"kitty"}
        elif match := re.fullmatch(r"\[6;([1-9]\d{0,2});([1-9]\d{0,2})t", reply):
            self.cell_size = int(match[2]), int(match[1])
        elif match := re.fullmatch(r"\[\?2;0;([1-9]\d{0,8});([1-9]\d{0,8})S", reply):
            self.sixel_limit = int(match[1]), int(match[2])
        elif re.fullmatch(r"\[\?1016;[12]\$y", reply):
            self.pixel_mouse = True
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
    """Innermost first: a multiplexer passes on the variables of the terminal outside it."""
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
    return "windows terminal" if "WT_SESSION" in environ else ""


def _look_up(name: str) -> tuple[Known, Version]:
    name = name.lower()
    if name.startswith("xterm.js"):
        name = "vscode"
    known = next((known for known in KNOWN if name.startswith(known.name)), UNKNOWN)
    number = re.search(r"[ (](\d{1,9}(?:\.\d{1,9})*)", name)
    return known, tuple(map(int, number[1].split("."))) if number else ()
