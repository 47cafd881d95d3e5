"""What the board holds: a row for each name, a column for each owner."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from PySide6.QtCore import QMimeData, QModelIndex, QObject, Qt, QTimer

from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.records import DaysWithout, Reservoir
from gm_tool.play import rulings
from gm_tool.reservoirs import rows
from gm_tool.reservoirs.daily import SupplyRow, daily_of, row_of
from gm_tool.reservoirs.journey_events import describe_daily, describe_without
from gm_tool.reservoirs.party_forecast import PartyForecast
from gm_tool.stats import Tag, Tone
from gm_tool.words import dice, percent
from resources_ui import theme
from resources_ui.session import Session
from resources_ui.widgets.tables import Cell, ListModel, ModelIndex, Role

EVERYONE = 0  # the column of names, and of "All use one"
_A_DIE = "application/x-gm-tool-die"


def chance_tone(chance: float) -> Tone:
    return "good" if chance >= 0.85 else "warn" if chance >= 0.5 else "bad"


@dataclass
class Shelf:
    name: str
    general: bool
    held: list[Reservoir | None]  # by column
    supply: SupplyRow | None = None  # unless it is General Resource, or only the GM's own have it
    prospects: dict[int, Tag] = field(default_factory=dict)  # by column: a chance, or days without


class BoardModel(ListModel[Shelf]):
    def __init__(self, parent: QObject, session: Session) -> None:
        super().__init__(parent, [], _cells)
        self.session = session
        self.owners: list[int | None] = []
        self.inks: dict[int | None, str] = {}  # of the owners who are players' characters

    def show_campaign(self, campaign: Campaign, days: int) -> None:
        owners: dict[int | None, str] = {
            each.id: each.name + " (absent)" * each.absent for each in campaign.party
        }
        if campaign.owned(Reservoir, None):
            owners[None] = "The party"
        owners |= {each.id: each.name for each in campaign.active if each.gms_own}
        self.owners = list(owners)
        self.inks = {id: theme.person(seat) for id, seat in campaign.seats.items()}
        columns = {owner: column for column, owner in enumerate(owners, start=1)}
        shelves: dict[str, Shelf] = {}
        for each in campaign.all(Reservoir):
            if each.owner in columns:
                empty = Shelf(each.name, each.general, [None] * (len(columns) + 1))
                shelves.setdefault(each.name.casefold(), empty).held[columns[each.owner]] = each
        for shelf in shelves.values():
            if not shelf.general and (row := row_of(campaign, shelf.name)):
                shelf.supply = SupplyRow(shelf.name, daily := daily_of(row))
                with suppress(Refusal):  # the panel says why there is no forecast
                    chances = (
                        PartyForecast.of(campaign, shelf.name, days).each
                        if daily and not daily.paused
                        else {}
                    )
                    shelf.prospects = {
                        columns[id]: Tag(percent(each), chance_tone(each)) for id, each in chances.items()
                    }
        for without in campaign.all(DaysWithout):
            name = campaign.get(Reservoir, without.reservoir).name.casefold()
            if without.owner in columns and name in shelves:
                shelf, column = shelves[name], columns[without.owner]
                # Someone who has been given dice again wants to know their chances.
                if not ((held := shelf.held[column]) and held.dice):
                    shelf.prospects[column] = Tag(describe_without(without.days), "bad")
        self.show(list(shelves.values()), ["", *owners.values()])

    def at(self, index: ModelIndex) -> Reservoir | None:
        return self.things[index.row()].held[index.column()] if index.isValid() else None

    def button(self, index: ModelIndex) -> str:
        shelf, reservoir = self.things[index.row()], self.at(index)
        if index.column() == EVERYONE:
            # Time uses what is daily, and a click on its name is for the forecast.
            return "" if shelf.general or (shelf.supply and shelf.supply.daily) else "All use one"
        return "" if not reservoir or not reservoir.dice else "Spend" if shelf.general else "Use"

    def flags(self, index: ModelIndex) -> Qt.ItemFlag:
        flags, held = super().flags(index), self.at(index)
        if index.isValid():
            flags |= Qt.ItemFlag.ItemIsDropEnabled
        if held:
            flags |= Qt.ItemFlag.ItemIsEditable
        return flags | Qt.ItemFlag.ItemIsDragEnabled if held and held.dice else flags

    def data(self, index: ModelIndex, role: int = Role.DisplayRole) -> Any:
        if role == Role.EditRole and (reservoir := self.at(index)):
            return reservoir.dice
        return super().data(index, role)

    def setData(self, index: ModelIndex, value: Any, role: int = Role.EditRole) -> bool:
        reservoir = self.at(index)
        if reservoir is None or value == reservoir.dice:
            return False
        self.session.act(rulings.amend, replace(reservoir, dice=value))
        return True

    def mimeTypes(self) -> list[str]:
        return [_A_DIE]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        data, source = QMimeData(), self.at(indexes[0])
        data.setData(_A_DIE, str(source.id if source else 0).encode())
        return data

    def canDropMimeData(
        self, data: QMimeData, action: Qt.DropAction, row: int, column: int, parent: ModelIndex
    ) -> bool:
        return self._dragged(data, parent) is not None

    def dropMimeData(
        self, data: QMimeData, action: Qt.DropAction, row: int, column: int, parent: ModelIndex
    ) -> bool:
        if source := self._dragged(data, parent):
            # Once the drag is over, since the board may change its shape.
            hand_over = partial(self.session.act, rows.hand_over, source, self.owners[parent.column() - 1], 1)
            QTimer.singleShot(0, self, hand_over)
        return source is not None

    def _dragged(self, data: QMimeData, onto: ModelIndex) -> Reservoir | None:
        """Where the die comes from, if that is another cell of the same row."""
        if not onto.isValid() or onto.column() == EVERYONE:
            return None
        others = (each for each in self.things[onto.row()].held if each and each != self.at(onto))
        return next((each for each in others if data.data(_A_DIE).data() == str(each.id).encode()), None)


def _cells(shelf: Shelf) -> list[Cell]:
    held = [
        Cell(
            dice(each.dice) if each else "",
            aside="Secret" * bool(each and each.secret),
            tag=shelf.prospects.get(column),
        )
        for column, each in enumerate(shelf.held)
    ]
    return [Cell(shelf.name, aside=describe_daily(shelf.supply.daily if shelf.supply else None)), *held[1:]]
