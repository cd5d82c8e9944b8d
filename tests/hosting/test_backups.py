"""The steps of docs/hosting.md, on the database of the latest release."""

import shutil
import subprocess

import pytest

from testbed.server import run_command
from testbed.services import postgres_program
from tests.support.releases import contents, open_release, releases

pytestmark = pytest.mark.operations


def manage(*arguments, **settings):
    result = run_command("manage", *arguments, **settings)
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    open_release(releases()[-1], folder)
    return folder


@pytest.fixture(scope="module")
def original(site):
    return contents(PYRAMID_DATA_DIR=site)


def test_a_sqlite_backup_restores_whole_and_is_never_overwritten(site, original, tmp_path):
    backup = tmp_path / "arena.sqlite3"
    manage("backup_sqlite", backup, PYRAMID_DATA_DIR=site)
    again = run_command("manage", "backup_sqlite", backup, PYRAMID_DATA_DIR=site)
    assert "File exists" in again.stderr

    (tmp_path / "restored").mkdir()
    shutil.copy(backup, tmp_path / "restored" / "pyramid.sqlite3")
    assert contents(PYRAMID_DATA_DIR=tmp_path / "restored") == original


def test_a_site_moves_to_postgresql_and_is_restored_from_a_dump(site, original, tmp_path, postgres):
    moved, restored = postgres.new_database(), postgres.new_database()
    file = site / "pyramid.sqlite3"
    manage("import_sqlite", file, PYRAMID_DATA_DIR=site, DATABASE_URL=moved)
    again = run_command("manage", "import_sqlite", file, PYRAMID_DATA_DIR=site, DATABASE_URL=moved)
    assert "has players already" in again.stderr

    dump = tmp_path / "arena.dump"
    for program, *arguments in [
        ("pg_dump", "--format=custom", f"--file={dump}", moved),
        ("pg_restore", "--no-owner", f"--dbname={restored}", dump),
    ]:
        subprocess.run([postgres_program(program), *arguments], check=True)

    there = {"PYRAMID_DATA_DIR": site, "DATABASE_URL": restored}
    assert contents(**there) == original
    manage("audit", **there)
    # New rows must not collide with the ids that were copied.
    manage("shell", "-c", "from players.guests import create_guest; create_guest()", **there)
