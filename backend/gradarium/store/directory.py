"""Opening the data directory: one server at a time, and only a format that it understands."""

import os
from pathlib import Path

from filelock import FileLock, Timeout


class DirectoryError(Exception):
    """The data directory cannot be used. Nothing in it was changed."""


def claim(directory: Path, newest_format: int) -> FileLock:
    """The lock lasts while the result is kept, and never outlives the process."""
    try:
        if found := read_format(directory):
            check_format(found, newest_format, directory)
        directory.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = FileLock(directory / "lock", timeout=0, thread_local=False)
        lock.acquire()
    except Timeout:
        raise DirectoryError(
            f"{directory} is in use by another Gradarium. Stop it, or choose another --data-dir."
        ) from None
    except OSError as error:
        raise DirectoryError(
            f"Cannot use {directory}: {error.strerror}. Choose another --data-dir."
        ) from None
    return lock


def check_format(found: str, newest_format: int, directory: Path) -> None:
    if not found.isdecimal():
        raise DirectoryError(
            f"{directory / 'format'} should hold a number. If this is Gradarium's directory, "
            "delete that file, and it is written anew. If not, choose another --data-dir."
        )
    if found not in map(str, range(1, newest_format + 1)):
        raise DirectoryError(
            f"{directory} was written by a newer Gradarium (format {found}; this one reads "
            f"{newest_format}). Upgrade, or choose another --data-dir."
        )


def read_format(directory: Path) -> str:
    """Empty for a new directory."""
    path = directory / "format"
    return path.read_text(encoding="utf-8", errors="replace").strip() if path.exists() else ""


def write_format(directory: Path, number: int) -> None:
    """A crash leaves the old number or the new one, never an empty file."""
    draft = directory / "format.new"
    with draft.open("w", encoding="utf-8") as file:
        file.write(f"{number}\n")
        file.flush()
        os.fsync(file.fileno())
    draft.replace(directory / "format")
