"""What system services remember. A change lasts only for the run."""

from dataclasses import dataclass, field

# These are the United Kingdom's dialling code, formats, separators, currency and working days.
_COUNTRY = b"\x2c\0\0\0\1\0\0\1\2\1\1,./:\x9c".ljust(27, b"\0") + b"\3\3\x1f".ljust(13, b"\0")


@dataclass
class SystemSettings:
    """The settings of the machine, and of the program as a client of the system's servers."""

    contrast: int
    country: bytes = _COUNTRY
    auto_off: int = 300  # The idle seconds before the machine switches off.
    in_front: bool = True
    # Each has a code and modifiers.
    captured_keys: set[tuple[int, int]] = field(default_factory=set)
    leaves_disabled: int = 1
    # For each watcher of the drives, how many changes there had been when it last asked.
    changes_seen: dict[int, int] = field(default_factory=dict)
