"""Stored files: JSON objects that say what they are, and in which version of the format."""

import json
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any, TypeVar

from psioncrib.atomic import write_atomically
from psioncrib.errors import PsioncribError, os_reason

VERSION = 1
LARGEST = 1_000_000  # Bytes; a whole game takes about 3,000

Document = dict[str, Any]
T = TypeVar("T")


class StoredFileError(PsioncribError):
    """A stored file cannot be used. It must then be left as it is."""


def read(path: Path, kind: str, interpret: Callable[[Document], T]) -> T:
    """`interpret` raises ValueError, in words for the user, for a document that is damaged."""
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST + 1)
        return interpret(_parse(data, kind))
    except OSError as error:
        raise StoredFileError(f"{path}: {os_reason(error)}") from error
    except StoredFileError as error:
        raise StoredFileError(f"{path}: {error}") from error
    except ValueError as error:
        raise StoredFileError(f"{path}: damaged: {error}") from error


def write(path: Path, kind: str, document: Document, *, durable: bool = True) -> bytes:
    whole = {"format": f"psioncrib {kind}", "version": VERSION, **document}
    data = json.dumps(whole, indent=1).encode() + b"\n"
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, data, durable=durable)
    return data


def field(document: Document, name: str, kind: type[T], default: T | None = None) -> T:
    value = document.get(name, default)
    if type(value) is not kind:
        raise ValueError(f'"{name}" is missing or of the wrong type')
    return value


def items(document: Document, name: str, kind: type[T]) -> list[T]:
    values = field(document, name, list)
    return [field({name: value}, name, kind) for value in values]


def choice(document: Document, name: str, options: Collection[str]) -> str:
    value = field(document, name, str)
    if value not in options:
        raise ValueError(f'"{name}" is not one of {", ".join(options)}')
    return value


def _parse(data: bytes, kind: str) -> Document:
    foreign = StoredFileError(f"not a psioncrib {kind} file")
    if not data.strip():
        raise StoredFileError("the file is empty")
    if len(data) > LARGEST:
        raise foreign
    try:
        document = json.loads(data)
    except (ValueError, RecursionError):
        if data.lstrip().startswith(b"{"):
            raise ValueError("it is cut short, or is not valid JSON") from None
        raise foreign from None
    if not isinstance(document, dict) or document.get("format") != f"psioncrib {kind}":
        raise foreign
    version = field(document, "version", int)
    if version > VERSION:
        raise StoredFileError(
            f"written by a newer psioncrib (format {version}); upgrade to open it"
        )
    if version < 1:
        raise ValueError(f"there is no format {version}")
    return document
