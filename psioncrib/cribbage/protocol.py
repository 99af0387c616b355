"""The engine protocol: requests and answers, as JSON objects. Both ends are here.

An *engine* is a program that is sent a position, and answers with a move or a score.
"""

from typing import Any

from psioncrib.cribbage.cards import Card, CardError, names, parse_card, require_different
from psioncrib.cribbage.players import Player
from psioncrib.cribbage.rules import COUNT_LIMIT, GAME_HOLE, Rules
from psioncrib.cribbage.scoring import count, score_hand, score_play, total
from psioncrib.cribbage.view import PlayedCard, View
from psioncrib.errors import PsioncribError

Message = dict[str, Any]

MAX_MESSAGE = 10_000  # The most bytes in a line
_MOST_PLAYS = 8


class ProtocolError(PsioncribError, ValueError):
    """A request or an answer is not what the protocol calls for."""


def request_for(view: View) -> Message:
    """Return the request that asks an engine for its move in this position."""
    request = {"hand": names(view.hand), "dealer": view.dealer, "scores": list(view.scores)}
    if view.starter is None:
        return {"op": "discard", **request}
    return {
        "op": "play",
        **request,
        "discarded": names(view.discarded),
        "starter": str(view.starter),
        "plays": [{"by": "me" if mine else "them", "card": str(card)} for mine, card in view.plays],
    }


def answer(request: object, player: Player, rules: Rules) -> Message:
    """Return an engine's answer to a request. A bad request gets an "error" answer."""
    try:
        if not isinstance(request, dict):
            raise ProtocolError("a request is a JSON object")
        return _answer(request, player, rules)
    except (ProtocolError, CardError) as error:
        return {"error": str(error)}


def read_card(message: Message, name: str) -> Card:
    if not isinstance(text := message.get(name), str):
        raise ProtocolError(f'"{name}" must be a card, such as "5H"')
    return parse_card(text)


def read_cards(message: Message, name: str, least: int, most: int = 0) -> tuple[Card, ...]:
    """Return the `least` to `most` cards in a field. With no `most`, there are exactly `least`."""
    most = most or least
    texts = message.get(name)
    if not (
        isinstance(texts, list)
        and least <= len(texts) <= most
        and all(isinstance(text, str) for text in texts)
    ):
        size = least if least == most else f"{least} to {most}"
        raise ProtocolError(f'"{name}" must be a list of {size} cards')
    cards = tuple(map(parse_card, texts))
    require_different(cards)
    return cards


def _answer(request: Message, player: Player, rules: Rules) -> Message:
    match request.get("op"):
        case "discard":
            hand = read_cards(request, "hand", 6)
            view = View(rules, hand, _flag(request, "dealer"), _scores(request))
            return {"discard": names(player.throw(view))}
        case "play":
            return {"card": str(player.play(_play_view(request, rules)))}
        case "score":
            hand, starter = read_cards(request, "hand", 4), read_card(request, "starter")
            box = _flag({"box": False} | request, "box")
            return {"points": total(score_hand(hand, starter, box=box, rules=rules))}
        case "peg":
            pile = read_cards(request, "pile", 1, 13)
            if count(pile) > COUNT_LIMIT:
                raise ProtocolError(f"the pile makes {count(pile)}, which is over {COUNT_LIMIT}")
            return {"points": total(score_play(pile))}
    raise ProtocolError('"op" must be discard, play, score or peg')


def _play_view(request: Message, rules: Rules) -> View:
    hand, discarded = read_cards(request, "hand", 1, 4), read_cards(request, "discarded", 2)
    starter, plays = read_card(request, "starter"), _plays(request)
    require_different([*hand, *discarded, starter, *(card for _, card in plays)])
    mine = sum(played.mine for played in plays)
    if len(hand) + mine != 4 or len(plays) - mine > 4:
        raise ProtocolError("each player has four cards, held and played together")
    view = View(rules, hand, _flag(request, "dealer"), _scores(request), discarded, starter, plays)
    check_turns(view)
    return view


def _plays(request: Message) -> tuple[PlayedCard, ...]:
    plays = request.get("plays")
    if not (
        isinstance(plays, list)
        and len(plays) < _MOST_PLAYS
        and all(isinstance(play, dict) and play.get("by") in ("me", "them") for play in plays)
    ):
        raise ProtocolError('"plays" must list up to 7 of {"by": "me" or "them", "card": ...}')
    return tuple(PlayedCard(play["by"] == "me", read_card(play, "card")) for play in plays)


def check_turns(view: View) -> None:
    """Raise `ProtocolError` unless the cards were played in turn and it is now our turn.

    Either player may have led, and the other may have said go whenever a ten would not fit.
    """
    held = list(view.kept)
    others, room, last = 4, COUNT_LIMIT, None
    for number, (mine, card) in enumerate([*view.plays, PlayedCard(True, view.playable[0])], 1):
        i_can_go = any(one.value <= room for one in held)
        they_must_go = others > 0 and room >= 10
        if card.value > room:
            # The count starts again. Whoever played last leads only if the other has no cards.
            waiter_has_cards = others > 0 if mine else bool(held)
            right = not (i_can_go or they_must_go or (mine == last and waiter_has_cards))
            room = COUNT_LIMIT
        else:
            right = mine != last or not (they_must_go if mine else i_can_go)
        if not right:
            late = number > len(view.plays)
            raise ProtocolError("it is their turn" if late else f"{card} was played out of turn")
        held = [one for one in held if one != card]
        if not mine:
            others -= 1
        room, last = room - card.value, mine


def _flag(request: Message, name: str) -> bool:
    if not isinstance(value := request.get(name), bool):
        raise ProtocolError(f'"{name}" must be true or false')
    return value


def _scores(request: Message) -> tuple[int, int]:
    scores = request.get("scores", [0, 0])
    if not (
        isinstance(scores, list)
        and len(scores) == 2
        and all(type(score) is int and 0 <= score < GAME_HOLE for score in scores)
    ):
        raise ProtocolError(f'"scores" must be two whole numbers from 0 to {GAME_HOLE - 1}')
    return scores[0], scores[1]
