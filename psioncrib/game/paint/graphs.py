"""The two screens that have graphs: the walk through a game, and the player's progress."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from psioncrib.cribbage.cards import Card
from psioncrib.formats.dtext import Align
from psioncrib.game.paint.bars import bar_width, scaled
from psioncrib.game.paint.layout import GraphLayout
from psioncrib.game.scene import ProgressScene, WalkScene
from psioncrib.graphics.rect import Rect
from psioncrib.keys import Code
from psioncrib.ui.canvas import Canvas, steps

_LONGEST_TITLE = "Psion throws 10♣ 10♠: costly"
_WALK_KEYS = (
    *(("◄", Code.LEFT), ("►", Code.RIGHT), ("E: next error", ord("e"))),
    *(("R: retry from here", ord("r")), ("Esc", Code.ESC)),
)


class GraphPainter(ABC):
    canvas: Canvas
    study: GraphLayout

    @abstractmethod
    def tile(self, row: Rect, card: Card, *, lit: bool) -> int:
        """Draw a small card at the left of `row`, and return the width that it takes."""

    @abstractmethod
    def graph(self, area: Rect, shares: Sequence[float], at: int, marked: frozenset[int]) -> None:
        """Draw a graph across the area, with a line at a half and a cursor at move `at`."""

    @abstractmethod
    def bars(self, area: Rect, shares: Sequence[float | None], width: int) -> None:
        """Draw bars from the left of the area, each `width` wide."""

    def walk(self, table: WalkScene) -> None:
        canvas, plan = self.canvas, self.study
        roomy = canvas.measure(f"{_LONGEST_TITLE}  {table.boards[0]}") <= plan.title.width
        board = canvas.label(plan.title, table.boards[0 if roomy else 1], Align.RIGHT)
        canvas.label(plan.title._replace(width=board.x - plan.title.x), table.title)
        canvas.rule(0, plan.rule, canvas.screen.width)
        self._hands(table)
        self._options(table)
        self._chances(table)
        x = plan.foot.x
        for words, key in _WALK_KEYS:
            place = canvas.label(plan.foot.reaching(plan.foot.x - x, 0), words)
            canvas.spot(place.widened(canvas.metrics.space), key)
            x = place.right + canvas.measure("   ")

    def progress(self, scene: ProgressScene) -> None:
        canvas, plan = self.canvas, self.study
        canvas.spot(canvas.screen, Code.ESC)
        canvas.label(plan.title, "Cost per decision")
        span = canvas.label(
            plan.title, f"◄ {scene.span} ►" if scene.others else scene.span, Align.RIGHT
        )
        canvas.spot(span, Code.RIGHT)
        canvas.spot(span._replace(width=span.width // 3), Code.LEFT)
        canvas.rule(0, plan.rule, canvas.screen.width)
        for number, trend in enumerate(scene.trends):
            strip = plan.strip.moved(0, number * plan.between)
            row = plan.title._replace(y=strip.y, height=plan.line)
            canvas.label(row, trend.name)
            shares, most = scaled(trend.bars)
            if any(share is not None for share in shares):
                canvas.label(row.moved(0, plan.line), trend.mean, bold=True)
                width = bar_width(strip.width, len(shares))
                self.bars(strip, shares, width)
                scale = row.reaching(
                    row.x - strip.x - width * len(shares) - canvas.metrics.space, 0
                )
                canvas.label(scale, f"{most:.2%}")
                canvas.label(scale._replace(y=strip.bottom - plan.line + (plan.line > 1)), "0")
            else:
                canvas.label(strip._replace(height=plan.line), "None of your own yet")
        canvas.label(plan.foot, scene.note)
        canvas.label(plan.foot, "Esc", Align.RIGHT)

    def _hands(self, table: WalkScene) -> None:
        canvas, row = self.canvas, self.study.hands
        indent = max(canvas.measure(f"{name} ") for name, _ in table.rows)
        for number, (name, cards) in enumerate(table.rows):
            words = row._replace(
                y=row.y + (row.height - self.study.line) // 2, height=self.study.line
            )
            canvas.label(words, name)
            rest = row.reaching(-indent, 0)
            for card in cards:
                rest = rest.reaching(-self.tile(rest, card, lit=card in table.lit), 0)
            if number == 2:
                rest = rest.reaching(-canvas.label(words._replace(x=rest.x), " + ").width, 0)
                self.tile(rest, table.starter, lit=False)
            row = row.moved(0, row.height)
        rest = rest.reaching(-canvas.metrics.space, 0)
        if canvas.measure(table.note) <= rest.width:
            canvas.label(words._replace(x=rest.x, width=rest.width), table.note)

    def _options(self, table: WalkScene) -> None:
        """Draw the list. The best and the chosen move stay in sight while the rest scroll."""
        canvas, row = self.canvas, self.study.options
        shown, further = visible_rows(canvas, len(table.options), table.chosen, table.scrolled)
        name, *figures = table.heading
        if table.scrolled:
            name += " ↑"
        self._option(row, (f"{name} ↓" if further else name, *figures))
        canvas.spot(row, Code.DOWN if further else Code.UP)
        for place, index in enumerate(shown):
            row = row.moved(0, row.height)
            self._option(row, table.options[index], lit=index == table.chosen)
            canvas.spot(row, Code.UP if 2 * place < len(shown) - 1 else Code.DOWN)

    def _option(self, row: Rect, cells: Sequence[str], *, lit: bool = False) -> None:
        canvas, (name, middle, last) = self.canvas, cells
        if lit:
            canvas.highlight(row, rounded=True)
        row = row.widened(-canvas.metrics.space)
        canvas.label(row, name, lit=lit)
        canvas.label(row, last, Align.RIGHT, lit=lit)
        if row.width >= canvas.measure("10♠ 10♣ Points -10.0%"):
            rest = row.reaching(0, -canvas.measure("0-10.0%"))
            canvas.label(rest, middle, Align.RIGHT, lit=lit)

    def _chances(self, table: WalkScene) -> None:
        canvas, area, count = self.canvas, self.study.graph, len(table.chances)
        row = self.study.hands._replace(height=self.study.line)
        row = row._replace(y=area.y + (area.height - 2 * row.height) // 2)
        canvas.label(row, "Win")
        canvas.label(row.moved(0, row.height), f"{table.chances[table.at]:.0%}")
        self.graph(area, table.chances, table.at, table.errors)
        for x in range(area.width):
            way = steps(table.at, move_at(x, area.width, count), Code.LEFT, Code.RIGHT)
            canvas.spot(area._replace(x=area.x + x, width=1), *way)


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
    return round(move * (width - 1) / max(count - 1, 1))
