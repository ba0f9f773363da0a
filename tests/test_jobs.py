"""What a long-lived program needs of a job: snapshots, cancelling, and no growth."""

import gc
import threading
import tracemalloc
from itertools import pairwise

import pytest

import martians_sim
from martians_sim import CancelledError
from martians_sim.games.first_martians.clock import Clock

LONG = {"games": 10**8, "seed": 1, "crew": "novice"}
JOBS = {
    "simulate": lambda **where: martians_sim.simulate("famine", **LONG, **where),
    "compare": lambda **where: martians_sim.compare("famine", {"sols": 9}, **LONG, **where),
    "sweep": lambda **where: martians_sim.sweep("famine", {"sols": "8..9"}, **LONG, **where),
    "explain": lambda **where: martians_sim.explain("famine", **LONG | {"games": 10**6}, **where),
    "rate": lambda **where: martians_sim.rate("famine", **LONG | {"games": 10**6}, **where),
    "tune": lambda **where: martians_sim.tune("famine", {"sols": "8..9"}, 0.4, **LONG, **where),
    "contest": lambda **where: martians_sim.simulate("gaia-frontiers", 10**8, jobs=1, **where),
}


def test_snapshots_grow_more_exact_and_end_at_the_result():
    seen = []
    run = martians_sim.simulate("famine", 20_000, seed=1, crew="novice", snapshots=seen.append)
    margins = [each.win_rate.margin for each in seen]
    assert len(margins) > 2
    assert all(later < earlier for earlier, later in pairwise(margins))
    assert seen[-1].win_rate == run.win_rate


@pytest.mark.parametrize("job", JOBS.values(), ids=JOBS)
def test_a_cancelled_job_gives_what_it_had_and_reports_no_more(job):
    cancel, seen = threading.Event(), []
    with pytest.raises(CancelledError) as stop:
        job(cancel=cancel, snapshots=lambda so_far: (seen.append(so_far), cancel.set()))
    assert len(seen) == 1
    assert stop.value.so_far.to_json() == seen[0].to_json()


@pytest.mark.parametrize("crew", ["novice", "veteran"])
def test_play_and_practice_stop_within_the_phase_in_which_they_are_cancelled(
    monkeypatch, write, crew
):
    cancel, sols, threads = threading.Event(), [], set()

    def morale(clock, live):
        threads.add(threading.current_thread())
        sols.append(clock)
        cancel.set()

    monkeypatch.setattr(Clock, "_morale", morale)
    with pytest.raises(CancelledError):
        martians_sim.simulate(write({"sols": 77}), 10**6, crew=crew, jobs=1, cancel=cancel)
    for thread in threads - {threading.current_thread()}:
        thread.join()
    assert len(sols) == 1


def test_jobs_leave_nothing_behind(write):
    scenario = martians_sim.load_scenario(write({"sols": 2}))

    def kept_after(jobs):
        for number in jobs:
            variant = scenario.changed({"start.seeds": number})
            martians_sim.simulate(variant, 5, seed=number, crew="novice").to_json()
        gc.collect()
        return tracemalloc.get_traced_memory()[0], threading.active_count()

    tracemalloc.start()
    try:
        (before, threads), (after, later_threads) = kept_after(range(20)), kept_after(range(20, 60))
    finally:
        tracemalloc.stop()
    assert after - before < 40 * 2000  # one game's record is larger than 2,000 bytes
    assert later_threads <= threads + 2
