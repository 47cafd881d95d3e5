"""A character's sheet, typed or pasted, as one opening entry."""

import re
from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple

from gm_tool import limits
from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model.belongings import gain
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.records import Belonging, Character
from gm_tool.model.typed_items import as_typed, one_kind_of_goods, onto_its_pile
from gm_tool.model.typed_sheet import Box, TypedLine, pieces_of, tidied
from gm_tool.play.newcomers import copy_in
from gm_tool.play.setup import add_character
from gm_tool.words import counted

_NOTHING = ("none", "n/a", "nothing")
_HEADING = re.compile(r"([^\W\d]+(?: [^\W\d]+)*)(?::\s*(.*)|\s+×?(\d+))?")
_A_SIZE = re.compile(r"\d+ ?(?:ft|feet|foot|yards?|m|lbs?|kg|')\.?", re.I)


class Understood(NamedTuple):
    box: str
    where: str  # as the GM can find it: “Aspects, line 2”
    typed: str
    meaning: str = ""
    problem: str = ""


_Line = tuple[Box, TypedLine, Understood]


def boxes_of(campaign: Campaign) -> list[Box]:
    return [box for box in _all_boxes(campaign) if box.shown]


def _all_boxes(campaign: Campaign) -> list[Box]:
    return [_PLAYER, *(box for system in campaign.systems for box in system.boxes()), _BELONGINGS, *_NOTES]


def name_and_rest(campaign: Campaign, pasted: str) -> tuple[str, str]:
    """A pasted sheet opens with the name, unless it opens with a heading."""
    first, *rest = pasted.strip().splitlines() or [""]
    name = tidied(first[: limits.SHEET_LINE]).text
    if _heading(_all_boxes(campaign), name):
        return "", pasted.strip()
    return re.sub(r"(?i)^(?:name|character): ?", "", name), "\n".join(rest).strip()


def understand(campaign: Campaign, character: Character, typed: Mapping[str, str]) -> list[Understood]:
    """What each line would be taken for. `typed` has the text of each box by its title."""
    return _tried(campaign, replace(character, name="They"), typed)[2]


def add_whole(campaign: Campaign, character: Character, typed: Mapping[str, str]) -> Draft:
    """The lines are played out on a copy of the campaign, from which the character then arrives complete."""
    trial, id, lines = _tried(campaign, character, typed)
    if not lines:
        return add_character(campaign, character)
    if unread := [line for line in lines if line.problem]:
        first, more = unread[0], len(unread) - 1
        others = f" {counted(more, 'more line')} cannot be read." * bool(more)
        raise Refusal(f"{first.where}, “{first.typed[:60]}”: {first.problem}{others}")
    return copy_in(campaign, trial, id, character.name)


def _tried(
    campaign: Campaign, character: Character, typed: Mapping[str, str]
) -> tuple[Campaign, int, list[Understood]]:
    trial, boxes = add_character(campaign, character), _all_boxes(campaign)
    id, understood = max(trial.campaign.table(Character)), []

    def take(campaign: Campaign, box: Box, line: TypedLine, said: Understood) -> Draft:
        if len(line.text) > limits.SHEET_LINE:
            raise Refusal(f"A line cannot be longer than {limits.SHEET_LINE:,} characters.")
        if line.secret and not box.secrets:
            raise Refusal(f"{box.title} cannot be secret.")
        draft = Draft(campaign)
        meaning = box.read(draft, campaign.character(id), line)
        remarks = [meaning + " (secret)" * line.secret, *draft.objections]
        understood.append(said._replace(meaning=". ".join(remarks)))
        return draft

    lines = sorted(_lines(boxes, typed), key=lambda each: (each[0].late, boxes.index(each[0])))
    for box, line, said in lines:
        try:
            if said.meaning:
                understood.append(said)
            else:
                trial.include(partial(take, box=box, line=line, said=said))
        except Refusal as refusal:
            understood.append(said._replace(problem=str(refusal)))
    titles = [box.title for box in boxes]
    return trial.campaign, id, sorted(understood, key=lambda each: titles.index(each.box))


def _lines(boxes: list[Box], typed: Mapping[str, str]) -> Iterator[_Line]:
    """A heading sends what follows to its own box, so that a whole sheet can be pasted into any one."""
    texts = [(box, typed.get(box.title, "")) for box in boxes]
    if sum(len(text) for _, text in texts) > limits.SHEET_LENGTH:
        raise Refusal(f"A character’s sheet cannot be longer than {limits.SHEET_LENGTH:,} characters.")
    if sum(bool(raw.strip()) for _, text in texts for raw in text.splitlines()) > limits.SHEET_LINES:
        raise Refusal(f"A character’s sheet cannot have more than {limits.SHEET_LINES} lines.")
    for home, text in texts:
        yield from _lines_in(boxes, home, text)


def _lines_in(boxes: list[Box], home: Box, text: str) -> Iterator[_Line]:
    current = home
    bare: list[_Line] = []  # a word that was taken for a heading, while nothing has come under it
    for number, raw in enumerate(text.splitlines(), start=1):
        line = tidied(raw) if len(raw) <= limits.SHEET_LINE else TypedLine(raw)
        box, rest = _heading(boxes, line.text) or (current, line.text)
        reader = next((each for each in boxes if box is _BELONGINGS and each.claims(rest)), box)
        said = Understood(box.title, home.title + f", line {number}" * (not home.one_line), raw.strip())
        if rest != line.text:
            yield from bare
            meaning = f"Nothing: “{line.text}” was taken for a heading"
            bare = [] if rest or ":" in line.text else [(box, line, said._replace(meaning=meaning))]
        # “Level: 3” ends with its line, and a bare “Level” with the next.
        if not (box.one_line and rest):
            current = box
        elif box is current:
            current = home
        if rest:
            bare = []
            if rest.casefold() not in _NOTHING:
                # A full stop ends a description, and is no part of a name.
                yield (
                    reader,
                    line._replace(text=rest if box.prose or ":" in rest else rest.removesuffix(".")),
                    said,
                )
    yield from bare


def _heading(boxes: list[Box], text: str) -> tuple[Box, str] | None:
    """The box that the line names, and what follows on the line."""
    if match := _HEADING.fullmatch(text):
        for box in boxes:
            if match[1].casefold() in (box.title.casefold(), *box.headings) and (
                box.one_line or not match[3]
            ):
                return box, match[2] or match[3] or ""
    return None


def _read_player(draft: Draft, character: Character, line: TypedLine) -> str:
    return draft.put(replace(character, player=line.text)).player


def _read_notes(draft: Draft, character: Character, line: TypedLine) -> str:
    draft.put(replace(character, notes=f"{character.notes}\n{line.text}".strip()))
    return line.text


def _read_gm_notes(draft: Draft, character: Character, line: TypedLine) -> str:
    draft.put(replace(character, gm_notes=f"{character.gm_notes}\n{line.text}".strip()))
    return line.text


def _read_belongings(draft: Draft, character: Character, line: TypedLine) -> str:
    # On a character's sheet, “Torch (3)” and “Torch: 3” are counts.
    text = re.sub(r":\s*(\d+)$| \((\d+)\)", lambda match: f" ×{match[1] or match[2]}", line.text)
    names, _, notes = text.partition(": ")
    pieces: list[str] = []
    for piece in pieces_of(names):
        if pieces and (notes or _A_SIZE.fullmatch(piece)):
            pieces[-1] += f", {piece}"
        else:
            pieces.append(piece)
    if not pieces:
        raise Refusal("Begin with its name, as in “3 torches”.")
    told = []
    for piece in pieces:
        goods = one_kind_of_goods(piece)
        item = Belonging(
            name=goods.name,
            owner=character.id,
            quantity=goods.quantity,
            level=goods.level,
            notes=notes,
            secret=line.secret,
        )
        gain(draft, onto_its_pile(draft.campaign, item))
        told.append(as_typed(goods, with_level=draft.campaign.uses("wealth")))
    return "; ".join(told) + f", described as “{notes}”" * bool(notes)


_BELONGINGS = Box(
    "Belongings",
    "3 torches\nSword: her father’s\nSignet ring (secret)",
    _read_belongings,
    ("gear", "equipment", "inventory", "items", "possessions"),
)
_PLAYER = Box("Player", "", _read_player, secrets=False, one_line=True, shown=False)
_NOTES = (
    Box("Notes", "", _read_notes, ("description", "background"), secrets=False, shown=False, prose=True),
    Box("GM notes", "", _read_gm_notes, ("gm note", "secrets"), shown=False, prose=True),
)
