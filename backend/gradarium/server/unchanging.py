"""Answers that seldom change: compressed once, and not sent again to a browser that has them.

Unless told to keep it, a browser asks each time whether its copy is current. The tag that it is
compared by is a hash of the content, so no copy outlives an upgrade, a downgrade or an edit.
"""

import gzip
import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from fastapi import Response
from starlette.datastructures import Headers

# Not from `mimetypes`: on Windows it reads the registry, where any program may put a wrong type.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}

Rewrite = Callable[[bytes], bytes]


@dataclass(frozen=True)
class Packed:
    plain: bytes
    compressed: bytes
    tag: str
    media_type: str

    def reply(self, request: Headers) -> Response:
        headers = {
            "ETag": f'W/"{self.tag}"',  # Weak, since it stands for both encodings.
            "Cache-Control": "no-cache",
            "Vary": "Accept-Encoding",
        }
        if self.tag in request.get("If-None-Match", ""):
            return Response(status_code=304, headers=headers)
        if "gzip" not in request.get("Accept-Encoding", ""):
            return Response(self.plain, headers=headers, media_type=self.media_type)
        headers["Content-Encoding"] = "gzip"
        return Response(self.compressed, headers=headers, media_type=self.media_type)


def packed_file(path: Path, rewrite: Rewrite = bytes) -> Packed:
    return _packed_file(path, rewrite, stamp_of(path))


def stamp_of(path: Path) -> tuple[int, ...]:
    """Changes when the file is written or replaced, even by one with an earlier date."""
    status = path.stat()
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size


@lru_cache(maxsize=1024)
def _packed_file(path: Path, rewrite: Rewrite, _stamp: tuple[int, ...]) -> Packed:
    media_type = _MEDIA_TYPES.get(path.suffix, "application/octet-stream")
    return _pack(rewrite(path.read_bytes()), media_type)


@lru_cache(maxsize=8)
def packed_text(content: bytes, media_type: str) -> Packed:
    return _pack(content, media_type)


def _pack(content: bytes, media_type: str) -> Packed:
    tag = hashlib.sha256(content).hexdigest()[:16]
    return Packed(content, gzip.compress(content), tag, media_type)
