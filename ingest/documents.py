"""Finding the documents in files, folders, zips and zips of zips."""

import hashlib
import io
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, partial
from pathlib import Path, PurePosixPath
from typing import IO

MEGABYTE = 2**20
MAX_DOCUMENT_BYTES = 64 * MEGABYTE
MAX_NESTED_ZIP_BYTES = 1024 * MEGABYTE
MAX_ZIP_DEPTH = 4

_OFFICE_MEMBERS = {"[Content_Types].xml", "mimetype"}
_SYSTEM_FILES = {"__MACOSX", "Thumbs.db", "desktop.ini"}
_SAVED_PAGE_ASSETS = ("_files", "_arquivos", "_ficheiros")
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, NotImplementedError)


class BadInput(Exception):
    """A document cannot be read. The message gives the cause and, if there is one, the place."""


@dataclass(frozen=True)
class Refusal:
    path: str
    cause: str


@dataclass(frozen=True)
class Document:
    path: str  # A member of an archive reads `cvs.zip!folder/cv.xml`.
    content: bytes
    modified_at: datetime

    @cached_property
    def file_id(self) -> str:
        return hashlib.sha256(self.content).hexdigest()[:32]


@dataclass(frozen=True)
class _Entry:
    path: str
    open: Callable[[], IO[bytes]]
    size: int
    modified_at: datetime
    share: float  # Of the whole input, for the progress bar.
    depth: int = 0


def find_documents(paths: Sequence[Path]) -> Iterator[tuple[Document | Refusal, float]]:
    """Yield each document, or why it cannot be had, with its share of the whole input."""
    files: list[Path] = []
    for path in paths:
        found = list(_files_under(path.resolve()))
        if not found:
            yield Refusal(str(path), "the folder is empty"), 0
        files += found
    sizes = {file: file.stat().st_size if file.is_file() else 0 for file in files}
    total = sum(sizes.values()) or 1
    for file, size in sizes.items():
        if not file.is_file():
            yield Refusal(_printable(file), "no such file"), 0
            continue
        modified_at = datetime.fromtimestamp(file.stat().st_mtime)
        opener = partial(file.open, "rb")
        yield from _expand(_Entry(_printable(file), opener, size, modified_at, size / total))


def _printable(path: Path) -> str:
    """A name from an old Windows zip may not be valid Unicode, which the database needs."""
    return str(path).encode("utf-8", "backslashreplace").decode()


def _files_under(path: Path) -> Iterator[Path]:
    if not path.is_dir():
        yield path
        return
    inside = {file.relative_to(path).as_posix(): file for file in sorted(path.rglob("*"))}
    for name in _without_clutter([name for name, file in inside.items() if not file.is_dir()]):
        yield inside[name]


def _without_clutter(names: list[str]) -> Iterator[str]:
    """Drop what systems and browsers add beside the user's own files."""
    pages = {name.rpartition(".")[0] for name in names if name.endswith((".html", ".htm"))}
    assets = {page + suffix for page in pages for suffix in _SAVED_PAGE_ASSETS}
    for name in names:
        path = PurePosixPath(name)
        hidden = any(
            part in _SYSTEM_FILES or (part.startswith((".", "~$")) and part != "..")
            for part in path.parts
        )
        if not hidden and str(path.parent) not in assets:
            yield name


def _expand(entry: _Entry) -> Iterator[tuple[Document | Refusal, float]]:
    try:
        with entry.open() as stream:
            if entry.path.lower().endswith(".zip") or stream.read(2) == b"PK":
                stream.seek(0)
                with _open_zip(entry, stream) as archive:
                    if _OFFICE_MEMBERS.isdisjoint(archive.namelist()):
                        for member in _members(entry, archive):
                            yield from _expand(member)
                        return
            stream.seek(0)
            content = _read(entry, stream, MAX_DOCUMENT_BYTES)
        yield Document(entry.path, content, entry.modified_at), entry.share
    except _ZIP_FAULTS as error:
        cause = f"broken zip, perhaps a failed download ({error})"
        yield Refusal(entry.path, cause), entry.share
    except OSError as error:
        yield Refusal(entry.path, f"cannot be read ({error.strerror or error})"), entry.share
    except BadInput as error:
        yield Refusal(entry.path, str(error)), entry.share


def _read(entry: _Entry, stream: IO[bytes], limit: int) -> bytes:
    if entry.size > limit:
        raise BadInput(f"{entry.size // MEGABYTE} MB is past the limit of {limit // MEGABYTE} MB")
    if entry.size == 0:
        raise BadInput("the file is empty")
    return stream.read(entry.size)


def _open_zip(entry: _Entry, stream: IO[bytes]) -> zipfile.ZipFile:
    if entry.depth >= MAX_ZIP_DEPTH:
        raise BadInput(f"zips are nested more than {MAX_ZIP_DEPTH} deep")
    if entry.depth:
        # Seeking in a compressed member would inflate it again from the start each time.
        stream = io.BytesIO(_read(entry, stream, MAX_NESTED_ZIP_BYTES))
    return zipfile.ZipFile(stream)


def _members(entry: _Entry, archive: zipfile.ZipFile) -> Iterator[_Entry]:
    files = [info for info in archive.infolist() if not info.is_dir()]
    wanted = set(_without_clutter([info.filename for info in files]))
    files = [info for info in files if info.filename in wanted]
    if not files:
        raise BadInput("the zip is empty, perhaps a failed download")
    if any(info.flag_bits & 1 for info in files):
        raise BadInput("the zip needs a password")
    total = sum(info.compress_size for info in files) or 1
    for info in files:
        yield _Entry(
            path=f"{entry.path}!{info.filename}",
            open=partial(archive.open, info),
            size=info.file_size,
            modified_at=entry.modified_at,
            share=entry.share * info.compress_size / total,
            depth=entry.depth + 1,
        )
