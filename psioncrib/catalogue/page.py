"""`index.html`: one page that needs no other file, and runs no script."""

import html
import os
from base64 import b64encode
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePath
from urllib.parse import quote

from psioncrib.archive.packages import ProgramFolders
from psioncrib.catalogue.converting import CatalogueEntry
from psioncrib.formats.common import counted
from psioncrib.opl.inspect.dialogs import FoundDialog
from psioncrib.printable import printable

OPENING = '<!doctype html>\n<html lang="en">\n<meta name="generator" content="psioncrib extract">\n'
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_MOST_LINKS, _MOST_PROBLEMS, _MOST_PASSAGES = 6, 3, 300
_MOST_HELP_FILES = 4


def census(files: Sequence[CatalogueEntry]) -> str:
    kinds = Counter(each.kind for each in files)
    others = kinds.pop("", 0)
    words = [counted(number, kind) for kind, number in kinds.most_common()]
    return ", ".join([*words, *[counted(others, "other file")] * bool(others)])


def page(title: str, files: Sequence[CatalogueEntry]) -> bytes:
    style = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
    parts = [
        f'{OPENING}<meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{_text(title)}</title>\n<style>\n{style}</style>",
        f'<h1>{_text(title)}</h1>\n<p class="dim">{_text(census(files))}</p>',
        *_programs(files),
        *_pictures([each for each in files if each.png and not each.is_program]),
        "<h2>Every file</h2>\n<table>",
        '<tr><th>File and SHA-256<th>Is<th class="size">Bytes<th>Made from it',
        *map(_row, files),
        "</table>\n</html>\n",
    ]
    return "\n".join(parts).encode()


def _programs(files: Sequence[CatalogueEntry]) -> Iterator[str]:
    programs = [each for each in files if each.is_program]
    helps = _help_files(programs, files)
    for title, kind in (
        ("Applications", "OPL application"),
        ("Modules", "OPL module"),
        ("Native programs", "native program"),
    ):
        if alike := [each for each in programs if each.kind == kind]:
            yield f'<h2>{title}</h2>\n<div class="programs">'
            for program in alike:
                yield from _program(program, helps[program.place][:_MOST_HELP_FILES])
            yield "</div>"


def _help_files(
    programs: list[CatalogueEntry], files: Sequence[CatalogueEntry]
) -> dict[PurePath, list[CatalogueEntry]]:
    """Those in a program's package that have its name; or all there, if it is the only one."""
    packages = ProgramFolders(each.place for each in programs)
    owners: dict[PurePath, dict[str, list[CatalogueEntry]]] = defaultdict(dict)
    applications: dict[PurePath, list[CatalogueEntry]] = defaultdict(list)
    for program in programs:
        folder = packages.folder_of(program.place)
        owners[folder].setdefault(program.place.stem.upper(), []).append(program)
        applications[folder] += [program] * (program.kind == "OPL application")
    found: dict[PurePath, list[CatalogueEntry]] = defaultdict(list)
    for file in files:
        home = next((each for each in file.place.parents if each in owners), None)
        if file.passages and not file.is_program and home is not None:
            only = applications[home] if len(applications[home]) == 1 else []
            for program in owners[home].get(file.place.stem.upper(), only):
                found[program.place].append(file)
    return found


def _program(program: CatalogueEntry, help_files: list[CatalogueEntry]) -> Iterator[str]:
    icon = _image("icon", program.png, "Icon") if program.png else ""
    facts = f"{program.summary} · {counted(program.size, 'byte')} · {program.label}"
    yield f"<article>\n<header>{icon}<div><h3>{_text(program.name)}</h3>"
    yield f'<p class="dim">{_text(facts)}</p></div></header>'
    if trial := program.trial:
        if trial.png:
            yield _image("screen", trial.png, f"The screen of {program.name}")
        yield f'<p class="{"bad" if trial.failed else "dim"}">{_text(trial.outcome)}</p>'
        yield from (f'<p class="dim">Note: {_text(n)}</p>' for n in trial.notes[:_MOST_PROBLEMS])
    yield _problems(program)
    for file in help_files:
        yield from _passages(f"Help, from {file.place.name}", file.passages)
    own = "Help" if program.kind == "native program" else "Help, dialogs and menus"
    yield from _passages(own, program.passages)
    yield f"<p>{_links(program)}</p>" * bool(program.made)
    yield f"<code>SHA-256 {program.sha256}</code>\n</article>"


def _passages(title: str, passages: list[FoundDialog]) -> Iterator[str]:
    if not passages:
        return
    yield f"<details><summary>{_text(title)} ({len(passages):,})</summary><div>"
    for passage in passages[:_MOST_PASSAGES]:
        lines = "\n".join(_text(line.text) for line in passage.lines)
        yield f"<h4>{_text(passage.heading)}</h4><pre>{lines}</pre>"
    yield '<p class="dim">The text file has the rest.</p>' * (len(passages) > _MOST_PASSAGES)
    yield "</div></details>"


def _pictures(files: list[CatalogueEntry]) -> Iterator[str]:
    if files:
        yield '<h2>Pictures and fonts</h2>\n<div class="pictures">'
        for file in files:
            caption = f"{_text(file.place.name)}<br>{_text(file.summary)}"
            picture = _image("", file.png, file.place.name)
            yield f"<figure>{picture}<figcaption>{caption}</figcaption></figure>"
        yield "</div>"


def _row(file: CatalogueEntry) -> str:
    what = ", ".join(filter(None, (file.kind, file.summary)))
    return (
        f"<tr><td>{_text(file.label)}<br><code>{file.sha256}</code>{_problems(file)}"
        f'<td>{_text(what)}<td class="size">{file.size:,}<td>{_links(file)}'
    )


def _problems(file: CatalogueEntry) -> str:
    return "".join(f'<p class="bad">{_text(each)}</p>' for each in file.problems[:_MOST_PROBLEMS])


def _links(file: CatalogueEntry) -> str:
    """Only to files of our own making: one from the archive could be a page, with scripts."""
    links = (
        f'<a href="./{quote(os.fsencode(path.as_posix()))}">{_text(path.name)}</a>'
        for path in file.made[:_MOST_LINKS]
    )
    more = len(file.made) - _MOST_LINKS
    return " · ".join(links) + f" and {more:,} more" * (more > 0)


def _image(style: str, png: bytes, description: str) -> str:
    source = f"data:image/png;base64,{b64encode(png).decode()}"
    return f'<div class="lcd {style}"><img alt="{_text(description)}" src="{source}"></div>'


def _text(words: str) -> str:
    return html.escape(printable(words))
