import re
from itertools import groupby

from gm_tool.views.handout import Handout, Span

_MARKUP = re.compile(r"[\\`*_~|<>\[\]#@&]")


def recap(handout: Handout, session: int) -> str:
    """A game session's events as Markdown, for the group's chat."""
    name = handout.game_session(session)
    lines = [f"## {_literal(handout.title)}: {_literal(name[0].lower() + name[1:])}"]
    history = handout.history(None, Span(session=session))
    rows = [row for topic, row in history if topic not in ("setup", "session")]
    for date, that_day in groupby(rows, key=lambda row: row.date):
        lines += ["", f"**{_literal(date)}**", ""]
        for row in that_day:
            change = f" ({_literal(row.change)})" if row.change else ""
            notes = f" *{_literal(row.notes)}*" if row.notes else ""
            stop = "" if not change and row.text.endswith((".", "!", "?", "…")) else "."
            lines.append(f"- {_literal(row.text)}{change}{stop}{notes}")
    return "\n".join(lines if rows else [*lines, "", "Nothing has happened yet."]) + "\n"


def _literal(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
