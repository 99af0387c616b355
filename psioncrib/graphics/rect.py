"""Rectangles, in pixels or in character cells."""

from typing import NamedTuple


class Rect(NamedTuple):
    """A rectangle, given by its top left corner and its size."""

    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        """The first column outside the rectangle."""
        return self.x + self.width

    @property
    def bottom(self) -> int:
        """The first row outside the rectangle."""
        return self.y + self.height

    def inset(self, by: int) -> "Rect":
        """Return the rectangle shrunk by `by` on every side."""
        return Rect(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)

    def widened(self, by: int) -> "Rect":
        """Return the rectangle grown by `by` on the left and on the right."""
        return Rect(self.x - by, self.y, self.width + 2 * by, self.height)

    def extended(self, left: int, right: int) -> "Rect":
        """Return the rectangle grown by so much on each side. A negative number shrinks it."""
        return Rect(self.x - left, self.y, self.width + left + right, self.height)

    def moved(self, dx: int, dy: int) -> "Rect":
        return Rect(self.x + dx, self.y + dy, self.width, self.height)

    def contains(self, x: int, y: int) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def encloses(self, other: "Rect") -> bool:
        return (
            self.x <= other.x
            and self.y <= other.y
            and other.right <= self.right
            and other.bottom <= self.bottom
        )

    def overlap(self, other: "Rect") -> "Rect | None":
        x, y = max(self.x, other.x), max(self.y, other.y)
        width, height = min(self.right, other.right) - x, min(self.bottom, other.bottom) - y
        return Rect(x, y, width, height) if width > 0 and height > 0 else None

    def without(self, other: "Rect") -> list["Rect"]:
        """Return what `other` does not cover, as up to four rectangles."""
        if not (hole := self.overlap(other)):
            return [self]
        parts = (
            Rect(self.x, self.y, self.width, hole.y - self.y),
            Rect(self.x, hole.y, hole.x - self.x, hole.height),
            Rect(hole.right, hole.y, self.right - hole.right, hole.height),
            Rect(self.x, hole.bottom, self.width, self.bottom - hole.bottom),
        )
        return [part for part in parts if part.width and part.height]
