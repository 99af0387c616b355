"""Reads Markdown as a tree of help topics, and writes a resource file's help as Markdown."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from psioncrib.formats.rsc import ResourceFile
from psioncrib.opl.inspect.help import KEY_SIGNS, help_pages
from psioncrib.printable import printable
from psioncrib.toolchain.markdown import escaped

# The characters for the help font's key symbols. Unicode has none for the Psion key, code 2.
SIGNS = KEY_SIGNS | {2: "≚"}
_FRONT_MATTER = re.compile(r"\A---\n\w+:.*?\n---\n", re.DOTALL)
_DEEPEST_HEADING = 6


class Line(NamedTuple):
    """A line of help before it is wrapped. `indent` goes before each part after the first."""

    text: str
    indent: str = ""


@dataclass
class Topic:
    """A heading, with the text and the deeper headings that follow it."""

    title: str
    level: int = 0
    lines: list[Line] = field(default_factory=list)
    topics: list["Topic"] = field(default_factory=list)

    def walk(self) -> Iterator["Topic"]:
        """Yield this topic and all below it, in the order of their headings."""
        yield self
        for topic in self.topics:
            yield from topic.walk()


def read_topics(markdown: str, default_title: str) -> Topic:
    """Return the top topic, which holds all the others.

    If one heading is above everything else, that is the top. Otherwise one is made, with the title
    `default_title`.
    """
    tokens = MarkdownIt().enable("table").parse(_FRONT_MATTER.sub("", markdown))
    path = [Topic(default_title)]
    for block in SyntaxTreeNode(tokens).children:
        if block.type == "heading":
            topic = Topic(_inline_text(block).replace("\n", " "), int(block.tag[1]))
            while path[-1].level >= topic.level:
                path.pop()
            path[-1].topics.append(topic)
            path.append(topic)
        elif lines := [*_block_lines(block)]:
            path[-1].lines += [Line(""), *lines] if path[-1].lines else lines
    root = path[0]
    return root.topics[0] if len(root.topics) == 1 and not root.lines else root


def _block_lines(block: SyntaxTreeNode) -> Iterator[Line]:
    if block.type in ("bullet_list", "ordered_list"):
        for number, item in enumerate(block.children, int(block.attrs.get("start", 1))):
            mark = "- " if block.type == "bullet_list" else f"{number}. "
            margin = " " * len(mark)
            for at, line in enumerate(_block_lines(item)):
                yield Line((margin if at else mark) + line.text, margin + line.indent)
    elif block.type in ("fence", "code_block"):
        yield from map(Line, block.content.expandtabs(4).splitlines())
    elif block.type == "html_block":
        text = _without_markup(block.content).strip()
        yield from map(Line, text.splitlines())
    elif block.type == "tr":
        yield Line(": ".join(filter(None, map(_inline_text, block.children))), "  ")
    elif block.type in ("paragraph", "heading"):
        yield from map(Line, _inline_text(block).split("\n"))
    else:
        for child in block.children:
            yield from _block_lines(child)


def _inline_text(node: SyntaxTreeNode) -> str:
    if node.type == "softbreak":
        return " "
    if node.type == "hardbreak":
        return "\n"
    if node.type == "html_inline":
        return _without_markup(node.content)
    if node.children:
        return "".join(map(_inline_text, node.children))
    return node.content.replace("\t", " ")


def _without_markup(html: str) -> str:
    """Drop comments and tags for emphasis. Any other tag is text, such as <Enter>."""
    html = re.sub(r"(?i)<br ?/?>", "\n", html)
    return re.sub(r"(?is)<!--.*?-->|</?(?:b|i|u|em|strong|kbd|code)>", "", html)


def help_as_markdown(file: ResourceFile) -> list[str]:
    """Return the lines of a Markdown file from which the same pages can be made again."""
    pages = help_pages(file)
    below = {number: file.help_index(page.topics) or () for number, page in pages.items()}
    listed = {number for numbers in below.values() for number in numbers}
    # This stack has a page's number and heading level. Pages that no other lists are taken first.
    waiting = [
        (number, 1) for number in sorted(pages, key=lambda n: (n in listed, n), reverse=True)
    ]
    lines: list[str] = []
    written: set[int] = set()
    while waiting:
        number, level = waiting.pop()
        if number in written or number not in pages:
            continue
        page = pages[number]
        # The index is left out, since building help from Markdown makes a new one. It is a
        # top-level page with no text, which lists only pages that have been written.
        has_new_topics = not written.issuperset(pages.keys() & below[number])
        if level == 1 and written and not page.lines and not has_new_topics:
            continue
        written.add(number)
        title, *text = (_markdown_line(each, file) for each in (page.title, *page.lines))
        lines += [f"{'#' * min(level, _DEEPEST_HEADING)} {title}", ""]
        for line, following in zip(text, [*text[1:], ""], strict=False):
            lines.append(f"{line}  " if line and following else line)
        lines += [""] if text else []
        waiting += ((topic, level + 1) for topic in reversed(below[number]))
    return lines[:-1]


def _markdown_line(text: str, file: ResourceFile) -> str:
    line = escaped(printable(file.recoded(text).translate(SIGNS)).rstrip())
    return f"&#32;{line[1:]}" if line.startswith(" ") else line
