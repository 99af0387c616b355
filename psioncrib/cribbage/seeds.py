"""Numbers that follow from a seed, and are the same on any machine."""

import hashlib

LARGEST_SEED = 2**64 - 1
NEW_SEEDS = 10**8  # The seeds that we choose are below this, so they are short enough to note down.


def derived_number(seed: int | str, occasion: str, limit: int) -> int:
    """Return a number from 0 to `limit` - 1 that depends only on the seed and the occasion.

    `occasion` is any text that tells one use of a seed from another, such as "next game".
    """
    return int.from_bytes(hashlib.sha256(f"{seed}/{occasion}".encode()).digest()) % limit
