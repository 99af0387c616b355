"""The plot of what the player's decisions have cost."""

from psioncrib.formats.common import counted
from psioncrib.game.forms.form import Form
from psioncrib.game.forms.pages import PagedPopup
from psioncrib.game.scene import Trend, Trends
from psioncrib.game.state import AppState
from psioncrib.game.storage import pricing
from psioncrib.game.storage.costs import BARS, SKILLS, added, by_skill, in_stretches
from psioncrib.ui.fields import RefusalError

_SPANS = (10 * BARS, BARS)  # The latest games, for a closer look


def progress(state: AppState) -> Form:
    games = pricing.without_practice(state.folder.finished())
    if not games:
        raise RefusalError("Finish a game first")
    pricing.price_latest(state.folder.results, games)
    spans = [len(games), *(span for span in _SPANS if span < len(games))]
    leaves = PagedPopup(len(spans))

    def scene() -> Trends:
        """Made afresh, since older games are still being priced."""
        span = spans[leaves.at]
        costs = [game.costs for game in games[-span:] if game.costs]
        trends = [
            Trend(SKILLS[kind], added(spent).words, [bar.each for bar in in_stretches(spent)])
            for kind, spent in by_skill(costs).items()
        ]
        words = f"Last {span}" if leaves.at else counted(span, "game")
        waiting = f"{span - len(costs):,} still to be priced" * (span > len(costs))
        return Trends(words, len(spans) > 1, trends, waiting or "Oldest first. Lower is better")

    hints = [*[("←→", "how many games")] * (len(spans) > 1), ("Esc", "back")]
    return Form(leaves, backdrop=scene, hot_keys="x", hints=hints)
