"""The site's own settings, with a scratch data folder and a test database that Daphne can share."""

import atexit
import os
import shutil
import tempfile

_folder = tempfile.mkdtemp(prefix="pyramid-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
for _name in [name for name in os.environ if name.startswith("PYRAMID_")]:
    del os.environ[_name]
os.environ["PYRAMID_DATA_DIR"] = _folder
# Playwright keeps an event loop running in the tests' thread, which the ORM would object to.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

from pyramid_site.settings import *  # noqa: E402, F403
from pyramid_site.settings import DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}
PASSWORD_HASHERS = [
    "django.contrib.auth.hashers.MD5PasswordHasher",
    "django.contrib.auth.hashers.PBKDF2PasswordHasher",
]
