"""The kinds of line that a dialog holds. The editors, which take longer to import, are not here."""

from psioncrib.ui.fields.buttons import Button, Buttons
from psioncrib.ui.fields.choice import Choice
from psioncrib.ui.fields.field import Field, RefusalError, ValueArea
from psioncrib.ui.fields.text_line import TextLine

__all__ = ["Button", "Buttons", "Choice", "Field", "RefusalError", "TextLine", "ValueArea"]
