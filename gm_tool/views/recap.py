"""A game session as Markdown, for the group's chat."""

import re
from itertools import groupby

from gm_tool.views.folding import FoldedDay, FoldedLine
from gm_tool.views.handout import Handout
from gm_tool.views.tally import Fortune
from gm_tool.words import listed

_MARKUP = re.compile(r"[\\`*_~|<>\[\]#@&]")
_LIST_MARK = re.compile(r"^(\d*)([-+.)])(?= )")
_MOST_COMING = 6


def recap(handout: Handout, session: int) -> str:
    name, (days, fortunes) = handout.game_session(session), handout.summary(session)
    blocks = [f"## {_literal(handout.title)}: {_literal(name[0].lower() + name[1:])}"]
    if not (fortunes or any(day.lines or day.place for day in days)):
        return f"{blocks[0]}\n\nNothing has happened yet.\n"
    told = [day for day in days if day.lines]
    if len(days) > 1 or not told:
        blocks.append(_when_and_where(days))
    for date, parts in groupby(told, lambda day: day.date):
        that_day = list(parts)
        blocks.append(" · ".join(filter(None, [f"**{_literal(date)}**", _literal(_route(that_day))])))
        blocks.append("\n".join(_story(line) for part in that_day for line in part.lines))
    if fortunes:
        blocks += ["### Gained and lost", "\n".join(map(_fortune, fortunes))]
    # What was coming after an earlier game session has come since.
    if handout.coming and session >= handout.last_session():
        soonest = handout.coming[:_MOST_COMING]
        coming = [f"- **{_literal(each.title)}** · {_literal(each.detail)}" for each in soonest]
        more = len(handout.coming) - len(soonest)
        blocks += ["### Coming up", "\n".join(coming + [f"- and {more:,} more"] * bool(more))]
    return "\n\n".join(blocks) + "\n"


def _when_and_where(days: list[FoldedDay]) -> str:
    when = " to ".join(dict.fromkeys([days[0].date, days[-1].date]))
    return f"*{_literal(' · '.join(filter(None, [when, _route(days)])))}*"


def _route(days: list[FoldedDay]) -> str:
    return " → ".join(place for place, _ in groupby(day.place for day in days if day.place))


def _story(line: FoldedLine) -> str:
    stop = "" if line.text.endswith((".", "!", "?", "…", "”")) else "."
    # Or a line that opens with "1." would start a list of its own.
    text = _LIST_MARK.sub(r"\1\\\2", _literal(line.text))
    return f"- {text}{stop}" + f" *{_literal(line.notes)}*" * bool(line.notes)


def _fortune(fortune: Fortune) -> str:
    sides = (("gained", fortune.gained), ("lost", fortune.lost))
    told = "; ".join(f"{verb} {_literal(listed(things))}" for verb, things in sides if things)
    return f"- **{_literal(fortune.name)}** {told}."


def _literal(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
