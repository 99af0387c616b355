"""mINIT, mCARD and MENU."""

from psioncrib.keys import Code
from psioncrib.machines import Feature
from psioncrib.runtime.characters import LOWER, c_text, decode, encode
from psioncrib.runtime.errors import Err, OplError, PanicError
from psioncrib.runtime.keywords import keyword
from psioncrib.runtime.keywords.dialogs import labelled_keys
from psioncrib.runtime.popups.builder import PopupBuilder
from psioncrib.runtime.popups.layers import pixel_canvas
from psioncrib.runtime.state import ProcessState
from psioncrib.ui.menu import Menu, MenuCard, Option

_MOST_CARDS = 15


@keyword("mINIT", on="popup_builder", cost=10_000)
def m_init(drafts: PopupBuilder) -> None:
    drafts.start([])


@keyword("mCARD", cost=20_000)
def m_card(process: ProcessState, title: bytes, *pairs: bytes | int) -> None:
    cards = process.popup_builder.cards()
    card = MenuCard(c_text(title), [_option(process, *pair) for pair in labelled_keys(pairs)])
    if len(cards) == _MOST_CARDS:
        raise OplError(Err.TOO_MANY_ITEMS)
    if Menu([*cards, card]).bar_too_wide(pixel_canvas(process.server)):
        raise OplError(Err.TOO_WIDE)
    cards.append(card)


@keyword("MENU", "MENU.init", cost=100_000)
def menu(process: ProcessState, place_at: int | None = None) -> int:
    """Show the menu. The two bytes at `place_at` keep the highlighted card and option."""
    drafts = process.popup_builder
    cards, drafts.draft = drafts.cards(), None
    if not cards:
        raise PanicError("MENU with no mCARD")
    shown = Menu(cards, exact_keys=Feature.RICH_MENUS in process.machine.features)
    card, option = drafts.menu_place if place_at is None else process.memory.read(place_at, 2)
    if card >= len(cards):
        card = 0
    shown.go_to(card, option if option < len(cards[card].options) else 0)
    key = process.presenter.menu(shown)
    card, option = shown.left_at if key.char else (shown.card, shown.option)
    if place_at is None:
        drafts.menu_place = card, option
    else:
        process.memory.write(place_at, bytes([card, option]))
    if key.code == Code.ESC and shown.card_too_wide(pixel_canvas(process.server)):
        raise OplError(Err.TOO_WIDE)
    return 0 if key.code == Code.ESC else encode(shown.chosen.key)[0]


def _option(process: ProcessState, text: str, code: int) -> Option:
    """Make a menu's option. A program for the Series 3 has no dividers or shifted hot-keys."""
    if Feature.RICH_MENUS in process.emulated_machine.features:
        key = abs(code) & 0xFF
        return Option(text, decode(bytes([key])), shifted=LOWER[key] != key, rule=code < 0)
    if code < 0 and Feature.RICH_MENUS in process.machine.features:
        raise OplError(Err.ARGUMENTS)
    return Option(text, decode(bytes([LOWER[code & 0xFF]])))
