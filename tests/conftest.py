import gc
import logging
from unittest.mock import patch

import pytest
from django.conf import settings
from django.core.cache import cache
from django.db import connection
from django.test import TransactionTestCase
from hypothesis import settings as hypothesis_settings

from about import details
from about.models import Details
from games import solver_pool
from pyramid_web import limits
from testbed.server import Server, database_url
from testbed.services import Postgres, Redis
from tests.support.browser import browser, new_page, page  # noqa: F401
from tests.support.emptying import empty_tables
from tests.support.skipping import skipping_if_missing
from tests.support.visitor import Visitor

gc.set_threshold(20_000, 10, 10)  # As the server does.
logging.getLogger("httpx").setLevel(logging.WARNING)
hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=60, database=None
)
hypothesis_settings.load_profile("seeded")


def pytest_itemcollected(item):
    if "browser" in item.fixturenames:
        item.add_marker("browser")
    if {"postgres", "redis_server"} & set(item.fixturenames):
        item.add_marker("operations")
    elif {"db", "transactional_db"} & set(item.fixturenames) or item.get_closest_marker(
        "django_db"
    ):
        item.add_marker("database")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    # Once Playwright has started, no other event loop can run in the tests' thread.
    items.sort(key=lambda item: "browser" in item.fixturenames)


@pytest.fixture(autouse=True)
def _fresh_memory():
    limits.reset_counts()
    cache.clear()
    details.remember(Details())


@pytest.fixture(scope="session", autouse=True)
def _solver_workers_end():
    yield
    solver_pool.close()


@pytest.fixture(scope="session", autouse=True)
def _own_emptying_of_tables():
    with patch.object(TransactionTestCase, "_fixture_teardown", lambda _: empty_tables()):
        yield


def _on_test_database(**overrides):
    shared = {
        "PYRAMID_DATA_DIR": settings.DATA_DIR,
        "DATABASE_URL": database_url(connection.settings_dict),
        "REDIS_URL": settings.REDIS_URL,
    }
    return Server(**shared | overrides)


@pytest.fixture(scope="session")
def _shared_server(django_db_setup):
    running = _on_test_database().start()
    yield running
    running.stop()


@pytest.fixture
def server(_shared_server, transactional_db):
    """A running Daphne on the test database. It is shared: a test that stops one starts its own."""
    logged_before = len(_shared_server.log())
    yield _shared_server
    print(_shared_server.log()[logged_before:])


@pytest.fixture
def start_server(transactional_db):
    """Start a server of the test's own, on the test database unless the settings name another."""
    started = []

    def start(**overrides):
        started.append(_on_test_database(**overrides))
        return started[-1].start()

    yield start
    for each in started:
        each.stop()
        print(each.log())


@pytest.fixture
def new_visitor(request):
    """Make an API client with cookies of its own, for the shared server or for the one given."""
    visitors = []

    def make(at=None):
        visitors.append(Visitor((at or request.getfixturevalue("server")).url))
        return visitors[-1]

    yield make
    for each in visitors:
        each.close()


@pytest.fixture
def visitor(server, new_visitor):
    return new_visitor()


def _started(service):
    with skipping_if_missing():
        return service().start()


@pytest.fixture(scope="session")
def postgres():
    own = _started(Postgres)
    yield own
    own.remove()


@pytest.fixture(scope="session")
def redis_server():
    own = _started(Redis)
    yield own
    own.stop()
