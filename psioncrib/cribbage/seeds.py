"""Numbers that follow from a seed, and are the same on any machine."""

import hashlib


def derived_number(seed: int | str, occasion: str, limit: int) -> int:
    """From 0 up to `limit`, which is left out."""
    return int.from_bytes(hashlib.sha256(f"{seed}/{occasion}".encode()).digest()) % limit
