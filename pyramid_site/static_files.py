"""Static files, compressed once and served under a folder named for their content.

A new release gets new addresses, so browsers may keep the files for ever.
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

from pyramid_site import bundles
from pyramid_web.asgi import Application, Receive, Scope, Send

_VERSIONED = re.compile(r"^/static/v-[0-9a-f]+/")
_OF_LIBRARIES = ("account/", "admin/", "ninja/")


@cache
def _sources() -> dict[str, Path]:
    found: dict[str, Path] = {}
    for finder in get_finders():
        for name, storage in finder.list(["*.map", "*.d.ts"]):
            found.setdefault(Path(name).as_posix(), Path(storage.path(name)))
    return found


@cache
def version() -> str:
    digest = hashlib.sha256(Path(bundles.__file__).read_bytes())
    for name, path in sorted(_sources().items()):
        digest.update(name.encode() + path.read_bytes())
    return f"v-{digest.hexdigest()[:10]}"


class VersionedStorage(StaticFilesStorage):
    def __init__(self) -> None:
        # `runserver` serves the sources themselves, at their plain addresses.
        prefix = "" if settings.DEBUG else f"{version()}/"
        super().__init__(str(settings.DATA_DIR / "static" / "collected"), f"/static/{prefix}")


def _bundles() -> dict[str, str]:
    return bundles.bundled(
        {
            name: path.read_text("utf-8")
            for name, path in _sources().items()
            if name.endswith((".js", ".css")) and not name.startswith(_OF_LIBRARIES)
        }
    )


def _collect() -> Path:
    """Bundle and compress the files, unless that is done. Several processes may try at once."""
    folder: Path = settings.DATA_DIR / "static" / version()
    if folder.exists():
        return folder
    folder.parent.mkdir(exist_ok=True)
    draft = Path(tempfile.mkdtemp(dir=folder.parent))
    compressor = Compressor(use_brotli=False, quiet=True)
    made = _bundles()
    for name, source in _sources().items():
        (draft / name).parent.mkdir(parents=True, exist_ok=True)
        (draft / name).write_bytes(made[name].encode() if name in made else source.read_bytes())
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
