"""Menus as on the machine: a bar of titles, and one card (drop-down list) open under it."""

from collections.abc import Sequence
from typing import NamedTuple

from psioncrib.formats.dtext import Align
from psioncrib.graphics.rect import Rect
from psioncrib.keys import Code, Key, Modifier
from psioncrib.ui.canvas import Canvas, Panel, steps

_ON_A_CARD = (Code.UP, Code.DOWN, Code.PAGEUP, Code.PAGEDOWN)


class Option(NamedTuple):
    """One line of a menu's card."""

    text: str
    key: str  # The hot-key's character.
    shifted: bool = False  # Whether the hot-key needs Shift too, as a capital does on the 3a.
    rule: bool = False  # Whether there is a rule under the option.


class MenuCard(NamedTuple):
    """One title of the menu bar, with its options."""

    title: str
    options: Sequence[Option]


class Menu:
    """The menu popup. `card` and `option` are the indexes of what is highlighted."""

    def __init__(self, cards: Sequence[MenuCard], *, exact_keys: bool = False) -> None:
        """With `exact_keys`, as on the 3a, a hot-key does not work with any other modifier."""
        self._exact_keys = exact_keys
        self.cards = cards
        self.card = 0
        self.option = 0
        self.left_at = 0, 0  # The card and option that were lit before the last key.

    @property
    def chosen(self) -> Option:
        return self.cards[self.card].options[self.option]

    def press(self, key: Key, canvas: Canvas) -> Key | None:
        """Handle a key, and return it if it closes the menu.

        A hot-key chooses its option if the Psion key is held, and otherwise only highlights it.
        """
        self.left_at = self.card, self.option
        if key.code in (Code.ENTER, Code.ESC):
            return key
        if key.char:
            return key if self._find(key) and Modifier.PSION in key.modifiers else None
        moves: dict[int, tuple[int, int]] = {
            Code.LEFT: (self.card - 1, 0),
            Code.RIGHT: (self.card + 1, 0),
            Code.MENU: (self.card + 1, 0),
            Code.HOME: (0, self.option if self.card == 0 else 0),
            Code.END: (-1, self.option if self.card == len(self.cards) - 1 else 0),
            Code.UP: (self.card, self.option - 1),
            Code.DOWN: (self.card, self.option + 1),
            Code.PAGEUP: (self.card, 0),
            Code.PAGEDOWN: (self.card, -1),
        }
        if Modifier.CONTROL in key.modifiers:
            moves |= {Code.UP: moves[Code.PAGEUP], Code.DOWN: moves[Code.PAGEDOWN]}
        if key.code in moves and (len(self.cards) > 1 or key.code in _ON_A_CARD):
            self.go_to(*moves[key.code])
        return None

    def go_to(self, card: int, option: int) -> None:
        """Highlight an option. Both indexes wrap round."""
        self.card = card % len(self.cards)
        self.option = option % len(self.cards[self.card].options)

    def bar_too_wide(self, canvas: Canvas) -> bool:
        sizes = canvas.metrics.menu
        titles = (canvas.measure(card.title) + sizes.least_padding for card in self.cards)
        return sum(titles) > sizes.titles_room

    def card_too_wide(self, canvas: Canvas) -> bool:
        """Return whether the open card is wider than the machine allows."""
        sizes, card = canvas.metrics.menu, self.cards[self.card]
        width = self._card_width(canvas, card)
        if self._padding(canvas) < sizes.least_padding:
            # If the titles cannot all fit on the bar, the machine measures this tab at full width.
            tab = canvas.measure(card.title) + sizes.padding + sizes.overlap
            width = max(width, tab + sizes.card_margin)
        return width > sizes.widest_card

    def draw(self, canvas: Canvas) -> None:
        sizes = canvas.metrics.menu
        padding = max(self._padding(canvas), sizes.least_padding)
        widths = [canvas.measure(card.title) + padding for card in self.cards]
        width = sum(widths) + sizes.bar_ends
        bar = Rect((canvas.screen.width - width) // 2, 0, width, sizes.bar_height)
        if width > canvas.screen.width:  # The bar slides, so that the open title is in sight.
            middle = sizes.bar_ends // 2 + sum(widths[: self.card]) + widths[self.card] // 2
            centred = canvas.screen.width // 2 - middle
            bar = bar._replace(x=max(min(centred, 0), canvas.screen.width - width))
        canvas.click_area(canvas.screen, Code.ESC)
        canvas.panel(bar, Panel.BAR)
        x, tabs = bar.x + (sizes.bar_ends - sizes.overlap) // 2, []
        for each in widths:
            tabs.append(Rect(x, sizes.tab[0], each + sizes.overlap, sizes.tab[1]))
            x += each
        self._draw_card(canvas, tabs[self.card])
        for number, (card, tab) in enumerate(zip(self.cards, tabs, strict=True)):
            row = tab._replace(y=sizes.title_top, height=canvas.metrics.pitch)
            canvas.label(row, card.title, Align.CENTRE)
            canvas.click_area(row, *steps(self.card, number, Code.LEFT, Code.RIGHT))

    def _draw_card(self, canvas: Canvas, tab: Rect) -> None:
        sizes, pitch, card = canvas.metrics.menu, canvas.metrics.pitch, self.cards[self.card]
        width = max(self._card_width(canvas, card), tab.width + sizes.card_margin)
        width = min(width, sizes.widest_card)
        centred = tab.x + (tab.width - width + sizes.card_bias) // 2
        x = max(min(centred, canvas.screen.width - width), 0)
        window = Rect(x, sizes.card_top, width, len(card.options) * pitch + sum(sizes.rows))
        canvas.click_area(window)
        canvas.panel(window, Panel.CARD)
        canvas.panel(tab, Panel.TAB)
        row = Rect(x + sizes.sides[0], window.y + sizes.rows[0], width - sum(sizes.sides), pitch)
        for index, option in enumerate(card.options):
            lit = index == self.option
            if option.rule:
                canvas.rule(row.x, row.bottom - 1, row.width, faint=True)
            if lit:
                canvas.highlight(row, rounded=True)
            inside = row.widened(-canvas.metrics.space)
            canvas.label(inside, option.text, lit=lit)
            canvas.hot_key(inside, option.key.upper(), shifted=option.shifted, lit=lit)
            canvas.click_area(row, *steps(self.option, index, Code.UP, Code.DOWN), Code.ENTER)
            row = row.moved(0, pitch)

    def _card_width(self, canvas: Canvas, card: MenuCard) -> int:
        sizes = canvas.metrics.menu
        widest = max(
            canvas.measure(text) + canvas.hot_key_width(key.upper(), shifted=shifted)
            for text, key, shifted, _ in card.options
        )
        return widest + sizes.gap + 2 * canvas.metrics.space + sum(sizes.sides)

    def _padding(self, canvas: Canvas) -> int:
        sizes = canvas.metrics.menu
        titles = sum(canvas.measure(card.title) for card in self.cards)
        spare = canvas.screen.width - sizes.bar_ends - sizes.bar_clearance - titles
        room = spare // len(self.cards)
        if (sizes.padding - room) % 2:
            room -= 1  # A title's padding shrinks equally on its left and right, so by twos.
        return min(sizes.padding, room)

    def _find(self, key: Key) -> bool:
        """Move to the option whose hot-key this is, and return whether there is one."""
        shifted = Modifier.SHIFT in key.modifiers
        found = [
            (number, index)
            for number, card in enumerate(self.cards)
            for index, option in enumerate(card.options)
            if option.key.lower() == key.char.lower()
            and (option.shifted == shifted or not (self._exact_keys and key.char.isalpha()))
        ]
        if self._exact_keys and Modifier.CONTROL in key.modifiers:
            return False
        if found:
            self.go_to(*found[0])
        return bool(found)
