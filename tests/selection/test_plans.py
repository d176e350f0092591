import sys
from functools import partial
from operator import mul
from threading import Event

import pytest
from joblib import parallel_config

from pqwh.analysis.execution.journal import Journal
from pqwh.analysis.execution.plans import jobs, run, together
from pqwh.analysis.execution.workers import workers_importing


def doubling(value, times):
    for _ in range(times):
        [value] = yield from jobs([partial(mul, value, 2)])
        assert (yield from jobs([])) == []
    return value


def tree(at_once=None):
    branches = {
        outer: together({times: doubling(outer, times) for times in (3, 0, 1)})
        for outer in range(4)
    }
    return together(branches | {"none": together({})}, at_once)


ANSWER = [(n, {3: 8 * n, 0: n, 1: 2 * n}) for n in range(4)] + [("none", {})]


@pytest.mark.parametrize("at_once", [None, 1, 2])
@pytest.mark.parametrize("n_jobs", [1, 3])
def test_answers_keep_the_order_of_their_plans(n_jobs, at_once):
    with parallel_config(backend="threading"):
        assert list(run(tree(at_once), n_jobs).items()) == ANSWER


def test_jobs_run_in_the_workers_that_were_started_early():
    with workers_importing("tabnanny", 2):
        pass
    has_it = run(jobs([lambda: "tabnanny" in sys.modules] * 200), 2)
    assert any(has_it)
    assert "tabnanny" not in sys.modules


def test_an_interruption_does_not_wait_for_the_workers_or_hide_behind_their_errors():
    with pytest.raises(KeyboardInterrupt), workers_importing("no_such_module", 2):
        raise KeyboardInterrupt
    assert run(doubling(1, 2), 2) == 4


def test_only_so_many_plans_are_under_way():
    under_way, counts = set(), []

    def plan(name):
        under_way.add(name)
        counts.append(len(under_way))
        yield from doubling(1, name % 3 + 1)
        under_way.remove(name)

    run(together({name: plan(name) for name in range(9)}, at_once=2), 1)
    assert (len(counts), max(counts)) == (9, 2)


def test_a_long_job_holds_back_no_other_plan():
    went_on = Event()

    def short():
        yield from doubling(1, 1)
        went_on.set()

    plans = {"long": jobs([partial(went_on.wait, 5)]), "short": short()}
    with parallel_config(backend="threading"):
        assert run(together(plans), 2)["long"] == [True]


@pytest.mark.parametrize("stop", [1, 6, 15])
def test_a_run_resumes_whatever_the_order_in_which_its_jobs_ended(tmp_path, stop):
    done = []

    def interrupt():
        done.append(1)
        if len(done) == stop:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run(tree(2), 1, interrupt, Journal(tmp_path, "same"))
    with parallel_config(backend="threading"):
        assert list(run(tree(2), 3, interrupt, Journal(tmp_path, "same")).items()) == ANSWER
    assert len(done) == 16
