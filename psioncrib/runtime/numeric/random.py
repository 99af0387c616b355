"""The generator behind RND."""


def next_random(state: int) -> int:
    return (state + 1) * 314159261 & 0xFFFF_FFFF


class Random:
    """A linear congruential generator with 32 bits of state."""

    def __init__(self, seed: int) -> None:
        self.state = seed

    def step(self) -> int:
        self.state = next_random(self.state)
        return self.state

    def fraction(self) -> float:
        """Return the next number from 0 up to 1, as RND does."""
        low = self.step()
        return ((self.step() & 0x1F_FFFF) << 32 | low) / 2**53
