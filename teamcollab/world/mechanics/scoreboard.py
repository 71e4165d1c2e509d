"""Telling seats how the task stands, as far as the scenario's `feedback` allows."""

from teamcollab.protocol import Progress
from teamcollab.world.task import Tally, Task, ask


class Scoreboard:
    def __init__(self, task: Task) -> None:
        self._task = task
        self._last: Tally | None = None

    def update(self) -> None:
        stage, last = self._task.world, self._last
        self._last = now = ask(checked_tally, self._task)
        delivered: list[int | None] = [t.number for t in stage.changed if t.status == "collected"]
        has_new_order = now.wanted != (last.wanted if last else None)
        if not (delivered or has_new_order or last is None or now.measures != last.measures):
            return
        for number in delivered or [None]:
            progress = Progress(stage.tick, now.measures, now.wanted, number)
            if stage.scenario.feedback == "on_collect":
                stage.out.append((stage.names, progress))
                continue
            stage.record(progress)
            if has_new_order:
                stage.out.append((stage.names, Progress(stage.tick, {}, now.wanted)))


def checked_tally(task: Task) -> Tally:
    tally = task.tally()
    if not isinstance(tally, Tally):
        raise TypeError(f"tally() must return a Tally, not {type(tally).__name__}")
    return tally
