"""The one dialog or menu that a program is putting together. Starting either drops the other."""

from collections.abc import Callable
from dataclasses import dataclass, field

from psioncrib.runtime.codegen.units import Frame
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.popups.dialog_block import DialogBlock
from psioncrib.ui.canvas import Canvas
from psioncrib.ui.fields import Buttons, Field
from psioncrib.ui.menu import MenuCard


@dataclass
class PendingDialog:
    """A dialog from its dINIT until DIALOG shows it."""

    frame: Frame  # Only the procedure that started the dialog may add to it.
    title: str
    canvas: Canvas
    block: DialogBlock
    position: tuple[int, int] = (0, 0)
    fields: list[Field] = field(default_factory=list)
    stores: list[Callable[[], None]] = field(default_factory=list)
    # DIALOG calls these. They read, and later free, any array object that holds a choice list.
    before_showing: list[Callable[[], None]] = field(default_factory=list)
    after_closing: list[Callable[[], None]] = field(default_factory=list)

    def add(self, line: Field, store: Callable[[], None] = lambda: None) -> None:
        """Add a line. `store` will put its value in the program's variable."""
        if self.fields and isinstance(self.fields[-1], Buttons):
            raise OplError(Err.STRUCTURE)
        rows = len(self.fields) + (1 if self.title else 0)
        if rows >= self.canvas.metrics.dialog.most_rows:
            raise OplError(Err.TOO_MANY_ITEMS)
        self.append(line)
        self.stores.append(store)

    def append(self, line: Field) -> None:
        self.fields.append(line)
        self.block.add(rule=line.rule)


class PopupBuilder:
    """Holds the dialog, or the menu's cards, that the program is building."""

    def __init__(self) -> None:
        self.draft: PendingDialog | list[MenuCard] | None = None
        self.menu_place = 0, 0  # The card and option where the last menu was left.

    def start(self, draft: PendingDialog | list[MenuCard]) -> None:
        if isinstance(self.draft, list):
            self.menu_place = 0, 0
        self.draft = draft

    def dialog(self, frame: Frame) -> PendingDialog:
        """Return the dialog being built, or raise if this procedure did not start one."""
        if not isinstance(self.draft, PendingDialog) or self.draft.frame is not frame:
            raise OplError(Err.STRUCTURE)
        return self.draft

    def cards(self) -> list[MenuCard]:
        """Return the cards of the menu being built, or raise if there is none."""
        if not isinstance(self.draft, list):
            raise OplError(Err.STRUCTURE)
        return self.draft
