"""The Series 3 menu: a bar of titles, with one card of options open under it."""

from collections.abc import Sequence
from typing import NamedTuple

from psioncrib.lcd.canvas import Align, Canvas, steps
from psioncrib.lcd.dialog import GAP
from psioncrib.lcd.frame import Rect
from psioncrib.lcd.window import Verdict

MENU_KEYS = ("f2", "tab")


class Option(NamedTuple):
    text: str
    key: str  # The hot-key


class MenuCard(NamedTuple):
    title: str
    options: tuple[Option, ...]


class Menu:
    def __init__(self, cards: Sequence[MenuCard]) -> None:
        self._cards = cards
        self._card = 0
        self._option = 0

    @property
    def chosen(self) -> Option:
        return self._cards[self._card].options[self._option]

    def press(self, key: str, canvas: Canvas) -> Verdict | None:
        if key == "enter":
            return Verdict.ACCEPT
        if key == "esc" or key in MENU_KEYS:
            return Verdict.CANCEL
        if key in ("left", "right"):
            self.restore([self._card + (-1 if key == "left" else 1), 0])
        elif key in ("up", "down"):
            self.restore([self._card, self._option + (-1 if key == "up" else 1)])
        for number, card in enumerate(self._cards):
            for index, option in enumerate(card.options):
                if option.key == key:
                    self.restore([number, index])
                    return Verdict.ACCEPT
        return None

    def state(self) -> list[int]:
        return [self._card, self._option]

    def restore(self, state: Sequence[int]) -> None:
        card, option, *_ = (*state, 0, 0)
        self._card = card % len(self._cards)
        self._option = option % len(self._cards[self._card].options)

    def draw(self, canvas: Canvas) -> None:
        sizes = canvas.metrics
        canvas.spot(canvas.screen, "esc")
        bar = Rect(0, 0, sizes.width - sizes.shadow, sizes.pitch + 2 * sizes.edge)
        canvas.panel(bar)
        x = sizes.margin - sizes.space
        for number, card in enumerate(self._cards):
            lit = number == self._card
            tab = Rect(x, sizes.edge, canvas.measure(card.title) + 2 * sizes.margin, sizes.pitch)
            if lit:
                canvas.highlight(tab)
                self._draw_card(canvas, card, x - sizes.margin + sizes.space, bar.bottom - 1)
            canvas.label(tab, card.title, Align.CENTRE, lit=lit)
            canvas.spot(tab, *steps(self._card, number, "left", "right"))
            x = tab.right

    def _draw_card(self, canvas: Canvas, card: MenuCard, x: int, y: int) -> None:
        sizes = canvas.metrics
        width = max(canvas.measure(text + GAP + key.upper()) for text, key in card.options)
        outer = width + 2 * sizes.margin
        x = min(x, sizes.width - sizes.shadow - outer)
        canvas.panel(Rect(x, y, outer, len(card.options) * sizes.pitch + 2 * sizes.edge))
        for index, (text, key) in enumerate(card.options):
            lit = index == self._option
            row = Rect(x + sizes.margin, y + sizes.edge + index * sizes.pitch, width, sizes.pitch)
            bar = row.widened(sizes.space)
            if lit:
                canvas.highlight(bar)
            canvas.label(row, text, lit=lit)
            canvas.label(row, key.upper(), Align.RIGHT, lit=lit)
            canvas.spot(bar, key)
