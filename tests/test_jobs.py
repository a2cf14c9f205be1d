import threading

import pytest

from linviz import jobs
from linviz.jobs import Cancelled, Job, checkpoint, tracked


def test_a_job_gives_its_result_or_its_error():
    assert Job(lambda: 7).result() == 7
    with pytest.raises(ZeroDivisionError):
        Job(lambda: 1 / 0).result()


def test_nested_loops_share_out_the_progress():
    started, seen = threading.Event(), []

    def work():
        started.wait()
        for _ in tracked(range(2)):
            seen.extend(job.progress for _ in tracked(range(4)))

    job = Job(work)
    started.set()
    job.result()
    assert seen == [step / 8 for step in range(8)]


def test_a_cancelled_job_stops_at_its_next_checkpoint_and_tells_nobody():
    started, told = threading.Event(), []
    job = Job(
        lambda: (started.wait(), checkpoint(), told.append("went on")), lambda: told.append(1)
    )
    job.cancel()
    started.set()
    with pytest.raises(Cancelled):
        job.result()
    assert not told


def test_a_time_limit_cancels_only_the_work_inside_it():
    with pytest.raises(Cancelled), jobs.time_limit(-1):
        checkpoint()
    assert list(tracked("ab")) == ["a", "b"]


def test_a_paused_job_still_ends():
    paused, ended = threading.Event(), threading.Event()
    Job(lambda: (paused.wait(), checkpoint()), ended.set)
    with jobs.jobs_paused():
        paused.set()
        assert ended.wait(10)


def test_a_paused_job_goes_on_as_soon_as_it_is_waited_for(monkeypatch):
    monkeypatch.setattr(jobs, "LONGEST_PAUSE", 60)
    paused, arrived = threading.Event(), threading.Event()
    job = Job(lambda: (paused.wait(), arrived.set(), checkpoint()))
    with jobs.jobs_paused():
        paused.set()
        assert arrived.wait(10) and not job._ended.wait(0.05)
        assert job.wait(10)
