"""Loads and saves psioncrib's own JSON files, such as settings and saved games.

Each is a JSON object (a "document") that states its kind and the version of its format.
A caller describes the content as a `msgspec.Struct`, and msgspec checks it. The text itself goes
through the standard library, because a stored path may hold lone surrogates, which msgspec refuses.
msgspec is slow to import, so it is left out until it is needed, which for most runs is never.
"""

import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypedDict, TypeVar

from psioncrib.errors import PsioncribError, os_reason
from psioncrib.storage.atomic import write_atomically

NEWEST = {"game": 2}  # The newest version of each kind. Every other kind has only version 1.
LARGEST = 1_000_000  # The size limit in bytes. A whole game takes about 3,000.
_LONGEST_CAUSE = 150  # msgspec quotes a bad value in full, so its message is cut to this length.

Document = dict[str, Any]
T = TypeVar("T")


class StoredFileError(PsioncribError):
    """A stored file cannot be used. The caller must leave it as it is."""


class NewerFileError(StoredFileError):
    """A stored file is not damaged, but a later release wrote it."""


class _Header(TypedDict):
    """The field that every stored file has, whatever its kind."""

    version: int


def load(path: Path, kind: str, model: type[T], check: Callable[[T], T] | None = None) -> T:
    """Return the file's content as a `model`, or raise `StoredFileError`.

    Unknown keys are ignored. `check` finds what types cannot: it returns the content, tidied if
    need be, or raises ValueError. A model's `__post_init__` may also raise that.
    """
    import msgspec

    try:
        with path.open("rb") as file:
            data = file.read(LARGEST + 1)
        content = msgspec.convert(_parse(data, kind), model)
        return check(content) if check else content
    except OSError as error:
        raise StoredFileError(f"{path}: {os_reason(error)}") from error
    except StoredFileError as error:
        raise type(error)(f"{path}: {error}") from error
    except (ValueError, msgspec.ValidationError) as error:
        raise StoredFileError(f"{path}: damaged: {str(error)[:_LONGEST_CAUSE]}") from error


def load_or_none(path: Path, kind: str, model: type[T]) -> T | None:
    """Return what `load` would, or None if the file is missing, unusable, or a pipe or device."""
    try:
        require_ordinary(path)
        return load(path, kind, model)
    except StoredFileError:
        return None


def save(path: Path, kind: str, content: object, *, durable: bool = True) -> bytes:
    """Write a Struct or dict atomically, making its folder if need be, and return the bytes.

    The file is of version 1, unless the content has a `version` of its own.
    """
    fields = content if isinstance(content, dict) else _to_builtins(content)
    document = {"format": f"psioncrib {kind}", "version": 1, **fields}
    data = json.dumps(document, indent=1, default=_to_builtins).encode() + b"\n"
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, data, durable=durable)
    return data


def exists(path: Path) -> bool:
    """Return whether the path exists. Unlike `Path.exists`, no permission error is raised."""
    return os.path.exists(path)  # noqa: PTH110


def require_ordinary(path: Path) -> None:
    """Refuse a pipe or a device, because opening one could wait for ever."""
    if exists(path) and not path.is_file():
        raise StoredFileError(f"{path}: not an ordinary file")


def _to_builtins(content: object) -> Any:
    import msgspec

    return msgspec.to_builtins(content)


def _parse(data: bytes, kind: str) -> Document:
    """Return the JSON object in `data`, after checking its kind and version."""
    import msgspec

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
    version = msgspec.convert(document, _Header)["version"]
    if version > NEWEST.get(kind, 1):
        raise NewerFileError(f"written by a newer psioncrib (format {version}); upgrade to open it")
    if version < 1:
        raise ValueError(f"there is no format {version}")
    return document
