"""The plot of what the player's decisions have cost."""

from psioncrib.formats.common import counted
from psioncrib.game.forms.form import Form
from psioncrib.game.forms.pages import PagedPopup
from psioncrib.game.scene import ProgressScene, Trend
from psioncrib.game.state import AppState
from psioncrib.game.storage.costs import BARS, SKILLS, add_up, by_skill, in_stretches
from psioncrib.game.storage.finished_games import without_practice
from psioncrib.ui.fields import RefusalError

_SPANS = (10 * BARS, BARS)  # The plot can be narrowed to this many of the latest games.


def progress(state: AppState) -> Form:
    games = without_practice(state.folder.finished())
    if not games:
        raise RefusalError("Finish a game first")
    state.folder.games.analyse_latest(games)
    spans = [len(games), *(span for span in _SPANS if span < len(games))]
    pages = PagedPopup(len(spans))

    def scene() -> ProgressScene:
        """Make the plots afresh each time, since older games are still being analysed."""
        span = spans[pages.at]
        costs = [game.costs for game in games[-span:] if game.costs]
        trends = [
            Trend(SKILLS[kind], add_up(each).mean_text, [bar.mean for bar in in_stretches(each)])
            for kind, each in by_skill(costs).items()
        ]
        words = f"Last {span}" if pages.at else counted(span, "game")
        waiting = f"{span - len(costs):,} still to be priced" if span > len(costs) else ""
        return ProgressScene(
            words, len(spans) > 1, trends, waiting or "Oldest first. Lower is better"
        )

    hints = [("←→", "how many games"), ("Esc", "back")] if len(spans) > 1 else [("Esc", "back")]
    return Form(pages, backdrop=scene, hot_keys="x", hints=hints)
