"""Why the best move beats the one that was made."""

from psioncrib.cribbage.cards import Card
from psioncrib.cribbage.coach import Value, effect, skunk_reasons
from psioncrib.cribbage.review import ranked, value_of
from psioncrib.cribbage.strategy.throwing import ThrowValue
from psioncrib.cribbage.view import View

_WORTH_SAYING = 0.05  # Points


def why_better(view: View, cards: tuple[Card, ...]) -> tuple[str, ...]:
    """Up to four lines about a move that was not the best, each short enough for the Series 3."""
    best, chosen = ranked(view)[0], value_of(view, cards)
    if isinstance(best, ThrowValue) and isinstance(chosen, ThrowValue):
        causes = _parts(view, best, chosen)
    else:
        causes = [_told(view, value.cards[0]) for value in (best, chosen)]
    if for_skunk := skunk_reasons(view, best, [chosen]):
        return *causes, *for_skunk
    better, worse = f"{best.chance:.1%}", f"{chosen.chance:.1%}"
    wins = f"Either wins {better}" if better == worse else f"It wins {better}, not {worse}"
    return *causes, _balance(best, chosen), wins


def _parts(view: View, best: ThrowValue, chosen: ThrowValue) -> list[str]:
    """The two parts of the deal that the throws differ most in, a gain before a loss."""
    box = f"{'Your' if view.dealer else 'Their'} {view.rules.box_name}"
    parts = [
        (best.hand - chosen.hand, f"Your hand averages {best.hand:.1f}, not {chosen.hand:.1f}"),
        (
            (best.box - chosen.box) * (1 if view.dealer else -1),
            f"{box} averages {best.box:.1f}, not {chosen.box:.1f}",
        ),
        (best.pegging - chosen.pegging, f"It pegs {best.pegging:+.1f}, not {chosen.pegging:+.1f}"),
    ]
    largest = sorted(parts, key=lambda part: -abs(part[0]))[:2]
    return [words for gain, words in sorted(largest, reverse=True) if abs(gain) >= _WORTH_SAYING]


def _told(view: View, card: Card) -> str:
    words = effect(view, card)
    return f"{card.label} {words[0].lower()}{words[1:]}"


def _balance(best: Value, chosen: Value) -> str:
    gain = best.points - chosen.points
    if gain >= _WORTH_SAYING:
        return f"In all, it is {gain:.1f} points better"
    if gain <= -_WORTH_SAYING:
        return f"It gives up {-gain:.1f} points for the board"
    return "The points are level: the board decides"
