from collections.abc import Callable, Generator
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar

from resources_ui import theme
from resources_ui.widgets.wings import wings

_STEPS_AT_ONCE = 3


class Progress(QProgressBar):
    """Runs a long job a step at a time, between events. It shows only while there is one."""

    def __init__(self, attempt: Callable[[Callable[[], object]], None], moved: Callable[[], object]) -> None:
        """`attempt` runs a step and reports its failure. `moved` is told of every step, and of the end."""
        super().__init__(wings())
        self.setAccessibleName("Progress")
        self.setTextVisible(False)
        self.setFixedHeight(theme.em(0.6))
        self._attempt, self._moved = attempt, moved
        self._job: tuple[Generator[float, None, None], Callable[[], object]] | None = None
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._tick)
        self.hide()

    @property
    def busy(self) -> bool:
        return self._job is not None

    def run(self, steps: Generator[float, None, None], then: Callable[[], object]) -> None:
        """`steps` yields the share that is done. A short job is over before this returns."""
        self.cancel()
        self._job = steps, then
        self._advance(_STEPS_AT_ONCE)

    def cancel(self) -> None:
        job, self._job = self._job, None
        self._timer.stop()
        self.hide()
        if job:
            job[0].close()

    def _tick(self) -> None:
        self._advance(1)

    def _advance(self, count: int) -> None:
        self._attempt(partial(self._step, count))
        self._moved()

    def _step(self, count: int) -> None:
        # It is put back only if it neither ends nor fails.
        job, self._job = self._job, None
        self._timer.stop()
        if job is None:
            return
        try:
            for _ in range(count):
                self.setValue(round(100 * next(job[0])))
            self._job = job
            self._timer.start()
        except StopIteration:
            job[1]()
        finally:
            self.setVisible(self.busy)
