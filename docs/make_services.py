"""Rewrites the tables in services.md from the list in `psioncrib/opl/support.py`."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from psioncrib.opl import support
from psioncrib.opl.support import Level, ServiceGroup

PAGE = Path(__file__).with_name("services.md")
_TABLE = re.compile(r"(?m)^(<!-- generated: (\w+) -->\n\n)(?:\|.*\n)*")


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(row)} |\n" for row in (headings, *rows)]
    return lines[0] + "|---" * len(headings) + "|\n" + "".join(lines[1:])


def _numbers(group: ServiceGroup) -> str:
    return " ".join(f"`${word}`".replace("-", "`-`$") for word in group.spelling.split())


def _remark(group: ServiceGroup) -> str:
    remarks = ["Not on the Series 3"] if group.since_3a else []
    if group.level is Level.NO_EFFECT:
        remarks.append("No effect")
    return ". ".join(remarks)


def _tables() -> dict[str, str]:
    groups = support.service_groups()
    supported = [group for group in groups if group.level is not Level.LACKING]
    lacking = [group for group in groups if group.level is Level.LACKING]
    devices = [(f"`{name}:`", what, "Yes") for name, what in support.DEVICES.items()]
    devices += [(f"`{name}:`", what, "No: -41") for name, what in support.LACKING_DEVICES.items()]
    return {
        "services": _table(
            ("Subject", "Services", "For", "Remarks"),
            ((each.subject, _numbers(each), each.purpose, _remark(each)) for each in supported),
        ),
        "lacking": _table(
            ("Services", "For", "Error"),
            ((_numbers(each), each.purpose, str(each.error)) for each in lacking),
        ),
        "devices": _table(("Device", "Is", "Opens"), devices),
        "classes": _table(
            ("Library", "Class", "Is"),
            ((name, str(number), what) for (name, number), what in support.CLASSES.items()),
        ),
        "methods": _table(
            ("Handle", "Method", "Does"),
            (
                (f"`PEEKW(${pointer:X})`", str(number), what)
                for (pointer, number), what in support.SYSTEM_METHODS.items()
            ),
        ),
    }


def with_current_tables(page: str) -> str:
    tables = _tables()
    return _TABLE.sub(lambda found: found[1] + tables[found[2]], page)


if __name__ == "__main__":
    PAGE.write_text(with_current_tables(PAGE.read_text("utf-8")), "utf-8", newline="\n")
