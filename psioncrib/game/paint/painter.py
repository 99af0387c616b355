"""What goes where in a scene. Subclasses draw the board, the cards and the icon.

A *scene* is what is on the screen, as data. A *canvas* is what is drawn on, in pixels or in
characters.
"""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace

from psioncrib.cribbage.cards import Card
from psioncrib.formats.dtext import Align
from psioncrib.game.paint.graphs import GraphPainter, column_of, move_at
from psioncrib.game.paint.layout import CardFace, Scoreboard, TableLayout
from psioncrib.game.scene import (
    NAMES,
    PSION,
    YOU,
    Announcement,
    BoardScene,
    OpeningScene,
    Pegs,
    RecordScene,
    Scene,
    SpreadPack,
    Table,
    WalkScene,
)
from psioncrib.graphics.rect import Rect
from psioncrib.keys import Code
from psioncrib.ui.canvas import Canvas, steps
from psioncrib.ui.messages import draw_message


class Painter(GraphPainter):
    """Lays out a scene on `canvas`. "Psion" is the computer player."""

    canvas: Canvas
    layout: TableLayout

    @abstractmethod
    def board(self, pegs: Sequence[Pegs]) -> None: ...

    @abstractmethod
    def card(self, place: Rect, face: CardFace, deck: str) -> None: ...

    @abstractmethod
    def held(self, count: int) -> None:
        """Draw the backs of Psion's cards, small, by its score."""

    @abstractmethod
    def icon(self) -> None: ...

    def paint(self, scene: Scene) -> None:
        if isinstance(scene.base, OpeningScene):
            self._opening(scene.base, covered=scene.popup is not None)
        elif isinstance(scene.base, WalkScene):
            self.walk(scene.base)
        elif isinstance(scene.base, RecordScene):
            self.record(scene.base)
        elif isinstance(scene.base, BoardScene):
            self.board(scene.base.table.pegs)
            self._scores(scene.base.table, self.layout.scoreboard)
        elif scene.lowered:
            self._lowered(scene.base, scene.deck)
        else:
            self._table(scene.base, scene.deck)
        if scene.popup:
            scene.popup.draw(self.canvas)
        if scene.notice:
            draw_message(self.canvas, scene.notice)

    def _opening(self, opening: OpeningScene, *, covered: bool) -> None:
        canvas, layout = self.canvas, self.layout
        self.icon()
        if covered:
            return
        opening.choices.draw(canvas, layout.choices)
        row = layout.note
        for line in canvas.wrap(opening.note, row.width):
            canvas.label(row, line)
            row = row.moved(0, row.height)

    def _table(self, table: Table, deck: str) -> None:
        canvas, layout = self.canvas, self.layout
        if table.waiting:
            canvas.click_area(canvas.screen, Code.ENTER)
        self.board(table.pegs)
        self._scores(table, layout.scoreboard)
        self.held(table.psion_holds)
        if table.cut:
            self._cut(table.cut, deck)
        elif table.spread:
            self._hand(table, deck)
            self._spread(table.spread, len(table.hand), deck)
        else:
            self._cards(table, deck)
        canvas.rule(0, layout.rule, canvas.screen.width)
        self._status(table)

    def _lowered(self, table: Table, deck: str) -> None:
        """Draw the cards at the foot of the screen, where only their tops may show."""
        layout, (top, lift) = self.layout, self.layout.lowered
        total = layout.total._replace(y=top)
        self.layout = layout._replace(card=layout.card._replace(y=top), lift=lift, total=total)
        self._cards(replace(table, tally=()), deck)
        self.layout = layout
        # The last announcement says whose hand it is.
        if table.waiting and table.calls and not table.pile:
            row = layout.tally._replace(y=top)
            for line in self.canvas.wrap(table.calls[-1].words, row.width):
                self.canvas.label(row, line, Align.CENTRE)
                row = row.moved(0, row.height)
        if layout.aside:
            self._scores(table, layout.aside)

    def _cards(self, table: Table, deck: str) -> None:
        self._hand(table, deck)
        self._pile(table, deck)
        self._figures(table)
        starter = CardFace(table.starter, lit=table.starter in table.lit)
        self._card(self.layout.card._replace(x=self.layout.starter), starter, deck)

    def _card(self, place: Rect, face: CardFace, deck: str) -> None:
        cut_off = place.bottom > self.canvas.screen.bottom
        self.card(place, face._replace(covered=face.covered or cut_off), deck)

    def _scores(self, table: Table, board: Scoreboard) -> None:
        canvas, scores = self.canvas, [str(pegs.front) for pegs in table.pegs]
        bold = all(
            canvas.measure(f"{name} ") + canvas.measure(score, bold=True) <= place.width
            for name, score, place in zip(NAMES, scores, board.scores, strict=True)
        )
        for name, score, place in zip(NAMES, scores, board.scores, strict=True):
            canvas.label(place, name)
            canvas.label(place, score, Align.RIGHT, bold=bold)
        if table.dealer is not None:
            self._tag(board.badges[table.dealer], table.box_name.upper())

    def _cut(self, cut: Sequence[Card | None], deck: str) -> None:
        canvas, layout = self.canvas, self.layout
        middle, gap = canvas.screen.width // 2, 3 * canvas.metrics.space
        yours = layout.card._replace(x=middle - gap - layout.card.width)
        psions = layout.card._replace(x=middle + gap)
        self.card(yours, CardFace(cut[YOU]), deck)
        self.card(psions, CardFace(cut[PSION]), deck)
        row = layout.total._replace(x=0, width=yours.x - gap).moved(0, layout.total.height // 2)
        canvas.label(row, NAMES[YOU], Align.RIGHT)
        canvas.label(row._replace(x=psions.right + gap), NAMES[PSION])

    def _spread(self, spread: SpreadPack, held: int, deck: str) -> None:
        """Draw the pack to the right of the hand, with the card to be cut standing out."""
        layout, (size, chosen) = self.layout, spread
        left = layout.card.x + (held * layout.hand_step + layout.card.width // 2 if held else 0)
        room = layout.starter - left
        reach = room + 1
        if room >= size - 1:
            reach -= room % (size - 1)  # This makes every gap between cards the same.
        left += (room + 1 - reach) // 2
        for place in range(size):
            self.card(
                layout.card._replace(x=left + column_of(place, reach, size)), CardFace(None), deck
            )
        raised = layout.card._replace(x=left + column_of(chosen, reach, size)).moved(
            0, -layout.lift
        )
        self.card(raised, CardFace(None, current=True), deck)
        for x in range(reach + layout.card.width - 1):
            way = steps(chosen, move_at(min(x, reach - 1), reach, size), Code.LEFT, Code.RIGHT)
            self.canvas.click_area(layout.card._replace(x=left + x, width=1), *way, Code.ENTER)
        self.canvas.click_area(raised, Code.ENTER)

    def _hand(self, table: Table, deck: str) -> None:
        layout = self.layout
        free = [card for card in table.hand if card != table.thrown]
        for index, card in enumerate(table.hand):
            current = index == table.cursor
            place = layout.card.moved(index * layout.hand_step, -layout.lift if current else 0)
            if card == table.thrown:
                self._card(place, CardFace(None), deck)
                self.canvas.click_area(place, Code.ESC)
                continue
            self._card(place, CardFace(card, current, card in table.lit), deck)
            if table.cursor is not None:
                way = steps(
                    free.index(table.hand[table.cursor]), free.index(card), Code.LEFT, Code.RIGHT
                )
                self.canvas.click_area(place, *way, Code.ENTER)

    def _pile(self, table: Table, deck: str) -> None:
        layout, last = self.layout, len(table.pile) - 1
        # A long pile spreads into the room that the hand has given up.
        left = min(layout.pile, layout.tally.right - layout.card.width - last * layout.pile_step)
        for index, play in enumerate(table.pile):
            place = layout.card._replace(x=left + index * layout.pile_step)
            lift = layout.lift if play.seat == PSION else 0
            self._card(place.moved(0, -lift), CardFace(play.card, covered=index < last), deck)

    def _figures(self, table: Table) -> None:
        canvas, layout = self.canvas, self.layout
        for index, (heading, points) in enumerate(table.tally):
            row = layout.tally.widened(-2 * canvas.metrics.space).moved(
                0, index * layout.tally.height
            )
            canvas.label(row, heading)
            canvas.label(row, str(points), Align.RIGHT)
        figure = layout.total.moved(0, layout.total.height)
        if table.claim is not None:
            canvas.label(layout.total, "Count", Align.CENTRE)
            self._tag(figure.widened(-canvas.metrics.space), table.claim)
        elif table.total is not None:
            canvas.label(layout.total, "Total", Align.CENTRE)
            canvas.label(figure, str(table.total), Align.CENTRE, bold=True)

    def _tag(self, place: Rect, text: str) -> None:
        """Draw a word in inverse, centred in a rounded box."""
        self.canvas.highlight(place, rounded=True)
        margin = (place.width - self.canvas.measure(text) + 1) // 2
        self.canvas.write(place.extended(-margin, 0), text, lit=True)

    def _status(self, table: Table) -> None:
        canvas = self.canvas
        upper, lower = self.layout.status
        enter = canvas.measure("  Enter") if table.waiting else 0
        calls, spilt = self._call_lines(table.calls, upper.width, lower.width - enter)
        canvas.label(upper, calls)
        if canvas.measure(f"{calls}   {table.caption}") <= upper.width:
            canvas.label(upper, table.caption, Align.RIGHT)
        prompt = spilt or table.prompt
        canvas.label(lower._replace(width=lower.width - enter), prompt)
        if table.waiting:
            width = canvas.measure("Enter") + 2 * canvas.metrics.space
            self._tag(lower._replace(x=canvas.screen.right - width, width=width), "Enter")

    def _call_lines(self, calls: Sequence[Announcement], upper: int, lower: int) -> tuple[str, str]:
        """Return the announcements as two lines, shortening the older ones until they fit."""
        measure = self.canvas.measure
        for shortened in range(len(calls) + 1):
            words = [call.brief for call in calls[:shortened]]
            words += [call.words for call in calls[shortened:]]
            for split in range(len(words), 0, -1):
                first, second = ". ".join(words[:split]), ". ".join(words[split:])
                if measure(first) <= upper and measure(second) <= lower:
                    return first, second
        return ". ".join(call.brief for call in calls), ""
