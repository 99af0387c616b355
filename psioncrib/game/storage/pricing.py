"""Works out the costs of finished games, in steps so small that a key never waits for one."""

from collections.abc import Generator, Iterator, Sequence
from pathlib import Path

from psioncrib.game.scene import YOU
from psioncrib.game.storage.costs import SKILLS, Costs, Spent, added
from psioncrib.game.storage.files import Files
from psioncrib.game.storage.index import Finished
from psioncrib.game.storage.results import Results
from psioncrib.game.storage.saved_game import SavedGame, read_save

_LATEST = 3  # Games that are worth a moment's wait
_RECENT = 20  # Games that are priced before a sample of the rest


def without_practice(games: Sequence[Finished]) -> list[Finished]:
    return [game for game in games if not game.result.practice]


def unpriced(games: Sequence[Finished]) -> list[Finished]:
    """The latest first, and then ever closer together, so that a plot soon has its shape."""
    by_age = enumerate(reversed(without_practice(games)))
    waiting = [(age, game) for age, game in by_age if game.costs is None]
    waiting.sort(key=lambda each: (min(each[0], _RECENT), -(each[0] & -each[0])))
    return [game for _, game in waiting]


def in_spare_time(results: Results) -> Iterator[bool]:
    """Reads the record and prices all of it. Each step says whether it has finished a game."""
    yield from (False for _ in results.reading())
    for game in unpriced(results.all(quietly=True)):
        if game.costs is None:
            results.set_costs(game, (yield from _costing(results.game(game, quietly=True))))
            results.index.write()
            yield True


def price_latest(results: Results, games: Sequence[Finished]) -> None:
    for game in unpriced(without_practice(games)[-_LATEST:]):
        results.set_costs(game, _costs_of(results.game(game, quietly=True)))
    results.index.write()


def costs_in(path: Path) -> Costs:
    return _costs_of(Files(None).read(path, "game", read_save))


def _costs_of(save: SavedGame | None) -> Costs:
    """All at once."""
    steps = _costing(save)
    while True:
        try:
            next(steps)
        except StopIteration as done:
            costs: Costs = done.value
            return costs


def _costing(save: SavedGame | None) -> Generator[bool, None, Costs]:
    """A game whose moves cannot be read has no costs."""
    from psioncrib.cribbage.review import decisions_of  # NumPy would hold up the first frame.

    spent, errors = dict.fromkeys(SKILLS, Spent()), {}
    for decision in decisions_of(save.game(), YOU) if save else ():
        if save and decision.number not in save.hinted:
            one = Spent(1, decision.cost, decision.points)
            spent[decision.kind] = added([spent[decision.kind], one])
            if decision.costly:
                errors[decision.number] = round(decision.cost * 1000)
        yield False
    rounded = [Spent(count, round(cost, 5), round(lost, 2)) for count, cost, lost in spent.values()]
    return Costs(rounded, [*errors], [*errors.values()])
