"""Reading and writing users' files, with refusals that say what to do."""

import codecs
import os
import secrets
from pathlib import Path
from typing import TypeAlias

from ludo.core.errors import LudoError, quoted

PathLike: TypeAlias = str | os.PathLike[str]


def as_path(path: PathLike) -> Path:
    try:
        return Path(path).expanduser()
    except (TypeError, RuntimeError):
        raise LudoError(f"{quoted(path)} is not a path; give a file's name") from None


def read_bytes(path: PathLike, limit: int) -> bytes:
    """A file's content. One over `limit` bytes is refused without being read whole."""
    file = as_path(path)
    try:
        with file.open("rb") as stream:
            data = stream.read(limit + 1)
    except (OSError, ValueError) as error:
        raise LudoError(f"Can't read {file}: {_cause(error)}; check the path") from None
    if len(data) > limit:
        raise LudoError(f"{file} is over the limit of {limit:,} bytes; is it the right file?")
    return data


def decode(data: bytes) -> str:
    """Text as editors save it: UTF-8 or UTF-16, with or without a BOM, or Windows' own code."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def check_destination(file: Path) -> None:
    """Refuse a place that can't take a file now, rather than after long work."""
    if file.is_dir() or not file.parent.is_dir():
        raise LudoError(f"Can't write {file}; give a file in a folder that exists")


def write_atomically(path: PathLike, content: str | bytes) -> None:
    """Write a whole file or nothing: a failure leaves the old one as it was."""
    file = as_path(path)
    try:
        data = content.encode("utf-8") if isinstance(content, str) else content
        target = file.resolve()
        draft = target.with_name(f".{secrets.token_hex(6)}.tmp")
        try:
            with draft.open("xb") as stream:
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except (OSError, ValueError) as error:
        raise LudoError(f"Can't write {file}: {_cause(error)}; choose another place") from None


def _cause(error: Exception) -> str:
    return (getattr(error, "strerror", None) or str(error)).lower()
