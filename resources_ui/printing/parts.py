"""What several kinds of page have in common."""

from PySide6.QtGui import QPageSize

from gm_tool.stats import Stat
from gm_tool.views.handout import Handout
from resources_ui.printing.layout import GAP, Flow, Pips
from resources_ui.printing.pages import Printout, Rule
from resources_ui.printing.typesetting import Run

LEGEND = "● held, ○ room for pencil"
_MOST_PIPS = 12  # beyond which only the number is given


def printout_of(handout: Handout, title: str, paper: QPageSize, scale: float = 1.0) -> Printout:
    # The title is also the file's name. The mark comes first, where no shortening can drop it.
    return Printout(f"GM’s copy – {title}" if handout.for_gm else title, paper, scale)


def footer_of(handout: Handout, *parts: str) -> str:
    return " · ".join(filter(None, ["GM’s copy" * handout.for_gm, parts[0], handout.title, *parts[1:]]))


def masthead(flow: Flow, title: str, byline: str, handout: Handout | None = None) -> None:
    styles = flow.styles
    split = flow.width * 11 // 20 if handout else flow.width
    left, right = flow.part(0, split - GAP), flow.part(split, flow.width - split)
    fits = styles.display.width(title) <= left.width
    left.paragraph((styles.display if fits else styles.subtitle, title))
    left.paragraph((styles.body, byline))

    def whereabouts(side: Flow) -> None:
        if handout:
            session = handout.game_session()
            campaign = "GM’s copy · " * handout.for_gm + handout.title
            side.paragraph((styles.strong, campaign), (styles.body, f" · g{session[1:]}"), right=True)
            side.paragraph((styles.body, " · ".join(filter(None, [handout.date, handout.place]))), right=True)

    right.y = max(right.y, left.y - right.height_of(whereabouts))
    whereabouts(right)
    flow.go_below([left, right])
    for gap in (60, 16):
        flow.y += flow.scaled(gap)
        flow.rule(Rule.firm)


def particulars(stat: Stat) -> str:
    """Without what its pips and the end of its line say."""
    details = [each for each in stat.detail.split(" · ") if each != stat.aside]
    marks = [tag.text for tag in stat.tags if not (stat.boxes and tag.tone == "special")]
    return " · ".join(filter(None, [*details, *marks]))


def pips_of(stat: Stat, least: int = 0, most: int = _MOST_PIPS) -> Pips | None:
    """Up to its limit, or else to `least` in all. None where there are too many to count by eye."""
    meter = stat.meter
    if meter and meter.shape == "level":
        return None
    held = meter.count if meter else stat.boxes
    limit = (meter.limit or 0) if meter else 0
    if max(held, limit) > most:
        return None
    return Pips(held, max(held, limit, min(least, most)) - held, square=bool(meter and meter.shape == "dice"))


def stat_row(flow: Flow, stat: Stat, least: int = 0, *, strong: bool = False) -> None:
    styles, pips = flow.styles, pips_of(stat, least)
    start: list[Run] = [(styles.strong if strong or stat.strong else styles.body, stat.title)]
    if detail := particulars(stat):
        start.append((styles.faint, f"  {detail}"))
    count = str(stat.meter) if stat.meter else f"{stat.boxes:,}" * (pips is None)
    end = " · ".join(filter(None, [stat.aside, count]))
    flow.row(start, [(styles.faint if pips else styles.strong, end)], pips)


def room_for_notes(flow: Flow) -> None:
    """Rules what is left of a first page."""
    if flow.number == 0 and flow.bottom - flow.y > 1000:
        flow.heading("For your pencil")
        while flow.y + 220 <= flow.bottom:
            flow.y += 220
            flow.rule(Rule.hair)
