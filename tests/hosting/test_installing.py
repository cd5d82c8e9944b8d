"""An installed copy, run away from the checkout."""

import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from testbed.server import ROOT, Server
from tests.support.factories import winnable
from tests.support.skipping import skip_for_lack_of

pytestmark = pytest.mark.operations


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def from_wheel(folder):
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


def from_git(folder):
    if not (ROOT / ".git").exists():
        skip_for_lack_of("The git history", "run the tests in a clone.")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [from_wheel, from_git])
def test_an_installed_copy_serves_the_whole_site(tmp_path, new_visitor, source):
    home = tmp_path / "venv"
    venv.create(home, symlinks=True)
    # The dependencies are borrowed, so that this needs no network. The checkout is not: a folder
    # named in a .pth file does not have its own .pth files read.
    packages = Path(sysconfig.get_path("purelib", vars={"base": home}))
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    pip = (home / "bin" / "python", "-m", "pip", "install", "--no-index", "--no-build-isolation")
    run(*pip, "--no-deps", "--ignore-installed", source(tmp_path), cwd=tmp_path)
    where = "import games, pyramid_site; print(games.__file__, pyramid_site.__file__)"
    assert run(home / "bin" / "python", "-c", where, cwd=tmp_path).count(str(packages)) == 2

    server = Server(command=[home / "bin" / "pyramid-arena"], HOME=tmp_path).start(cwd=tmp_path)
    try:
        visitor = new_visitor(server)
        seed, line = winnable()
        game_id = visitor.start_game(seed=seed)
        assert visitor.open_game(game_id).win(line)["status"] == "won"
        for path in ("/", f"/games/{game_id}/", "/races/", "/leaderboards/", "/api/v1/docs"):
            page = visitor.http.get(server.url + path, follow_redirects=True)
            files = [part for part in page.text.split('"') if part.startswith("/static/")]
            assert page.status_code == 200
            assert {visitor.http.get(server.url + file).status_code for file in files} == {200}
        german = visitor.http.get(server.url, headers={"Accept-Language": "de"})
        assert "Tagesspiel" in german.text
        for path in ("/service-worker.js", "/api/v1/offline/deals/classic"):
            assert visitor.http.get(server.url + path).status_code == 200
    finally:
        server.stop()
    assert (tmp_path / ".pyramid-arena" / "pyramid.sqlite3").exists()
