"""The Series 3 menu: a bar of titles, with one card of options open under it."""

from collections.abc import Sequence
from typing import NamedTuple

from psioncrib.formats.dtext import Align
from psioncrib.graphics.rect import Rect
from psioncrib.keys import Code, Key
from psioncrib.ui.canvas import Canvas, steps
from psioncrib.ui.fields import GAP

MENU_KEYS = (Code.MENU, Code.TAB)


class Option(NamedTuple):
    text: str
    key: str  # The hot-key


class MenuCard(NamedTuple):
    title: str
    options: tuple[Option, ...]


class Menu:
    def __init__(self, cards: Sequence[MenuCard]) -> None:
        self._cards = cards
        self.card = 0
        self.option = 0

    @property
    def chosen(self) -> Option:
        return self._cards[self.card].options[self.option]

    def press(self, key: Key, canvas: Canvas) -> Key | None:
        if key.code == Code.ENTER:
            return key
        if key.code in (Code.ESC, *MENU_KEYS):
            return Key(Code.ESC)
        if key.code in (Code.LEFT, Code.RIGHT):
            self.go_to(self.card + (-1 if key.code == Code.LEFT else 1), 0)
        elif key.code in (Code.UP, Code.DOWN):
            self.go_to(self.card, self.option + (-1 if key.code == Code.UP else 1))
        for number, card in enumerate(self._cards):
            for index, option in enumerate(card.options):
                if option.key == key.char.lower():
                    self.go_to(number, index)
                    return key
        return None

    def go_to(self, card: int, option: int) -> None:
        """Both wrap round."""
        self.card = card % len(self._cards)
        self.option = option % len(self._cards[self.card].options)

    def draw(self, canvas: Canvas) -> None:
        sizes = canvas.metrics
        canvas.spot(canvas.screen, Code.ESC)
        bar = Rect(0, 0, sizes.width - sizes.shadow, sizes.pitch + 2 * sizes.edge)
        canvas.panel(bar)
        x = sizes.margin - sizes.space
        for number, card in enumerate(self._cards):
            lit = number == self.card
            tab = Rect(x, sizes.edge, canvas.measure(card.title) + 2 * sizes.margin, sizes.pitch)
            if lit:
                canvas.highlight(tab)
                self._draw_card(canvas, card, x - sizes.margin + sizes.space, bar.bottom - 1)
            canvas.label(tab, card.title, Align.CENTRE, lit=lit)
            canvas.spot(tab, *steps(self.card, number, Code.LEFT, Code.RIGHT))
            x = tab.right

    def _draw_card(self, canvas: Canvas, card: MenuCard, x: int, y: int) -> None:
        sizes = canvas.metrics
        width = max(canvas.measure(text + GAP + key.upper()) for text, key in card.options)
        outer = width + 2 * sizes.margin
        x = min(x, sizes.width - sizes.shadow - outer)
        canvas.panel(Rect(x, y, outer, len(card.options) * sizes.pitch + 2 * sizes.edge))
        for index, (text, key) in enumerate(card.options):
            lit = index == self.option
            row = Rect(x + sizes.margin, y + sizes.edge + index * sizes.pitch, width, sizes.pitch)
            bar = row.widened(sizes.space)
            if lit:
                canvas.highlight(bar)
            canvas.label(row, text, lit=lit)
            canvas.label(row, key.upper(), Align.RIGHT, lit=lit)
            canvas.spot(bar, ord(key))
