"""A reservoir as a sheet shows it."""

from gm_tool.model.records import (
    Reservoir,
)
from gm_tool.stats import Meter, Stat, secret_tag, tags


def reservoir_stat(reservoir: Reservoir) -> Stat:
    marks = tags((not reservoir.dice, "× Empty", "bad"), secret_tag(reservoir.secret))
    detail = "the party’s" if reservoir.owner is None else ""
    return Stat(reservoir.name, reservoir.id, detail, marks, Meter(reservoir.dice, shape="dice"))
