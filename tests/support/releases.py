"""Databases that releases made, and a way to read any database whole."""

import gzip
import json
from pathlib import Path

from testbed.server import run_command

FOLDER = Path(__file__).parent.parent / "data" / "releases"
SECRET_KEY = "only for the sample databases"
PLAYER, PASSWORD = "Sample Player", "seven rows of cards"
REVIEWED = 'data-state="done"'
_PRINT_EVERY_ROW = """
import json
from django.apps import apps
print(json.dumps({
    model._meta.label: sorted(model._base_manager.values(), key=repr)
    for model in apps.get_models(include_auto_created=True)
}, default=str))
"""


def releases():
    return sorted(FOLDER.glob("*.sqlite3.gz"))


def open_release(archive, data_dir):
    """Make a release's database the one of a data folder, and migrate it."""
    (data_dir / "pyramid.sqlite3").write_bytes(gzip.decompress(archive.read_bytes()))
    migrated = run_command("manage", "migrate", PYRAMID_DATA_DIR=data_dir)
    assert migrated.returncode == 0, migrated.stderr


def contents(**settings):
    """Every row of every model, as the site's own code reads it."""
    result = run_command("manage", "shell", "-v0", "-c", _PRINT_EVERY_ROW, **settings)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)
