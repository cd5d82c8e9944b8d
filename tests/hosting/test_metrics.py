"""`GET /metrics`."""

import httpx
import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families

from testbed.server import Server
from testbed.waiting import wait_until

pytestmark = pytest.mark.operations


def test_metrics_are_off_without_a_token_and_closed_to_a_wrong_one(client, settings):
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404
    settings.PYRAMID_METRICS_TOKEN = "sesame"
    for sent, status in {
        "": 401,
        "Bearer sésame": 401,
        "sesame": 401,
        "Bearer sesame": 200,
    }.items():
        assert client.get("/metrics", headers={"Authorization": sent}).status_code == status


@pytest.fixture
def two_processes(tmp_path, postgres, redis_server):
    server = Server(
        "--processes=2",
        PYRAMID_DATA_DIR=tmp_path,
        DATABASE_URL=postgres.new_database(),
        REDIS_URL=redis_server.url,
        PYRAMID_METRICS_TOKEN="sesame",
    )
    yield server.start()
    server.stop()


def read(server):
    headers = {"Authorization": "Bearer sesame"}
    text = httpx.get(f"{server.url}/metrics", headers=headers, trust_env=False).text
    return {
        (sample.name, *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }


def test_either_process_answers_for_both_and_a_dead_one_leaves_only_its_counts(
    two_processes, new_visitor
):
    server = two_processes
    workers = psutil.Process(server.process.pid).children()
    for turn, other in zip(workers, reversed(workers), strict=True):
        other.suspend()  # So that the connections go to one process, and then to the other.
        try:
            visitor = new_visitor(server)
            visitor.open_game(visitor.start_game(seed="3")).play("d", "d", "u")
        finally:
            other.resume()
        assert turn.is_running()

    wait_until(lambda: read(server)["pyramid_sockets", "game"] == 2)
    figures = read(server)
    assert figures["pyramid_moves_total",] == figures["pyramid_ack_seconds_count",] == 6
    assert figures["pyramid_commit_moves_sum",] == 6
    assert figures["pyramid_request_wait_seconds_count",] >= 4
    assert figures["pyramid_boards_backlog",] == figures["pyramid_solver_queue", "hint"] == 0

    workers[0].kill()
    wait_until(lambda: not workers[0].is_running())
    wait_until(lambda: read(server)["pyramid_sockets", "game"] == 1)
    assert read(server)["pyramid_moves_total",] == 6
