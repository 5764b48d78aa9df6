"""Commands give the same results on a cluster that loses a worker as they do here."""

import random
from pathlib import Path

import pytest

from fourply import Board
from fourply.support.cluster import ClusterExecutor


@pytest.fixture
def failing_cluster(cluster, monkeypatch):
    """Its address. A worker is killed once the first result is in, with more work handed out."""
    unbroken = ClusterExecutor.map

    def map_with_a_loss(self, task, items):
        for result in unbroken(self, task, items):
            if len(cluster.workers) == 1:
                after_the_loss.append(result)
            else:
                cluster.kill_worker()
            yield result

    after_the_loss = []
    monkeypatch.setattr(ClusterExecutor, "map", map_with_a_loss)
    yield cluster.address
    assert after_the_loss


def test_solve_file(fourply, failing_cluster):
    chance, lines = random.Random(1), ["4444444"]
    while len(lines) < 400:
        board = Board()
        while board.ply < 22 and not board.is_over:
            board = board.play(chance.choice(board.legal_moves))
        lines.append("".join(map(str, board.moves)))
    Path("positions.txt").write_text("\n".join(lines))
    local = fourply("solve", "--file", "positions.txt")
    assert len(local.out.splitlines()) == 399
    shared = fourply("solve", "--file", "positions.txt", "--cluster", failing_cluster)
    assert (shared.status, shared.out) == (local.status, local.out)
    assert local.err in shared.err


def test_book_build(fourply, failing_cluster):
    build = "book", "build", "--width", "5", "--height", "4", "--plies", "6", "--table-mb", "8"
    assert fourply(*build, "-o", "local.book").status == 0
    assert fourply(*build, "-o", "shared.book", "--cluster", failing_cluster).status == 0
    assert Path("shared.book").read_bytes() == Path("local.book").read_bytes()


def test_match(fourply, failing_cluster):
    Path("mine.py").write_text(
        "import random\ndef player(board, player): return random.choice(board.legal_moves)"
    )
    match = "match", "mine.py", "random", "--pairs", "4", "--seed", "1", "--json"
    assert fourply(*match, "--cluster", failing_cluster).json == fourply(*match).json


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["4453"], "--file"),
        (["--file", "-", "--seconds", "1"], "no --seconds"),
        (["--file", "-", "--threads", "2"], "Leave out --threads"),
    ],
)
def test_options_that_do_not_fit_a_cluster(fourply, _shared_cluster, arguments, complaint):
    status, _, err = fourply("solve", *arguments, "--cluster", _shared_cluster.address)
    assert status == 2
    assert complaint in err
