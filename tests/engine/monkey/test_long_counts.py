"""Jobs, checkpoints and clusters."""

import json
import pickle
import shutil
import socket
import sys
import threading
import time
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings

from benchmarks.puzzles import macmahon_triangles
from knobel import InputError, StopReason, UndecidedError, monkey
from knobel.engine.deadline import Deadline
from knobel.engine.monkey.backtrack import solver as backtrack
from knobel.engine.monkey.backtrack.compiled import program
from knobel.engine.monkey.backtrack.jobs import scheduler
from knobel.engine.monkey.backtrack.jobs.timing import Timing
from knobel.engine.monkey.results import Tally
from support import DATA, FROGS, LADDER, counts, hopeless, puzzles, spawn, table

LONG = LADDER / "open-5x5-4.txt"
EXACT = (23_424, 5856, True)


SHORT_SLICES = Timing(nodes_per_call=20_000, slice_seconds=0.001)
EVERY_REPORT = Timing(report_seconds=0)


def cancel_once(condition):
    cancel = threading.Event()
    return {"cancel": cancel, "on_progress": lambda report: condition(report) and cancel.set()}


def count_with(timing, puzzle, **options):
    tally = Tally()
    backtrack.count_solutions(puzzle, Deadline(), tally, timing=timing, **options)
    return tally.total, tally.distinct, True


@settings(max_examples=60)
@given(puzzles(shapes=[(1, 1), (1, 2), (2, 2), (2, 3), (3, 3)], fewest_pictures=3))
def test_a_count_in_jobs_equals_the_plain_one(tmp_path_factory, puzzle):
    path = tmp_path_factory.mktemp("count") / "checkpoint"
    expected = counts(monkey.count(puzzle))
    assert counts(monkey.count(puzzle, checkpoint=path, workers=3)) == expected
    assert counts(monkey.count(puzzle, checkpoint=path, time_limit=0)) == expected


def test_jobs_that_come_back_unfinished_lose_nothing():
    assert count_with(SHORT_SLICES, monkey.load(LADDER / "open-5x5-5.txt"), workers=2) == (
        160,
        20,
        True,
    )


def test_an_unfinished_job_can_be_sent_away_and_run_twice(monkeypatch):
    run_slice = scheduler.Job.run_slice

    def elsewhere(job):
        job = pickle.loads(pickle.dumps(job))
        run_slice(job)
        return run_slice(job)

    monkeypatch.setattr(scheduler.Job, "run_slice", elsewhere)
    assert count_with(SHORT_SLICES, monkey.load(LADDER / "open-5x5-5.txt"), workers=2) == (
        160,
        20,
        True,
    )


def test_a_count_resumes_again_and_again_with_other_workers(tmp_path):
    puzzle, path = monkey.load(LONG), tmp_path / "count"
    for workers, enough in ((1, 1000), (3, 2500), (2, 4000)):
        stop = cancel_once(lambda report, enough=enough: report.distinct > enough)
        deadline, part = Deadline(cancel=stop.pop("cancel")), Tally()
        with pytest.raises(UndecidedError, match="interrupted"):
            backtrack.count_solutions(
                puzzle,
                deadline,
                part,
                checkpoint=path,
                workers=workers,
                timing=EVERY_REPORT,
                **stop,
            )
        assert 0 < json.loads(path.read_text())["distinct"] <= part.distinct < EXACT[1]
    assert counts(monkey.count(puzzle, checkpoint=path)) == EXACT


def test_a_count_whose_time_is_up_while_planning_still_leaves_its_strategy(tmp_path):
    puzzle, path = monkey.load(LONG), tmp_path / "count"
    assert monkey.count(puzzle, checkpoint=path, time_limit=0).stopped is StopReason.TIME
    assert json.loads(path.read_text())["orders"]


def test_a_limit_shorter_than_the_compilation_still_caches_the_kernel(tmp_path):
    cold = {"NUMBA_CACHE_DIR": str(tmp_path)}
    with spawn("monkey", "count", LONG, "--time-limit", 0.01, env=cold) as process:
        assert process.wait() == 3
    assert list(tmp_path.rglob("*search*.nbc"))


def test_a_count_survives_being_killed(tmp_path):
    path, file = tmp_path / "count", LADDER / "framed-7x7-7.txt"
    with spawn("monkey", "count", file, "--checkpoint", path, "--workers", 1) as process:
        while process.poll() is None and not (
            path.exists() and json.loads(path.read_text())["after"]
        ):
            time.sleep(0.02)
        process.kill()
    assert counts(monkey.count(monkey.load(file), checkpoint=path)) == (16, 1, True)


@pytest.mark.parametrize(
    ("name", "expected"), [("open-5x5-4", EXACT), ("framed-6x6-5", (4992, 26, True))]
)
def test_checkpoints_of_format_1_still_resume(tmp_path, name, expected):
    path = Path(shutil.copy(DATA / f"{name}.v1.checkpoint", tmp_path))
    assert 0 < json.loads(path.read_text())["distinct"] < expected[1]
    assert counts(monkey.count(monkey.load(LADDER / f"{name}.txt"), checkpoint=path)) == expected


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("hexagons-flip", (108_336, 4514, True)),
        ("triangles-frame-clues", (521_219_232, 603_263, True)),
        ("macmahon-triangles", (960_157_152, 1_975_632, True)),
    ],
)
def test_checkpoints_of_format_2_still_resume(tmp_path, name, expected):
    path = Path(shutil.copy(DATA / f"{name}.v2.checkpoint", tmp_path))
    file = DATA / "boards" / f"{name}.txt"
    puzzle = macmahon_triangles() if name == "macmahon-triangles" else monkey.load(file)
    assert 0 < json.loads(path.read_text())["distinct"] < expected[1]
    assert counts(monkey.count(puzzle, checkpoint=path)) == expected


def test_each_new_rule_makes_another_puzzle_and_only_they_need_format_2(tmp_path):
    frogs = monkey.load(FROGS)
    card, cell, label = frogs.cards[0], frogs.cells[0], frogs.labels[0]
    variants = [
        frogs,
        replace(frogs, flip=True),
        replace(frogs, frame=(label,) * 12),
        replace(frogs, frame=(label.partner,) * 12),
        replace(frogs, clues=(monkey.Clue(cell, monkey.Placement(card, 0)),)),
        replace(frogs, clues=(monkey.Clue(cell, monkey.Placement(card, 1)),)),
        monkey.Puzzle.on(monkey.Board.parse("xxx. / xxx. / .xxx", 4), frogs.cards),
        monkey.Puzzle.on(monkey.Board.parse("xxx. / .xxx / .xxx", 4), frogs.cards),
    ]
    for number, puzzle in enumerate(variants):
        monkey.count(puzzle, checkpoint=(path := tmp_path / str(number)))
        assert json.loads(path.read_text())["version"] == (1 if puzzle is frogs else 2)
        for other in variants[:number]:
            with pytest.raises(InputError, match="another puzzle"):
                monkey.count(other, checkpoint=path)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: text[: len(text) // 2], "damaged"),
        (lambda text: "", "damaged"),
        (lambda text: "[1, 2]", "damaged"),
        (lambda text: "[" * 100_000, "damaged"),
        (lambda text: text.replace('"total": ', '"total": 1'), "damaged"),
        (lambda text: text.replace('"version": 1', '"version": 3'), "newer"),
        (lambda text: text, "another puzzle"),
    ],
)
def test_a_bad_checkpoint_is_refused_and_left_alone(tmp_path, spoil, message):
    path = tmp_path / "count"
    path.write_text(text := spoil((DATA / "open-5x5-4.v1.checkpoint").read_text()))
    with pytest.raises(InputError, match=message):
        monkey.count(monkey.load(FROGS), checkpoint=path)
    assert path.read_text() == text


def test_a_hopeless_search_knows_it():
    reports = []
    stop = cancel_once(lambda report: reports.append(report) or report.seconds_left)
    assert monkey.count(hopeless(), **stop).stopped is StopReason.INTERRUPTED
    assert reports[-1].seconds_left > 1e15


def local_cluster(workers):
    from distributed import LocalCluster

    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        processes=True,
        host="127.0.0.1",
        protocol="tcp://",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
    )


def test_a_cluster_counts_exactly_though_a_worker_is_killed():
    with local_cluster(2) as cluster:
        victims = [cluster.workers[0].process.process]

        def kill_midway(report):
            if report.distinct > 1000 and victims:
                victims.pop().kill()

        address = cluster.scheduler_address
        result = count_with(
            EVERY_REPORT, monkey.load(LONG), cluster=address, on_progress=kill_midway
        )
    assert (result, victims) == (EXACT, [])


def test_a_cluster_counts_every_shape_and_rule():
    rows = table(DATA / "boards" / "expected.tsv")[::3]
    with local_cluster(1) as cluster:
        for row in rows:
            puzzle = monkey.load(DATA / "boards" / row["file"])
            result = monkey.count(puzzle, cluster=cluster.scheduler_address)
            assert counts(result) == (int(row["total"]), int(row["distinct"]), True)


def test_a_worker_that_packs_other_tables_is_refused(tmp_path):
    def forget_the_cards():
        pack = program.Tables
        program.Tables = lambda card_mask, **parts: pack(card_mask=0 * card_mask, **parts)

    path = tmp_path / "count"
    with local_cluster(1) as cluster, cluster.get_client() as client:
        client.run(forget_the_cards)
        with pytest.raises(InputError, match="runs other code"):
            monkey.count(monkey.load(LONG), cluster=cluster.scheduler_address, checkpoint=path)
    assert counts(monkey.count(monkey.load(LONG), checkpoint=path)) == EXACT


def test_a_cluster_that_loses_its_last_worker_is_reported():
    with local_cluster(1) as cluster, pytest.raises(InputError, match="no worker left"):
        count_with(
            Timing(worker_restart_seconds=0),
            hopeless(),
            cluster=cluster.scheduler_address,
            on_progress=lambda _: cluster.scale(0),
        )


def test_a_cluster_without_workers_is_reported():
    with local_cluster(0) as cluster, pytest.raises(InputError, match="no workers"):
        monkey.count(monkey.builtin(), cluster=cluster.scheduler_address)


def test_an_unreachable_scheduler_is_reported():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="no Dask scheduler answers"):
            monkey.count(monkey.builtin(), cluster=f"tcp://127.0.0.1:{deaf.getsockname()[1]}")


def test_a_missing_extra_is_reported(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match=r"pip install \"\.\[cluster\]\""):
        monkey.count(monkey.builtin(), cluster="unused")
