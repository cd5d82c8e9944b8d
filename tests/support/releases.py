"""Databases that releases made, and a way to read any database whole."""

import gzip
import json
import subprocess
from pathlib import Path

from testbed.server import run_command
from testbed.services import postgres_program

FOLDER = Path(__file__).parent.parent / "data" / "releases"
SECRET_KEY = "only for the sample databases"
PLAYER, PASSWORD = "Sample Player", "seven rows of cards"
REVIEWED = 'data-state="done"'
SESSIONS_END = "2999-01-01 00:00:00+00:00"
"""A sample's sessions would otherwise have run out before it is migrated."""
PRINT_EVERY_ROW = """
import json
from django.apps import apps
rows = {
    model._meta.label: sorted(model._base_manager.values(), key=repr)
    for model in apps.get_models(include_auto_created=True)
}
standings = {game.pk: game.standing for game in Game.objects.all()}
for row in rows["games.Game"]:
    row["standing"] = standings[row["id"]]
print(json.dumps(rows, default=str))
"""


def releases(kind="sqlite3"):
    return sorted(FOLDER.glob(f"*.{kind}.gz"))


def known_of(archive):
    """What the release said of its own database."""
    name = archive.name.replace(".sqlite3", "").replace(".gz", ".json.gz")
    return json.loads(gzip.decompress(archive.with_name(name).read_bytes()))


def open_release(archive, data_dir, **settings):
    """Make a release's database the one of a data folder, or of `DATABASE_URL`, and migrate it."""
    stored = gzip.decompress(archive.read_bytes())
    if url := settings.get("DATABASE_URL"):
        restore = [postgres_program("psql"), "--set=ON_ERROR_STOP=1", "--single-transaction", url]
        subprocess.run(restore, input=stored, stdout=subprocess.DEVNULL, check=True)
    else:
        (data_dir / "pyramid.sqlite3").write_bytes(stored)
    renew = ["shell", "-v0", "-c", f"Session.objects.update(expire_date={SESSIONS_END!r})"]
    for command in renew, ["migrate"]:
        result = run_command("manage", *command, **settings | {"PYRAMID_DATA_DIR": data_dir})
        assert result.returncode == 0, result.stderr


def contents(**settings):
    """Every row of every model, as the site's own code reads it."""
    result = run_command("manage", "shell", "-v0", "-c", PRINT_EVERY_ROW, **settings)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)
