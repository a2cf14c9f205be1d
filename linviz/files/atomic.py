"""Writes that leave the old files whole if they fail."""

import os
import secrets
import shutil
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from linviz.errors import refusal
from linviz.jobs import checkpoint
from linviz.scene.deck import FileVersion


def file_version(path: Path | None) -> FileVersion | None:
    with suppress(OSError):
        if path and (found := path.stat()):
            return found.st_mtime_ns, found.st_size
    return None


def write_atomically(path: Path, content: bytes) -> None:
    _write_together({path: content})


def write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    """Add all the files, named relative to the folder, or none. What else is there stays."""
    paths = {folder / name: content for name, content in files.items()}
    with ExitStack() as undo:
        for parent in sorted({parent for path in paths for parent in path.parents}):
            with _reporting(parent):
                if not parent.is_dir():
                    parent.mkdir()
                    undo.callback(_remove_empty, parent)
        _write_together(paths)
        undo.pop_all()


def _write_together(files: Mapping[Path, bytes]) -> None:
    """Nothing is replaced until every draft is safely on the disk."""
    drafts: dict[Path, tuple[Path, Path]] = {}
    try:
        for path, content in files.items():
            with _reporting(path):
                target = Path(os.path.realpath(path))  # write through a link, not over it
                if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
                    raise refusal("Cannot write {path}: it is not a writable file.", path=path)
                draft = target.parent / f".linviz-{secrets.token_hex(6)}.tmp"
                drafts[path] = draft, target
                with draft.open("xb") as stream:
                    stream.write(content)
                    stream.flush()
                    os.fsync(stream.fileno())
                if target.exists():
                    shutil.copymode(target, draft)
            checkpoint()  # past the last one, the files are replaced whatever happens
        for path, (draft, target) in drafts.items():
            with _reporting(path):
                draft.replace(target)
    finally:
        for draft, _ in drafts.values():
            with suppress(OSError):
                draft.unlink()


@contextmanager
def _reporting(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise refusal(
            "Cannot write {path}: {reason}.", path=path, reason=error.strerror or error
        ) from error


def _remove_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()
