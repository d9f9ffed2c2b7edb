"""Runs each job in a fork of its own, so that one that dies takes no other with it.

A forked job starts with the runtime loaded. `ProcessPoolExecutor` would lose every job with one.
"""

import multiprocessing
import signal
from collections.abc import Callable, Generator, Sequence
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

Job = TypeVar("Job")
Answer = TypeVar("Answer")


def in_forks(
    work: Callable[[Job], Answer],
    jobs: Sequence[Job],
    at_once: int,
    on_death: Callable[[Job, int], Answer],
) -> Generator[Answer, None, None]:
    """The answers, in the order of the jobs. Closing the generator stops those under way."""
    context = multiprocessing.get_context("fork")
    waiting = list(enumerate(jobs))
    running: dict[Any, tuple[int, BaseProcess]] = {}
    answers: dict[int, Answer] = {}
    try:
        for due in range(len(jobs)):
            while due not in answers:
                while waiting and len(running) < at_once:
                    number, job = waiting.pop(0)
                    receiver, sender = context.Pipe(duplex=False)
                    with sender:
                        fork = context.Process(target=_serve, args=(work, job, sender))
                        fork.start()
                        running[receiver] = number, fork
                for ready in wait(running):
                    number, process = running[ready]
                    answers[number] = _answer(ready, process, jobs[number], on_death)
                    del running[ready]
            yield answers.pop(due)
    finally:
        for _, process in running.values():
            process.terminate()
        for _, process in running.values():
            process.join()


def _serve(work: Callable[[Job], Answer], job: Job, sender: Connection) -> None:
    # Ctrl-C is for the parent to handle. An ignored signal would stay so in the programs.
    signal.signal(signal.SIGINT, lambda number, frame: None)
    sender.send(work(job))


def _answer(
    receiver: Any, process: BaseProcess, job: Job, on_death: Callable[[Job, int], Answer]
) -> Answer:
    try:
        with receiver:
            answer: Answer = receiver.recv()
    except (EOFError, OSError):
        process.join()
        return on_death(job, process.exitcode or 0)
    process.join()
    return answer
