"""Draws the faces and backs of cards in pixels, in two designs (*decks*): classic and bold.

The caller draws the card's border.
"""

from collections.abc import Callable
from functools import cache

from psioncrib.cribbage.cards import JACK, Card
from psioncrib.game.paint import art
from psioncrib.game.paint.layout import CardFace
from psioncrib.graphics.fonts import Font
from psioncrib.graphics.picture import Picture
from psioncrib.graphics.rect import Rect

# Each pip is its column (0 to 2) and its height (0 to 6), as on a real card.
_PIPS = {
    2: "10 16",
    3: "10 13 16",
    4: "00 20 06 26",
    5: "00 20 13 06 26",
    6: "00 20 03 23 06 26",
    7: "00 20 11 03 23 06 26",
    8: "00 20 11 03 23 15 06 26",
    9: "00 20 02 22 13 04 24 06 26",
    10: "00 20 11 02 22 04 24 15 06 26",
}

# Card backs, by deck and whether the screen has grey. Each function takes a pixel's distances from
# the centre, and returns "#" for black, "+" for grey or "." for white.
_BACKS: dict[tuple[str, bool], Callable[[int, int], str]] = {
    ("classic", False): lambda x, y: "#."[(x + y) % 2],
    ("classic", True): lambda x, y: "#" if (x + y) % 6 == 0 or (x - y) % 6 == 0 else "+",
    ("bold", False): lambda x, y: "##."[(x + y) % 3],
    ("bold", True): lambda x, y: "###+..+"[(x + y) % 7],
}


def small(picture: Picture, place: Rect, face: CardFace, deck: str, font: Font) -> None:
    """Draw a card's face or back at the Series 3's size."""
    card, x, y = face.card, place.x, place.y
    if card is None:
        _centre(picture, _back(deck, False, place.width - 4, place.height - 4), place)
    elif deck == "bold" and not face.covered:
        _centre(picture, art.large_rank(card.pip, 2, 1.25, 2), Rect(x, y + 3, place.width, 12))
        _centre(picture, art.suit(card, 11), Rect(x, y + 17, place.width, 11))
    else:
        picture.stamp(font.render(card.pip), x + (2 if card.rank == 10 else 3), y + 3)
        if face.covered:
            picture.draw(art.suit(card, 7), x + 3, y + 12)
        elif card.rank < JACK:
            picture.draw(art.suit(card, 11), x + 5, y + 15)
        else:
            picture.draw(art.suit(card, 7), x + 11, y + 3)
            picture.draw(art.sprite(f"{card.pip}11"), x + 5, y + 14)


def large(picture: Picture, place: Rect, face: CardFace, deck: str, font: Font) -> None:
    """Draw a card's face or back at the Series 3a's size."""
    card, x, y = face.card, place.x, place.y
    if card is None:
        _centre(picture, _back(deck, True, place.width - 8, place.height - 8), place)
        picture.outline(place.inset(3))
    elif deck == "bold" and not face.covered:
        _centre(picture, art.large_rank(card.pip, 4.5, 2.75, 4), Rect(x, y + 6, place.width, 26))
        _centre(picture, art.suit(card, 21), Rect(x, y + 37, place.width, 21))
    else:
        rank = font.render(card.pip)
        for left, top in ((x + 4, y + 2), (place.right - 11 - rank.width, place.bottom - 15)):
            picture.stamp(rank, left, top)
            picture.draw(art.suit(card, 7), left + rank.width, top + 3)
        _picture(picture, place, card)


def _picture(picture: Picture, place: Rect, card: Card) -> None:
    if card.rank == 1:
        _centre(picture, art.suit(card, 21), place)
    elif card.rank >= JACK:
        _centre(picture, art.sprite(f"{card.pip}25"), place)
    else:
        for column, height in map(tuple, _PIPS[card.rank].split()):
            x, y = place.x + 9 + 9 * int(column), place.y + 16 + 4 * int(height)
            picture.draw(art.suit(card, 7), x, y)


def _centre(picture: Picture, sprite: Picture, area: Rect) -> None:
    x, y = (area.width - sprite.width) // 2, (area.height - sprite.height) // 2
    picture.draw(sprite, area.x + x, area.y + y)


@cache
def _back(deck: str, grey: bool, width: int, height: int) -> Picture:
    pattern = _BACKS[deck, grey]
    # The pattern is given each pixel's distance from the centre, so that it is symmetrical.
    across = [abs(2 * x + 1 - width) // 2 for x in range(width)]
    down = [abs(2 * y + 1 - height) // 2 for y in range(height)]
    return Picture.from_art(["".join(pattern(x, y) for x in across) for y in down])
