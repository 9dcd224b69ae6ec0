"""Answers of long work that this process keeps, so that Back does not wait for them again."""

import threading
from collections.abc import Mapping
from typing import Generic, TypeVar

Asked = TypeVar("Asked")
Answer = TypeVar("Answer")


class Remembered(Generic[Asked, Answer]):
    """Beyond `most`, the oldest are forgotten."""

    def __init__(self, most: int) -> None:
        self._most, self._lock = most, threading.Lock()
        self._answers: dict[Asked, Answer] = {}

    def get(self, asked: Asked) -> Answer | None:
        return self._answers.get(asked)

    def add(self, answers: Mapping[Asked, Answer]) -> None:
        with self._lock:
            self._answers.update(answers)
            while len(self._answers) > self._most:
                del self._answers[next(iter(self._answers))]
