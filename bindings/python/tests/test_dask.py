import os
import signal

import pyarrow.parquet as pq
from distributed import Client, LocalCluster, WorkerPlugin

import coverset
import rate_on_dask


class DiesAfterOneTask(WorkerPlugin):
    def __init__(self, victim):
        self.victim = victim

    def transition(self, key, start, finish, **_):
        if finish == "memory" and os.getpid() == self.victim:
            os.kill(self.victim, signal.SIGKILL)


def test_every_line_gets_its_row_though_a_worker_is_killed(tmp_path):
    made = [coverset.generate(size=6, seed=seed).puzzle for seed in range(40)]
    lines = [coverset.Puzzle.parse(puzzle).convert("line").text.strip() for puzzle in made]
    lines.insert(7, "not a puzzle")
    (tmp_path / "puzzles.txt").write_text("\n".join(["# Title", *lines]))
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(**options) as cluster, Client(cluster) as client:
        victim = min(client.run(os.getpid).values())
        client.register_plugin(DiesAfterOneTask(victim))
        rate_on_dask.rate_file(client, tmp_path / "puzzles.txt", tmp_path / "rated.parquet", part_size=2)
        assert victim not in client.run(os.getpid, on_error="ignore").values()
    rows = pq.read_table(tmp_path / "rated.parquet").to_pylist()
    assert [(row["line"], row["puzzle"]) for row in rows] == list(enumerate(lines, start=2))
    assert [row["rating"] for row in rows] == [rating.rating for rating in coverset.Batch(lines).rate()]
    assert [row["line"] for row in rows if row["status"] == "error" and row["reason"]] == [9]
