"""Static files, compressed once and served under a folder named for their content.

A new release gets new addresses, so browsers may keep the files for ever, and ES modules can
import each other by plain relative paths with no build step.
"""

import hashlib
import re
import shutil
import tempfile
from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from servestatic import ServeStaticASGI
from servestatic.compress import Compressor

from pyramid_web.asgi import Application, Receive, Scope, Send

_VERSIONED = re.compile(r"^/static/v-[0-9a-f]+/")


@cache
def _sources() -> dict[str, Path]:
    found: dict[str, Path] = {}
    for finder in get_finders():
        for name, storage in finder.list(["*.map", "*.d.ts"]):
            found.setdefault(name, Path(storage.path(name)))
    return found


@cache
def version() -> str:
    digest = hashlib.sha256()
    for name, path in sorted(_sources().items()):
        digest.update(name.encode() + path.read_bytes())
    return f"v-{digest.hexdigest()[:10]}"


class VersionedStorage(StaticFilesStorage):
    def __init__(self) -> None:
        # `runserver` serves the sources themselves, at their plain addresses.
        prefix = "" if settings.DEBUG else f"{version()}/"
        super().__init__(str(settings.DATA_DIR / "static" / "collected"), f"/static/{prefix}")


def _collect() -> Path:
    """Copy and compress the files, unless that is done. Several processes may try at once."""
    folder: Path = settings.DATA_DIR / "static" / version()
    if folder.exists():
        return folder
    folder.parent.mkdir(exist_ok=True)
    draft = Path(tempfile.mkdtemp(dir=folder.parent))
    compressor = Compressor(use_brotli=False, quiet=True)
    for name, source in _sources().items():
        (draft / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, draft / name)
        if compressor.should_compress(name):
            compressor.compress(str(draft / name))
    try:
        draft.rename(folder)
    except OSError:
        shutil.rmtree(draft)
    return folder


def with_static_files(application: Application) -> Application:
    current = f"/static/{version()}/"
    files: Any = ServeStaticASGI(
        application, immutable_file_test=lambda _path, url: url.startswith(current)
    )
    for prefix in ("/static/", current):
        files.add_files(_collect(), prefix=prefix)

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if not scope["path"].startswith(current):
            # During an upgrade a page from one release may ask a process of the other.
            scope["path"] = _VERSIONED.sub("/static/", scope["path"])
        await files(scope, receive, send)

    return serve
