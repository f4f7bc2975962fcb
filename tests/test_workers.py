"""Runs on other processes: joblib's own, and a real Dask cluster."""

import os
import random
import subprocess
import sys
import threading
import time
from pathlib import Path

import dask
import joblib
import pytest
from distributed import Client, LocalCluster

import patience_widget as pw

from .test_deals import mixed_deals
from .test_simulate import played, simulate

ROOT = Path(__file__).parent.parent


@pytest.fixture  # not for the whole module: its threads draw from the global generator
def client():
    settings = {"distributed.scheduler.allowed-failures": 1}
    with (
        dask.config.set(settings),
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            silence_logs=50,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        ) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


def on(client):
    return joblib.parallel_config("dask", client=client)


def test_dask_gives_the_same_results_even_if_a_worker_dies(client, tmp_path):
    here, fatal, ballast = os.getpid(), pw.View(pw.Game("rainbow", 20)), list(range(5000))

    def mortal(view):
        if os.getpid() != here:
            (tmp_path / f"worker-{os.getpid()}").touch()
            if view == fatal and not (tmp_path / "died").exists():
                (tmp_path / "died").touch()
                os._exit(1)
        return view.legal_moves()[ballast[view.random.randrange(len(view.legal_moves()))]]

    with on(client):
        solved = simulate("canfield", 10, "solver")
        results = simulate("rainbow", 40, mortal)
    assert (tmp_path / "died").exists()
    assert len(list(tmp_path.glob("worker-*"))) >= 2
    assert played(results) == played(simulate("rainbow", 40, mortal))
    assert played(solved) == played(simulate("canfield", 10, "solver"))


def test_failures_on_dask_are_explained_and_never_hang(client):
    lock, here = threading.Lock(), os.getpid()
    # Until a dead worker is replaced the cluster has one, and joblib then works in this process.
    client.wait_for_workers(2, timeout=120)
    with on(client):
        with pytest.raises(pw.PlayerError, match=r"deal 1 .*ZeroDivisionError"):
            simulate("rainbow", 4, lambda view: 1 / 0)
        with pytest.raises(pw.PatienceError, match="cannot be sent to other processes"):
            simulate("rainbow", 4, lambda view: lock and None)
        client.wait_for_workers(2, timeout=120)
        with pytest.raises(pw.PlayerError, match="worker process died"):
            simulate("rainbow", 1, lambda view: os.getpid() != here and os._exit(1))


def test_the_death_of_a_joblib_worker_is_explained():
    here = os.getpid()
    with pytest.raises(pw.PlayerError, match="worker process died") as caught:
        simulate("rainbow", 4, lambda view: os.getpid() != here and os._exit(1), n_jobs=2)
    assert (caught.value.deal, len(caught.value.results)) == (None, 0)
    assert "no deals" in repr(caught.value.results)


@pytest.mark.filterwarnings("error")
def test_a_failure_is_reported_though_the_player_hangs_on_a_later_deal():
    first = pw.View(pw.Game("rainbow", 1))
    with pytest.raises(pw.PlayerError, match=r"deal 1 .*ZeroDivisionError"):
        simulate(
            "rainbow", 1000, lambda view: 1 / 0 if view == first else time.sleep(600), n_jobs=2
        )


def test_threads_give_the_same_results_to_a_player_that_uses_the_global_generator():
    def chancy(view):
        time.sleep(0)
        return random.choice(view.legal_moves())

    with joblib.parallel_config("threading", n_jobs=3):
        threaded = simulate("rainbow", 12, chancy)
    assert played(threaded) == played(simulate("rainbow", 12, chancy))


SCRIPT = """
import os, signal, sys, threading, time
import patience_widget as pw

# Windows cannot send Ctrl-C to just one process.
def interrupt_when_asked():
    while not os.path.exists(sys.argv[1] + ".stop"):
        time.sleep(0.01)
    signal.raise_signal(signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Thread(target=interrupt_when_asked, daemon=True).start()
ORDER = {"F", "T"}

def mine(view):
    return max(view.legal_moves(), key=lambda move: move.source == "W" and move.target[0] in ORDER)

deals, jobs = map(int, sys.argv[2:])
results = pw.simulate("rainbow", deals, mine, jobs, checkpoint=sys.argv[1], progress=False)
print(len(results), results.complete, results.deals() == list(range(1, len(results) + 1)))
"""


@pytest.mark.parametrize(("stop", "jobs"), [("interrupt", 2), ("kill", 1)])
def test_a_script_that_is_stopped_goes_on_in_a_new_process(stop, jobs, tmp_path):
    file, request = tmp_path / "run.jsonl", tmp_path / "run.jsonl.stop"
    command = [sys.executable, "-c", SCRIPT, file]
    # Enough deals to be stopped among, and few enough to end if this test is itself killed.
    with subprocess.Popen([*command, "10000", str(jobs)], stdout=subprocess.PIPE, cwd=ROOT) as run:
        while run.poll() is None and (not file.exists() or file.read_bytes().count(b"\n") < 10):
            time.sleep(0.02)
        {"interrupt": request.touch, "kill": run.kill}[stop]()
        said = run.communicate(timeout=60)[0].decode().split()
    saved = file.read_text().split("\n")[:-1]
    if stop == "interrupt":
        request.unlink()
        assert said[1:] == ["False", "True"]
        assert abs(int(said[0]) - (len(saved) - 1)) <= 1
    deals = len(saved) + 5
    said = subprocess.check_output([*command, str(deals), "1"], text=True, cwd=ROOT)
    assert said.split() == [str(deals), "True", "True"]
    # The player was recognised: no line says that it had to be checked.
    lines = file.read_text().splitlines()
    assert (lines[: len(saved)], len(lines)) == (saved, deals + 1)


def test_a_set_of_moves_has_one_order_in_every_process():
    code = "import patience_widget as pw; print(set(pw.Game('freecell', 1).state.legal_moves()))"
    settings = (os.environ | {"PYTHONHASHSEED": seed} for seed in "12")
    first, second = (subprocess.check_output([sys.executable, "-c", code], env=e) for e in settings)
    assert first == second


def test_positions_and_decks_reach_the_workers_of_the_multiprocessing_backend():
    here, deals = os.getpid(), mixed_deals()

    def abroad(view):
        return view.random.choice(view.legal_moves()) if os.getpid() != here else None

    with joblib.parallel_config("multiprocessing", n_jobs=2):
        results = simulate("rainbow", deals, abroad)
    at_home = simulate("rainbow", deals, lambda view: view.random.choice(view.legal_moves()))
    assert played(results) == played(at_home)


def test_a_backend_that_keeps_every_row_to_the_end_is_refused():
    class Hoarding(joblib.parallel.MultiprocessingBackend):
        pass

    with joblib.parallel_config(Hoarding()), pytest.raises(pw.PatienceError, match="Hoarding"):
        simulate("rainbow", 4, n_jobs=2)
