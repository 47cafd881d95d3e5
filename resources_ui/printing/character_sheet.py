"""How one character stands, at the head of their ledger."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate, pairwise

from PySide6.QtCore import QLine, QRect

from gm_tool.stats import Meter, Section, SectionKey, Stat
from gm_tool.views.handout import Handout, LevelOn, Sheet
from resources_ui.printing.layout import Flow, Pips
from resources_ui.printing.pages import Rule, Shape
from resources_ui.printing.parts import masthead, particulars, pips_of, stat_row

Block = Callable[[Flow], None]

_ROOM_FOR_DICE, _ROOM_FOR_FATE, _ROOM_FOR_INVOKES = 10, 6, 3
_BLANK_LINES: dict[SectionKey, int] = {"belongings": 2, "features": 1, "fate": 1, "reservoirs": 1}
_LEADING_SECTIONS: tuple[SectionKey, ...] = ("purses", "reservoirs", "points")
_MOST_CARDS, _SHORT_NAME = 9, 24


def character_sheet(flow: Flow, handout: Handout, character: Sheet) -> None:
    masthead(flow, character.name, character.byline, handout)
    sections = {section.key: section for section in character.sections}
    # What the campaign turns on gets the large figures, so that one system alone has a sheet of its own.
    lead = next((sections[key] for key in _LEADING_SECTIONS if key in sections), None)
    if lead and len(lead.stats) <= _MOST_CARDS:
        _cards(flow, sections.pop(lead.key).stats)
    spare = 2 * (len(character.at_a_glance) == 1)
    blocks: list[Block] = []
    if ways := handout.affordable(character.id):
        who = character.name if len(character.name) <= _SHORT_NAME else "they"
        blocks.append(partial(_section, Section("wealth", f"What {who} can afford", ways), 0))
    if "fate" in sections:
        stunts = sections.pop("stunts").stats
        blocks.append(partial(_aspects_and_stunts, sections.pop("fate").stats, stunts, 1 + spare))
    for section in sorted(sections.values(), key=lambda each: each.key != "belongings"):
        blank = _BLANK_LINES.get(section.key, 0)
        if section.key == "party_belongings":
            # They are on everyone's sheet, and no one player's to keep up.
            blocks.append(partial(_notes, section.title, " · ".join(map(str, section.stats))))
        elif section.stats or blank:
            blocks.append(partial(_section, section, blank and blank + spare))
    if lead and lead.key == "reservoirs" and lead.key not in sections:
        blocks.append(partial(_section, Section(lead.key, "More reservoirs", []), 2 + spare))
    if levels := handout.resources_over_time(character.id):
        blocks.append(partial(_resources_over_time, levels))
    if reminder := handout.reminder:
        blocks.append(partial(_reminder, reminder))
    for title, text in (("Notes", character.notes), ("GM notes", character.gm_notes)):
        if text:
            blocks.append(partial(_notes, title, text))
    _in_two_columns(flow, blocks)


def _in_two_columns(flow: Flow, blocks: list[Block]) -> None:
    """In their order, broken where the columns come out most nearly level."""
    left, right = flow.columns(2, 200)
    ends = list(accumulate(map(left.height_of, blocks)))
    last = min(range(len(blocks)), key=lambda at: max(ends[at], ends[-1] - ends[at]))
    for at, block in enumerate(blocks):
        block(left if at <= last else right)
    flow.go_below([left, right])


def _cards(flow: Flow, stats: list[Stat]) -> None:
    across = 2 if len(stats) in (1, 2, 4) else 3
    for start in range(0, len(stats), across):
        flow.y += 100
        row = list(zip(flow.columns(across, 80), stats[start : start + across], strict=False))
        heights = [cell.height_of(partial(_card_words, stat)) for cell, stat in row]
        height = max(400, max(heights) + 140)
        flow.make_room(height)
        for at, (cell, stat) in enumerate(zip(flow.columns(across, 80), stats[start:], strict=False)):
            figure = flow.styles.figure
            flow.page.shapes.append(Shape(QRect(cell.left, cell.y, cell.width, height), 50))
            baseline = cell.y + height // 2 + figure.size * 36 // 100
            flow.page.texts.append((figure, cell.left + 100, baseline, _figure(stat)))
            cell.y += (height - heights[at]) // 2
            _card_words(stat, cell)
        flow.y += height


def _figure(stat: Stat) -> str:
    return str(stat.meter.count) if stat.meter else "–"


def _card_words(stat: Stat, card: Flow) -> None:
    styles, meter = card.styles, stat.meter
    indent = 200 + round(styles.figure.width(_figure(stat)))
    words = card.part(indent, card.width - indent - 60)
    words.pitch = min(130, words.width // _ROOM_FOR_DICE)
    words.paragraph((styles.strong, stat.title))
    if meter and meter.shape == "level":
        full = f"Level {meter.limit} in full" if meter.limit != meter.count else ""
        # Its tags tell of its free invokes, which are also its pips.
        lines = [
            " · ".join(filter(None, [full, stat.detail])) or "personal purse",
            *(tag.text for tag in stat.tags),
        ]
        words.paragraph((styles.faint, "\n".join(lines)))
        pips = pips_of(replace(stat, meter=None), most=words.width // words.pitch)
    else:
        pips = pips_of(stat, _ROOM_FOR_DICE * _in_dice(meter), words.width // words.pitch)
        limit = f"of {meter.limit:,}" if meter and meter.limit and not pips else ""
        words.paragraph((styles.faint, " · ".join(filter(None, [limit, particulars(stat)]))))
    if pips and pips.total:
        words.pips(pips, words.left, words.y + words.pitch * 2 // 3)
        words.y += words.pitch * 7 // 6
    card.y = words.y


def _in_dice(meter: Meter | None) -> bool:
    return meter is not None and meter.shape == "dice"


def _section(section: Section, blank: int, flow: Flow) -> None:
    flow.heading(section.title)
    for stat in section.stats:
        stat_row(flow, stat, _ROOM_FOR_DICE * _in_dice(stat.meter), strong=section.key == "features")
    for _ in range(blank):
        flow.row([], pips=Pips(0, _ROOM_FOR_DICE, square=True) if section.key == "reservoirs" else None)


def _aspects_and_stunts(fate: list[Stat], stunts: list[Stat], blank: int, flow: Flow) -> None:
    flow.heading("Aspects and stunts")
    for stat in fate:
        if meter := stat.meter:
            points = replace(stat, detail=f"refresh {meter.limit}", meter=Meter(meter.count))
            stat_row(flow, points, _ROOM_FOR_FATE, strong=True)
        else:
            stat_row(flow, stat, _ROOM_FOR_INVOKES)
    for stat in stunts:
        stat_row(flow, stat)
    for _ in range(blank):
        flow.row([])


def _reminder(rules: Sequence[tuple[str, str]], flow: Flow) -> None:
    flow.heading("The rules in brief")
    for name, rule in rules:
        flow.y += flow.padding
        flow.paragraph((flow.styles.small_strong, name), (flow.styles.small, f"  {rule}"))


def _notes(title: str, text: str, flow: Flow) -> None:
    flow.heading(title)
    flow.y += flow.padding
    flow.paragraph((flow.styles.body, text))


def _resources_over_time(steps: list[LevelOn], flow: Flow) -> None:
    style, height = flow.styles.tiny_faint, 260
    flow.make_room(height + 500)
    flow.heading("Resources over time")
    low, high = min(each.level for each in steps), max(each.level for each in steps)
    first, days = steps[0].day, max(1, steps[-1].day - steps[0].day)
    left, top = flow.left + 130, flow.y + 100

    def point(step: LevelOn) -> tuple[int, int]:
        x = left + (flow.width - 130) * max(0, step.day - first) // days
        return x, top + height * (high - step.level) // (high - low)

    for level in range(low, high + 1) if high - low <= 3 else (low, high):
        _, y = point(LevelOn(first, "", level))
        flow.page.texts.append((style, flow.left, y + style.size // 3, str(level)))
        flow.page.rules[Rule.hair].append(QLine(left, y, flow.left + flow.width, y))
    for (x, y), (next_x, next_y) in pairwise(map(point, steps)):
        flow.page.rules[Rule.heavy] += [QLine(x, y, next_x, y), QLine(next_x, y, next_x, next_y)]
    axis = flow.part(130, flow.width - 130)
    axis.y = top + height + 40
    today = axis.part(0, axis.width)
    axis.part(0, axis.width - 300).paragraph((style, steps[0].date))
    today.paragraph((style, "today"), right=True)
    flow.go_below([today])
