"""Running many multi-step computations side by side, one thread per job.

A plan is a generator. It yields the jobs that it needs next, receives their results, and
returns its answer. Jobs carry their own seeds, so no result depends on where or when they run.
"""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple, TypeVar

import numpy as np
from joblib import delayed

from pqwh.analysis.execution.journal import Address, Journal
from pqwh.analysis.execution.workers import on_one_thread, pool

Answer = TypeVar("Answer")
Key = TypeVar("Key")
Job = Callable[[], Any]


class _Branches(NamedTuple):
    plans: list[Any]
    at_once: int | None


Plan = Generator[list[Job] | _Branches, list[Any], Answer]


def draw_seed(random: np.random.Generator) -> int:
    return int(random.integers(2**31 - 1))


def jobs(batch: Iterable[Job]) -> Plan[list[Any]]:
    """The plan that only runs these jobs."""
    listed = list(batch)  # Now, while the variables that a generator closes over still hold.

    def plan() -> Plan[list[Any]]:
        return (yield listed)

    return plan()


def together(
    plans: Mapping[Key, Plan[Answer]], at_once: int | None = None
) -> Plan[dict[Key, Answer]]:
    """Each plan goes on as soon as its own jobs are done, so they may end in any order.

    An error that one of them lets out ends the whole run.
    """
    answers = yield _Branches(list(plans.values()), at_once)
    return dict(zip(plans, answers, strict=True))


def run(
    plan: Plan[Answer],
    n_jobs: int | None,
    on_job: Callable[[], None] = lambda: None,
    journal: Journal | None = None,
) -> Answer:
    """With a journal, the jobs that an interrupted run of the same plan finished are skipped."""
    agenda = _Agenda(plan, journal)
    with pool(n_jobs) as parallel:
        while agenda.ready:
            for address, result in parallel(delayed(_addressed)(*e) for e in agenda.take()):
                if journal:
                    journal.record(address, result)
                on_job()
                agenda.deliver(address, result)
    return agenda.answer  # type: ignore[no-any-return]


@dataclass
class _Running:
    """A plan that waits for the results of its latest request."""

    plan: Plan[Any]
    address: Address
    requests: int
    results: list[Any]
    missing: int
    unstarted: Iterator[tuple[Address, Plan[Any]]]


class _Agenda:
    """The jobs that can run now, and the plans that wait for them.

    An address is the requester's own, the number of its request, and a place in that request.
    """

    def __init__(self, plan: Plan[Any], journal: Journal | None) -> None:
        self.answer: Any = None
        self.ready: deque[tuple[Address, Job]] = deque()
        self._journal = journal
        self._waiting: dict[Address, _Running] = {}  # By the address of the request.
        self._able = deque([_Running(plan, (), 0, [], 0, iter(()))])
        self._advance_all()

    def take(self) -> Iterator[tuple[Address, Job]]:
        """Also yields the jobs that become ready in the meantime."""
        while self.ready:
            yield self.ready.popleft()

    def deliver(self, address: Address, result: Any) -> None:
        self._file(address, result)
        self._advance_all()

    def _advance_all(self) -> None:
        while self._able:
            asked: list[tuple[Address, Job]] = []
            while self._able:
                asked += self._advance(self._able.popleft())
            known = self._journal.replay(asked) if self._journal and asked else {}
            self.ready.extend([each for each in asked if each[0] not in known])
            for address, result in known.items():
                self._file(address, result)

    def _advance(self, running: _Running) -> list[tuple[Address, Job]]:
        plan = running.plan
        try:
            request = plan.send(running.results) if running.requests else next(plan)
        except StopIteration as finished:
            self._file(running.address, finished.value)
            return []
        address = (*running.address, running.requests)
        parts = request.plans if isinstance(request, _Branches) else request
        running.requests += 1
        running.results, running.missing = [None] * len(parts), len(parts)
        if not parts:
            self._able.append(running)
            return []
        self._waiting[address] = running
        addressed: list[Any] = [((*address, at), part) for at, part in enumerate(parts)]
        if not isinstance(request, _Branches):
            return addressed
        running.unstarted = iter(addressed)
        self._start(running, request.at_once)
        return []

    def _start(self, parent: _Running, count: int | None) -> None:
        for address, plan in islice(parent.unstarted, count):
            self._able.append(_Running(plan, address, 0, [], 0, iter(())))

    def _file(self, address: Address, result: Any) -> None:
        if not address:
            self.answer = result
            return
        running = self._waiting[address[:-1]]
        running.results[address[-1]] = result
        running.missing -= 1
        self._start(running, 1)
        if not running.missing:
            self._able.append(self._waiting.pop(address[:-1]))


def _addressed(address: Address, job: Job) -> tuple[Address, Any]:
    return address, on_one_thread(job)
