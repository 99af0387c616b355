"""Writes the site's pages from the templates."""

import json
import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path, PurePath
from typing import Any, NamedTuple
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup

from psioncrib.catalogue.entries import Content, Entry, slug
from psioncrib.catalogue.grouping import PackagePage, program_order
from psioncrib.formats.common import counted
from psioncrib.machines import MACHINES
from psioncrib.opl.inspect.help import KEY_SIGNS
from psioncrib.printable import printable
from psioncrib.toolchain.outputs import write_output

PAGE_LENGTH = 48  # A list has this many entries on a page.
_FULL_LINE = 36  # A line of help with this many characters was broken only to fit the screen.


class Listing(NamedTuple):
    """The entries that one value of one filter picks. It has pages that need no script."""

    filter: str
    value: str
    entries: list[Entry]

    def page(self, number: int = 1) -> str:
        return f"lists/{self.filter}-{slug(self.value)}-{number}.html"


class Pages:
    """Renders one site. `index` is its first page, and `catalogue` the folder of all the others."""

    def __init__(
        self, index: Path, catalogue: Path, title: str, content_of: Callable[[Entry], Content]
    ) -> None:
        self._index, self._catalogue = index, catalogue
        self._templates = Environment(
            loader=PackageLoader("psioncrib.catalogue"),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            finalize=_visible,
            auto_reload=False,
        )
        self._templates.filters.update(
            url=_url, counted=counted, markdown=_markdown, reflow=_reflow
        )
        self._templates.globals.update(
            site_title=title,
            index=index.name,
            catalogue_name=catalogue.name,
            content_of=content_of,
            machines=MACHINES,
            page_length=PAGE_LENGTH,
        )

    def write(self, packages: Sequence[PackagePage], player: dict[str, str]) -> None:
        """Write every page.

        `player` has the two URLs that a browser needs to run a program: "bundle" for our Python
        code, and "pyodide" for the Python that runs it.
        """
        entries = [entry for package in packages for entry in package.files]
        entries.sort(key=lambda entry: (not entry.is_program, *program_order(entry)))
        listings = _listings(entries)
        for package in packages:
            self._write(package.page, "package.html", package=package)
            for entry in package.files:
                self._write(entry.page, "file.html", entry=entry, package=package, player=player)
        for listing in listings:
            self._write_listing(listing)
        self._write("lists/packages.html", "packages.html", packages=packages)
        failures = [entry for entry in entries if entry.failed]
        self._write("lists/failures.html", "failures.html", failures=failures)
        rows = json.dumps([_search_row(entry) for entry in entries], separators=(",", ":"))
        write_output(self._catalogue / "search-data.js", f"searchData({rows});\n".encode())
        page = self._templates.get_template("index.html").render(
            root="./", listings=listings, package_count=len(packages), failures=failures
        )
        write_output(self._index, page.encode())

    def _write_listing(self, listing: Listing) -> None:
        starts = range(0, len(listing.entries), PAGE_LENGTH)
        for number, start in enumerate(starts, 1):
            shown = listing.entries[start : start + PAGE_LENGTH]
            values = {"listing": listing, "shown": shown, "number": number, "last": len(starts)}
            self._write(listing.page(number), "list.html", **values)

    def _write(self, name: str, template: str, **values: Any) -> None:
        page = self._templates.get_template(template).render(root="../../", **values)
        write_output(self._catalogue / name, page.encode())


def _filter_values(entry: Entry) -> Iterator[tuple[str, str]]:
    yield "kind", entry.kind
    if entry.machine_title:
        yield "machine", entry.machine_title
    if entry.result:
        yield "result", entry.result


def _listings(entries: list[Entry]) -> list[Listing]:
    """Return the list of programs if there are any, that of all files, and one for each filter."""
    picked: dict[tuple[str, str], list[Entry]] = defaultdict(list)
    for entry in entries:
        if entry.is_program:
            picked["all", "program"].append(entry)
        picked["all", "file"].append(entry)
        for choice in _filter_values(entry):
            picked[choice].append(entry)
    return [Listing(*choice, members) for choice, members in picked.items()]


def _search_row(entry: Entry) -> dict[str, str]:
    """Return what the index's script needs, to find an entry and to draw its card."""
    picture = entry.screenshot or entry.thumbnail
    row = {
        "title": entry.title or entry.name,
        "label": entry.label,
        "page": entry.page,
        "picture": _url(picture) if picture else "",
        **dict(_filter_values(entry)),
    }
    return {key: _visible(value) for key, value in row.items() if value}


def _url(path: PurePath | str) -> str:
    return quote(os.fsencode(PurePath(path).as_posix()))


def _reflow(lines: Iterable[str]) -> list[str]:
    """Join the lines of a sentence, so that a narrow window can break them elsewhere."""
    joined: list[str] = []
    previous = ""
    for line in map(str.strip, lines):
        if len(previous) >= _FULL_LINE and line.lstrip("'\"(")[:1].islower():
            joined[-1] += f" {line}"
        else:
            joined.append(line)
        previous = line
    return joined


def _markdown(text: str) -> Markup:
    """Return HTML for the Markdown of a Word file. Links, pictures and tags stay plain text."""
    renderer = MarkdownIt("zero").enable(
        ["heading", "list", "emphasis", "escape", "newline", "entity"]
    )
    return Markup(renderer.render(_visible(text)))


def _visible(value: Any) -> Any:
    """Show the handheld's signs for its keys, and spell out other control characters."""
    if isinstance(value, Markup) or not isinstance(value, str) or value.isprintable():
        return value
    lines = value.translate(KEY_SIGNS).replace("\f", "\n").expandtabs(4).split("\n")
    return "\n".join(map(printable, lines))
