"""What a typed roll of resource dice leads to."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from random import Random

from gm_tool import limits
from gm_tool.errors import Refusal, said_once
from gm_tool.model.campaign import Campaign
from gm_tool.model.command import Rule, Step
from gm_tool.model.draft import Draft
from gm_tool.reservoirs.dice import Throw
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
        return said_once(objections) or f"{task.name}: {rolls}{prospects or 'nothing is left'}"

    def finish(self, rng: Random) -> Draft:
        return self.task.settle(self.task.roll(rng))

    def at_worst(self) -> Draft:
        return self.task.settle([Throw(0) for _ in self.task.pools])

    def noted(self, note: str) -> Step:
        return self.among(self.task.campaign, [self, partial(Draft, note=note)])

    def among(self, campaign: Campaign, acts: Sequence[Step | Rule]) -> Step:
        tasks = [self._task_for(act) for act in acts]
        if sum(len(task.pools) for task in tasks) > limits.DICE_IN_A_ROLL:
            raise Refusal(f"Make at most {limits.DICE_IN_A_ROLL} rolls at a time.")
        return RollDice(replace(Task.joined(tasks), campaign=campaign))

    def _task_for(self, act: Step | Rule) -> Task:
        if not isinstance(act, Step):
            return replace(self.task, pools=[], outcome=lambda draft, _: draft.include(act))
        if isinstance(act, RollDice) and act.task.losing == self.task.losing:
            return act.task
        raise Refusal(f"Type this on a line of its own. {act.preview()}")
