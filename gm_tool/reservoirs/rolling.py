"""What a typed roll of resource dice leads to."""

from dataclasses import dataclass
from random import Random

from gm_tool.model.command import Step
from gm_tool.model.draft import Draft
from gm_tool.reservoirs.task import Task
from gm_tool.words import listed

_MOST_REHEARSED = 12


@dataclass(frozen=True)
class RollDice(Step):
    task: Task

    def preview(self) -> str:
        task = self.task
        kinds = {(pool.size, pool.rerolls): pool for pool in task.pools}.values()
        prospects = listed(dict.fromkeys(map(task.prospect, kinds)), "or")
        rolls = f"{len(task.pools)} rolls, each " * (len(task.pools) > 1)
        # Finding objections plays every roll through, which would miss the frame. The act still meets them.
        objections = task.objections() if len(task.pools) <= _MOST_REHEARSED else []
        return " ".join(objections) or f"{task.name}: {rolls}{prospects or 'nothing is left'}"

    def finish(self, rng: Random) -> Draft:
        return self.task.settle(self.task.roll(rng))
