"""What is asked of every reader: a result that can be used, or its own refusal with nothing written."""

import sys
import time
import traceback
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar

import hypothesis
from django.db import connection, transaction
from hypothesis.strategies import SearchStrategy

from benchmarks.fuzz import caps

Bombs = dict[str, Callable[[], bytes]]


class Reader(ABC):
    """`runs` is how many mutants it gets unless told. `samples` are sound, and must be accepted."""

    runs: ClassVar[int]
    refusal: ClassVar[type[Exception] | tuple[type[Exception], ...]]
    samples: list[bytes]
    mutants: SearchStrategy[bytes]

    @abstractmethod
    def read(self, data: bytes) -> Any: ...

    @abstractmethod
    def use(self, result: Any) -> None: ...

    @abstractmethod
    def bombs(self) -> Bombs: ...


@dataclass
class Report:
    accepted: int = 0
    refused: int = 0
    slowest_refusal_s: float = 0
    bombs_s: dict[str, float] = field(default_factory=dict)
    # Each different fault, with the file that holds the first input to cause it.
    faults: dict[str, str] = field(default_factory=dict)


@contextmanager
def rolled_back() -> Iterator[None]:
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def _no_nul(execute: Callable[..., Any], sql: str, params: Any, *rest: Any) -> Any:
    if any(isinstance(value, str) and "\0" in value for value in params or ()):
        raise caps.Fault("a NUL reached the database, which PostgreSQL would refuse")
    return execute(sql, params, *rest)


def _describe(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    foreign = (sys.prefix, sys.base_prefix, caps.__file__, "<")
    last = [frame for frame in frames if not frame.filename.startswith(foreign)][-1]
    return f"{type(error).__name__} at {'/'.join(Path(last.filename).parts[-2:])}:{last.lineno}"


class Trial:
    """`folder` gets the inputs at fault and, in case the process dies, the one being read."""

    def __init__(self, name: str, reader: Reader, folder: Path) -> None:
        self.name, self.reader, self.folder, self.report = name, reader, folder, Report()
        tables = connection.introspection.table_names()
        self._census = "SELECT " + ", ".join(f'(SELECT COUNT(*) FROM "{table}")' for table in tables)

    def _rows(self) -> Any:
        with connection.cursor() as cursor:
            cursor.execute(self._census)
            return cursor.fetchone()

    def _judge(self, data: bytes, *, sound: bool) -> None:
        rows, started = self._rows(), time.process_time()
        try:
            result = self.reader.read(data)
        except self.reader.refusal as refusal:
            seconds = round(time.process_time() - started, 2)
            if sound or not str(refusal):
                raise
            if self._rows() != rows:
                raise caps.Fault("a refusal left rows behind") from refusal
            self.report.refused += 1
            self.report.slowest_refusal_s = max(self.report.slowest_refusal_s, seconds)
        else:
            self.reader.use(result)
            self.report.accepted += 1

    def attempt(self, data: bytes, *, sound: bool = False) -> float:
        """Returns the CPU seconds that it took."""
        (current := self.folder / f"{self.name}-current").write_bytes(data)
        started = time.process_time()
        try:
            with rolled_back(), connection.execute_wrapper(_no_nul), caps.cap_time():
                self._judge(data, sound=sound)
        except (Exception, caps.Fault) as error:
            if (fault := _describe(error)) not in self.report.faults:
                kept = self.folder / f"{self.name}-{len(self.report.faults) + 1}"
                kept.write_bytes(data)
                kept.with_suffix(".txt").write_bytes(traceback.format_exc().encode(errors="replace"))
                self.report.faults[fault] = str(kept)
        current.unlink()
        return round(time.process_time() - started, 2)

    def mutate(self, runs: int, seed: int) -> None:
        @hypothesis.seed(seed)
        @hypothesis.settings(
            max_examples=runs,
            phases=[hypothesis.Phase.generate],
            database=None,
            deadline=None,
            suppress_health_check=list(hypothesis.HealthCheck),
        )
        @hypothesis.given(self.reader.mutants)
        def each(data: bytes) -> None:
            self.attempt(data)

        each()

    def bomb(self) -> None:
        for name, make in self.reader.bombs().items():
            self.report.bombs_s[name] = self.attempt(make())
