"""The conditions under which a job runs."""

import gc
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from typing import Any

from joblib import Parallel, delayed, effective_n_jobs
from threadpoolctl import ThreadpoolController


def pool(n_jobs: int | None) -> Parallel:
    """joblib keeps its processes from one pool to the next."""
    # Jobs differ too much in length for joblib's batches, which it sizes by the latest ones.
    return Parallel(n_jobs, return_as="generator_unordered", batch_size=1, initializer=_prepare)


@contextmanager
def workers_importing(module: str, n_jobs: int | None) -> Iterator[None]:
    """Let the workers import what their next jobs need, while this process works alone."""
    importing = pool(n_jobs)(delayed(_import)(module) for _ in range(effective_n_jobs(n_jobs)))
    try:
        yield
    except BaseException as error:
        importing.throw(error)  # It stops the workers, which a Ctrl-C may have killed already.
        raise
    list(importing)


def _import(module: str) -> None:
    import_module(module)  # A module cannot be sent back.


def _prepare() -> None:
    """Hide imported libraries from the garbage collector, which joblib runs every second."""
    gc.set_threshold(100_000)
    modules = 0

    def freeze_new_modules(phase: str, _: object) -> None:
        nonlocal modules
        if phase == "start" and len(sys.modules) > modules:
            modules = len(sys.modules)
            gc.freeze()

    gc.callbacks.append(freeze_new_modules)


@cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController()


def on_one_thread(job: Callable[[], Any]) -> Any:
    # Threaded sums round differently, which would tie results to the number of cores.
    with _thread_pools().limit(limits=1):
        return job()
