"""Opening the data directory: one server at a time, and only a format that it understands."""

from pathlib import Path

from filelock import FileLock, Timeout

FORMAT = 1


class DirectoryError(Exception):
    """The data directory cannot be used. Nothing in it was changed."""


def claim(directory: Path) -> FileLock:
    """The lock lasts while the result is kept, and never outlives the process."""
    format_file = directory / "format"
    try:
        found = format_file.read_text(encoding="utf-8").strip() if format_file.exists() else ""
        if found not in ("", str(FORMAT)):
            raise DirectoryError(
                f"{directory} was written by a newer Gradarium (format {found}; this one reads "
                f"{FORMAT}). Upgrade, or choose another --data-dir."
            )
        directory.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = FileLock(directory / "lock", timeout=0, thread_local=False)
        lock.acquire()
        if not found:
            format_file.write_text(f"{FORMAT}\n", encoding="utf-8")
    except Timeout:
        raise DirectoryError(
            f"{directory} is in use by another Gradarium. Stop it, or choose another --data-dir."
        ) from None
    except OSError as error:
        raise DirectoryError(
            f"Cannot use {directory}: {error.strerror}. Choose another --data-dir."
        ) from None
    return lock
