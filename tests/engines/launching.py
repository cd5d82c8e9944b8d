"""Starts WebKitGTK and Firefox under WebDriver."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver

from tests.support.skipping import skip_for_lack_of


def _program(*names, advice):
    return next(filter(None, map(shutil.which, names)), None) or skip_for_lack_of(names[0], advice)


@contextmanager
def _display():
    """WebKitGTK has no headless mode."""
    xvfb = _program("Xvfb", advice="install Debian's xvfb.")
    command = [xvfb, "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield f":{int(process.stdout.readline())}"
        finally:
            process.terminate()


@contextmanager
def webkit():
    program = _program("WebKitWebDriver", advice="install Debian's webkit2gtk-driver.")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    with _display() as display:
        environment = os.environ | {"DISPLAY": display, "GDK_BACKEND": "x11", "LANGUAGE": "en"}
        service = webdriver.WebKitGTKService(program, env=environment)
        with webdriver.WebKitGTK(options, service) as driver:
            yield driver


@contextmanager
def firefox():
    program = _program("geckodriver", advice="put one on PATH, such as conda-forge's.")
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr", "firefox", advice="put one on PATH.")
    options.add_argument("-headless")
    options.set_preference("intl.accept_languages", "en")
    with webdriver.Firefox(options, webdriver.FirefoxService(program)) as driver:
        yield driver


LAUNCHERS = {"webkit": webkit, "firefox": firefox}
