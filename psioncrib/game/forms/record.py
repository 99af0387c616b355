"""The player's record, in four pages: statistics, averages, the series and progress.

The *record* is the player's history of finished games. A *series* is the games since the player
last reset the tally.
"""

from psioncrib.cribbage.cards import labels
from psioncrib.formats.common import counted
from psioncrib.formats.dtext import Align
from psioncrib.game.figures import signed
from psioncrib.game.forms.form import Form
from psioncrib.game.forms.pages import PagedPopup
from psioncrib.game.forms.widgets import GameDialog, buttons
from psioncrib.game.scene import NAMES, RECORD_PAGES, RecordScene, Trend
from psioncrib.game.state import AppState
from psioncrib.game.storage.costs import BARS, SKILLS, add_up, by_skill, in_stretches
from psioncrib.game.storage.finished_games import without_practice
from psioncrib.game.storage.record import PARTS
from psioncrib.keys import Code, Key
from psioncrib.ui.canvas import Canvas
from psioncrib.ui.fields import TextLine

_SPANS = (10 * BARS, BARS)  # The plot can be narrowed to this many of the latest games.
_PAGE_KEYS = {"s": "Statistics", "e": "Series", "p": "Progress"}
_HINTS = [("←→", "page"), ("Esc", "back")]


class RecordPopup(PagedPopup):
    """The page of the record that is on show, and the keys that turn it."""

    def __init__(self, state: AppState, first: str) -> None:
        super().__init__(len(RECORD_PAGES))
        self.at = self._first = RECORD_PAGES.index(first)
        self._folder, finished = state.folder, state.folder.finished()
        self._record = state.folder.record(finished)
        self._series = self._record.series(state.settings.series)
        self._games = without_practice(finished)
        self._spans = [len(self._games), *(span for span in _SPANS if span < len(self._games))]
        self._span = 0  # An index into `_spans`, the numbers of games that can be plotted

    @property
    def place(self) -> list[int]:
        return [self.at - self._first, self._span]

    def go_to(self, first: int, second: int = 0) -> None:
        """Go `first` pages on from the one that was opened, with span number `second`."""
        self.at, self._span = (self._first + first) % self.count, second % len(self._spans)

    def press(self, key: Key, canvas: Canvas) -> Key | None:
        page, (turned, span), letter = RECORD_PAGES[self.at], self.place, key.char.lower()
        if key.code == Code.ESC or (letter == "n" and page == "Series"):
            return key
        if key.code == Code.ENTER and page == RECORD_PAGES[-1]:
            return key
        if letter in _PAGE_KEYS:
            self.at = RECORD_PAGES.index(_PAGE_KEYS[letter])
        elif key.code in (Code.RIGHT, Code.TAB, Code.ENTER, Code.LEFT):
            self.go_to(turned + (-1 if key.code == Code.LEFT else 1), span)
        elif key.code in (Code.UP, Code.DOWN) and page == "Progress":
            self.go_to(turned, span + (-1 if key.code == Code.UP else 1))
        return None

    def scene(self) -> RecordScene:
        return (self._statistics, self._averages, self._this_series, self._progress)[self.at]()

    def _statistics(self) -> RecordScene:
        record, best = self._record, self._record.best_hand
        rows = [(title, *map(str, figures)) for title, figures in record.rows().items()]
        notes = [
            f"Best hand: {labels(best.cards)} for {best.points}" if best else "Best hand: none",
            f"Hinted {len(record.hinted().results)}, left as practice {record.undone}",
        ]
        return RecordScene(self.at, [("All games", *NAMES), *rows], notes=notes)

    def _averages(self) -> RecordScene:
        rows = [
            (part.title, *self._record.average_texts(name), f"{part.published:.2f}")
            for name, part in PARTS.items()
        ]
        return RecordScene(self.at, [("Points a deal", *NAMES, "Par"), *rows])

    def _this_series(self) -> RecordScene:
        series = self._series
        rows = [(title, *map(str, figures)) for title, figures in series.rows().items()]
        rows.append(
            ("Points ahead", signed(series.difference, "d"), signed(-series.difference, "d"))
        )
        notes = [series.skunk_words, "N starts a new series"]
        return RecordScene(self.at, [("This series", *NAMES), *rows], notes=notes)

    def _progress(self) -> RecordScene:
        """Make the plots afresh each time, since older games are still being analysed."""
        if not self._games:
            return RecordScene(self.at, notes=["Finish a game first."])
        self._folder.games.analyse_latest(self._games)
        span = self._spans[self._span]
        costs = [game.costs for game in self._games[-span:] if game.costs]
        trends = []
        for kind, totals in by_skill(costs).items():
            whole, bars = add_up(totals), [bar.mean for bar in in_stretches(totals)]
            levels = [
                (name.title(), f"{mean or 0:.2%}") for name, mean in whole.level_means.items()
            ]
            trends.append(Trend(SKILLS[kind], whole.mean_text, bars, levels))
        games = f"last {span}" if self._span else counted(span, "game")
        note = f"Cost per decision: {games}, oldest first"
        if span > len(costs):
            note = f"{games.capitalize()}: {span - len(costs):,} still to be analysed"
        return RecordScene(
            self.at, trends=trends, notes=[f"{note} ↑↓" if self._spans[1:] else note]
        )


def record(page: str, state: AppState) -> Form:
    popup = RecordPopup(state, page)

    def accept(key: Key) -> str | None:
        return None if key.code == Code.ENTER else "new series"

    return Form(popup, accept, backdrop=popup.scene, hot_keys="x", hints=_HINTS)


def new_series(state: AppState) -> Form:
    lines = [
        TextLine("Your statistics are kept.", Align.CENTRE),
        buttons(y="Start it", esc="Cancel"),
    ]
    dialog = GameDialog("Start a new series?", lines)
    return Form(dialog, lambda key: state.new_series() if key.folded == ord("y") else None)
