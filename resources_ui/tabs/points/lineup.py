"""The fight as rows and cells: a name, the resources, and a cell for each thing that can be used."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QObject

from gm_tool.model.campaign import Campaign
from gm_tool.model.records import RESOURCES, Character, Resource
from gm_tool.points import fight
from gm_tool.points.fight import Combatant, Move
from resources_ui import theme
from resources_ui.widgets.tables import Cell, ListModel, ModelIndex, Role
from resources_ui.widgets.text import tooltip

FIRST_MOVE = 1 + len(RESOURCES)
MOVES_HEADING = "Features, with what would be paid now"


@dataclass(frozen=True)
class NameCell(Cell):
    ink: str = "tension"


@dataclass(frozen=True)
class PointsCell(Cell):
    resource: Resource = "momentum"
    held: int = 0
    limit: int | None = None  # Tension has none


@dataclass(frozen=True, kw_only=True)
class MoveCell(Cell):
    move: Move


@dataclass(frozen=True)
class MoreCell(Cell):
    """For the moves that do not fit."""

    moves: tuple[Move, ...] = ()


@dataclass(frozen=True)
class GiveCell(Cell):
    """For someone who has nothing to use yet."""


@dataclass(frozen=True)
class Rank:
    """A row. With no character, Tension's."""

    character: Character | None
    cells: tuple[Cell, ...]  # as far as the moves
    moves: Sequence[Move]

    @property
    def id(self) -> int:
        return self.character.id if self.character else 0


def ranks(campaign: Campaign) -> list[Rank]:
    seats = campaign.seats
    everyone = fight.combatants(campaign)
    found = [_rank(each, theme.person(seats.get(each.character.id))) for each in everyone]
    tension = campaign.scene.tension
    cells = NameCell(f"Tension {tension}"), PointsCell(f"Tension {tension}", held=tension), *[Cell()] * 4
    at = sum(not each.character.gms_own for each in everyone)
    return [*found[:at], Rank(None, cells, fight.group_moves(campaign)), *found[at:]]


def _rank(combatant: Combatant, ink: str) -> Rank:
    who = combatant.character
    state = "absent" if who.absent else "short rest used" * who.rested
    cells: list[Cell] = [NameCell(who.name, aside=state, faded=who.absent, ink=ink)]
    for resource in RESOURCES:
        held, limit = who.held[resource], combatant.limits[resource]
        words = f"{who.name}: {resource.title()} {held} of {limit}"
        has = resource in combatant.resources
        cells.append(PointsCell(words, resource=resource, held=held, limit=limit) if has else Cell())
    return Rank(who, tuple(cells), combatant.moves)


class Lineup(ListModel[Rank]):
    def __init__(self, parent: QObject) -> None:
        self.places = 0  # for moves, before the column that holds the rest
        super().__init__(parent, [], self._cells)

    @property
    def group_span(self) -> int:
        """How many places a move of all of a kind takes, since it names both."""
        return min(2, self.places)

    def arrange(self, lineup: Sequence[Rank], places: int) -> None:
        if places != self.places or len(lineup) != len(self.things):
            self.places, self._worded = places, {}
            moves = [MOVES_HEADING, *(f"Feature {at + 1}" for at in range(1, places)), "More features"]
            self.show(lineup, ["Name", *(each.title() for each in RESOURCES), *moves])
            return
        # An action changes a few cells of some 140, and painting them all would take most of a frame.
        before, self.things, self._worded = self._worded, lineup, {}
        for row, cells in before.items():
            for column, cell in enumerate(cells):
                if self.cell(index := self.index(row, column)) != cell:
                    self.dataChanged.emit(index, index)

    def data(self, index: ModelIndex, role: int = Role.DisplayRole) -> Any:
        cell = self.cell(index) if role == Role.ToolTipRole and index.isValid() else None
        if isinstance(cell, MoveCell):
            return tooltip(f"{cell.move}\n{cell.move.description}".strip())
        return super().data(index, role)

    def _cells(self, rank: Rank) -> list[Cell]:
        whose = f"{rank.character.name}: " if rank.character else ""
        span = 1 if rank.character else self.group_span
        shown, rest = rank.moves[: self.places // span], tuple(rank.moves[self.places // span :])
        spanned = [Cell()] * (span - 1)
        cells = [cell for each in shown for cell in (MoveCell(f"{whose}{each}", move=each), *spanned)]
        if rank.character and not cells:
            cells.append(GiveCell(f"{whose}Give features…"))
        more = MoreCell(f"{whose}{len(rest)} more", moves=rest) if rest else Cell()
        return [*rank.cells, *cells, *[Cell()] * (self.places - len(cells)), more]
