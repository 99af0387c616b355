"""The two screens that have graphs: the walk through a game, and the player's record.

The *walk* shows a finished deal a move at a time, with a list of that move's choices. The *record*
is the player's history of finished games.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import zip_longest

from psioncrib.cribbage.cards import Card
from psioncrib.formats.dtext import Align
from psioncrib.game.paint.bars import bar_width, scaled
from psioncrib.game.paint.layout import GraphLayout
from psioncrib.game.scene import NAMES, PSION, RECORD_PAGES, YOU, RecordScene, Trend, WalkScene
from psioncrib.graphics.rect import Rect
from psioncrib.keys import Code
from psioncrib.ui.canvas import Canvas, steps

_LONGEST_TITLE = "Psion throws 10♣ 10♠: costly"
_FITTING = 6  # A pile of more cards than this is drawn overlapping.


class GraphPainter(ABC):
    """Lays out the two screens. Subclasses draw cards and graphs, in pixels or in characters."""

    canvas: Canvas
    graph_layout: GraphLayout

    @abstractmethod
    def tile(self, row: Rect, card: Card, *, lit: bool) -> int:
        """Draw a small card at the left of `row`, and return the width that it takes."""

    @abstractmethod
    def graph(self, area: Rect, shares: Sequence[float], at: int, marked: frozenset[int]) -> None:
        """Plot `shares` (0 to 1), with a cursor at move `at` and a dot for each `marked` move."""

    @abstractmethod
    def bars(self, area: Rect, shares: Sequence[float | None], width: int) -> None:
        """Draw bars from the left of the area, each `width` wide."""

    def walk(self, scene: WalkScene) -> None:
        canvas, layout = self.canvas, self.graph_layout
        roomy = canvas.measure(f"{_LONGEST_TITLE}  {scene.score_texts[0]}") <= layout.title.width
        board = canvas.label(layout.title, scene.score_texts[0 if roomy else 1], Align.RIGHT)
        canvas.label(layout.title._replace(width=board.x - layout.title.x), scene.title)
        canvas.rule(0, layout.rule, canvas.screen.width)
        self._hands(scene, name_owner=not roomy)
        self._options(scene)
        self._chances(scene)

    def record(self, scene: RecordScene) -> None:
        canvas, layout = self.canvas, self.graph_layout
        tab = layout.title._replace(width=layout.title.width // len(RECORD_PAGES))
        for page, name in enumerate(RECORD_PAGES):
            if page == scene.page:
                canvas.highlight(tab, rounded=True)
            canvas.label(tab, name, Align.CENTRE, lit=page == scene.page)
            canvas.click_area(tab, *steps(scene.page, page, Code.LEFT, Code.RIGHT))
            tab = tab.moved(tab.width, 0)
        canvas.rule(0, layout.rule, canvas.screen.width)
        for number, trend in enumerate(scene.trends):
            self._trend(trend, layout.strip.moved(0, number * layout.plot_step))
        pitch, column = layout.figures.height, canvas.measure("  Psion ")
        row = layout.foot if scene.trends else layout.figures._replace(height=layout.title.height)
        for title, *figures in scene.rows:
            canvas.label(row.extended(0, -column * len(figures)), title)
            for back, figure in enumerate(reversed(figures)):
                canvas.label(row.extended(0, -column * back), figure, Align.RIGHT)
            row = row.moved(0, pitch)
        for note in scene.notes:
            canvas.label(row, note)
            row = row.moved(0, pitch)

    def _trend(self, trend: Trend, strip: Rect) -> None:
        """Plot the chance of winning that the player lost in one kind of decision.

        Its name and mean go on the left. The computer players' means go on the right.
        """
        canvas, layout = self.canvas, self.graph_layout
        row = layout.title._replace(y=strip.y, height=layout.line)
        canvas.label(row, trend.name)
        shares, most = scaled(trend.bars)
        if all(share is None for share in shares):
            canvas.label(row.extended(row.x - strip.x, 0), "None of your own yet")
            return
        canvas.label(row.moved(0, layout.line), trend.mean, bold=True)
        width = bar_width(strip.width, len(shares))
        self.bars(strip, shares, width)
        scale = row.extended(row.x - strip.x - width * len(shares) - canvas.metrics.space, 0)
        canvas.label(scale, f"{most:.1%}")
        for name, mean in trend.levels:
            canvas.label(row, f"{name} {mean}", Align.RIGHT)
            row = row.moved(0, layout.line)

    def _hands(self, scene: WalkScene, *, name_owner: bool) -> None:
        """Draw each player's cards, with those that they have played underneath, and the box."""
        canvas, layout = self.canvas, self.graph_layout
        indent, row, laid = canvas.measure(f"{NAMES[PSION]} "), layout.hands, {}

        def words(row: Rect, text: str) -> Rect:
            middle = row.y + (row.height - layout.line) // 2
            return canvas.label(row._replace(y=middle, height=layout.line), text)

        def cards(row: Rect, name: str, held: Sequence[Card]) -> Rect:
            words(row, name)
            rest = row.extended(-indent, 0)
            for card in held:
                rest = rest.extended(-self.tile(rest, card, lit=card in scene.lit), 0)
            return rest

        for seat in (PSION, YOU):
            cards(row, NAMES[seat], scene.hands[seat])
            laid[seat] = row._replace(y=row.bottom, height=layout.laid)
            row = row._replace(y=laid[seat].bottom)
        rest = cards(row, scene.box_name, scene.box)
        self.tile(rest.extended(-words(rest, " + ").width, 0), scene.starter, lit=False)
        if name_owner and not scene.pile:
            words(laid[YOU], scene.owner)
        for seat in {play.seat for play in scene.pile}:
            words(laid[seat], " laid")
        # The pile runs from left to right, with each card in its player's row.
        x = indent
        for play, following in zip_longest(scene.pile, scene.pile[1:]):
            width = self.tile(laid[play.seat].extended(-x, 0), play.card, lit=False)
            overlaps = len(scene.pile) > _FITTING and following and following.seat != play.seat
            x += 2 * width // 3 if overlaps else width

    def _options(self, scene: WalkScene) -> None:
        """Draw the list. The best and the chosen move stay in sight while the rest scroll."""
        canvas, row = self.canvas, self.graph_layout.options
        shown, further = visible_rows(canvas, len(scene.options), scene.chosen, scene.scrolled)
        name, *figures = scene.heading
        arrows = ("↑" if scene.scrolled else "") + ("↓" if further else "")
        name = f"{name} {arrows}"
        if canvas.measure(f"{name} {figures[-1]}") > row.width - 2 * canvas.metrics.space:
            name = arrows
        self._option(row, (name, *figures))
        canvas.click_area(row, Code.DOWN if further else Code.UP)
        for place, index in enumerate(shown):
            row = row.moved(0, row.height)
            self._option(row, scene.options[index], lit=index == scene.chosen)
            canvas.click_area(row, Code.UP if 2 * place < len(shown) - 1 else Code.DOWN)

    def _option(self, row: Rect, cells: Sequence[str], *, lit: bool = False) -> None:
        canvas, (name, middle, last) = self.canvas, cells
        if lit:
            canvas.highlight(row, rounded=True)
        row = row.widened(-canvas.metrics.space)
        canvas.label(row, name, lit=lit)
        canvas.label(row, last, Align.RIGHT, lit=lit)
        if row.width >= canvas.measure("10♠ 10♣ You win You win"):
            rest = row.extended(0, -canvas.measure("0You win"))
            canvas.label(rest, middle, Align.RIGHT, lit=lit)

    def _chances(self, scene: WalkScene) -> None:
        canvas, area, count = self.canvas, self.graph_layout.graph, len(scene.chances)
        row = self.graph_layout.hands._replace(height=self.graph_layout.line)
        row = row._replace(y=area.y + (area.height - 2 * row.height) // 2)
        canvas.label(row, "You win")
        canvas.label(row.moved(0, row.height), f"{scene.chances[scene.at]:.0%}")
        self.graph(area, scene.chances, scene.at, scene.errors)
        for x in range(area.width):
            way = steps(scene.at, move_at(x, area.width, count), Code.LEFT, Code.RIGHT)
            canvas.click_area(area._replace(x=area.x + x, width=1), *way)


def visible_rows(
    canvas: Canvas, count: int, chosen: int | None, scrolled: int
) -> tuple[list[int], bool]:
    """Return the rows of the list that there is room for, and whether more lie below."""
    pinned = {0, chosen or 0} if count else set()
    room = canvas.screen.height // canvas.metrics.pitch - 3 - len(pinned)
    rest = [index for index in range(count) if index not in pinned]
    first = max(min(scrolled, len(rest) - room), 0)
    return sorted([*pinned, *rest[first : first + room]]), first + room < len(rest)


def move_at(x: int, width: int, count: int) -> int:
    """Return which of `count` moves a graph's column shows."""
    return round(x * (count - 1) / (width - 1))


def column_of(move: int, width: int, count: int) -> int:
    """Return the graph's column for one of `count` moves."""
    return round(move * (width - 1) / max(count - 1, 1))
