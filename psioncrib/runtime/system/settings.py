"""What system services remember. A change lasts only for the run."""

from psioncrib.machines import SystemInfo

# These are the United Kingdom's dialling code, formats, separators, currency and working days.
_COUNTRY = b"\x2c\0\0\0\1\0\0\1\2\1\1,./:\x9c".ljust(27, b"\0") + b"\3\3\x1f\0"
_COUNTRY_SIZE = 40
_START_OF_WEEK = 24  # This is an offset in the country data.


class SystemSettings:
    """The settings of the machine, and of the program as a client of the system's servers."""

    def __init__(self, system: SystemInfo) -> None:
        self.contrast = system.contrast
        self.battery_type = system.battery_type
        self.backlight_ticks = system.backlight_ticks
        self.country = (_COUNTRY + bytes([system.last_country_flag])).ljust(_COUNTRY_SIZE, b"\0")
        self.auto_off = 300  # The idle seconds before the machine switches off.
        self.stays_on_with_mains = False
        self.notify_state = 1
        self.password = b""
        self.password_is_on = False
        self.leaves_disabled = 1
        # For each watcher of the drives, how many changes there had been when it last asked.
        self.changes_seen: dict[int, int] = {}

    @property
    def first_weekday(self) -> int:
        """The day that starts a week, where 0 is Monday."""
        return self.country[_START_OF_WEEK]
