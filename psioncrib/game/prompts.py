"""The card table as it looks when the player has something to decide."""

from dataclasses import replace

from psioncrib.cribbage.game import NINETEEN, Game, Phase
from psioncrib.game.picking import Picker
from psioncrib.game.scene import OWNERS, Announcement, SpreadPack, Table
from psioncrib.game.storage.saved_game import SavedGame
from psioncrib.game.typed_number import TypedNumber


def to_choose(table: Table, game: Game, picker: Picker, save: SavedGame) -> Table:
    """Return the table with a cursor, and a prompt to throw or play a card."""
    table = replace(table, cursor=picker.cursor, thrown=picker.thrown)
    if game.phase is Phase.PLAY:
        return replace(table, prompt="Play a card" if table.pile else "Lead a card")
    prompt = f"Throw two cards into {OWNERS[game.dealer]} {table.box_name}"
    prompt = "Throw one more (Esc takes back)" if picker.thrown else prompt
    return replace(table, prompt=prompt, caption=_caption(save))


def to_cut(table: Table, game: Game, place: int) -> Table:
    """Return the table with the pack spread out, and the cursor at `place`."""
    prize = "the starter" if game.deals else f"first {table.box_name}"
    return replace(
        table,
        cut=(),
        calls=(),
        spread=SpreadPack(game.cut_size, place),
        prompt=f"Cut for {prize}",
        caption=f"Card {place + 1} of {game.cut_size}",
        waiting=False,
    )


def to_count(table: Table, game: Game, claim: TypedNumber, *, muggins: bool) -> Table:
    """Return the table with the cards to count, and the count typed so far."""
    cards, box = game.to_show()
    note = ""
    if claim.value == NINETEEN:
        note = "Nineteen means nothing at all"
    elif muggins and claim.value is None:
        note = "Muggins: Enter alone is taken as a hint"
    return replace(
        table,
        hand=cards,
        claim=claim.shown(),
        calls=(Announcement(note, note),) if note else table.calls,
        prompt=f"Type the count of your {table.box_name if box else 'hand'}",
        waiting=True,
    )


def _caption(save: SavedGame) -> str:
    if save.match and not save.practice:
        return "Match {}-{}".format(*save.match.won)
    return "Practice" if save.practice else ""
