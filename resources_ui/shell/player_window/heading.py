from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRect

from resources_ui.shell.player_window.part import Part, sized
from resources_ui.widgets import emblems


class Whereabouts(NamedTuple):
    date: str = ""
    place: str = ""
    tension: int | None = None


class Heading(Part[Whereabouts]):
    def describe(self) -> tuple[str, str]:
        date, place, tension = self.content
        return "Date and place", ", ".join(
            filter(None, [date, place, f"Tension {tension}" * (tension is not None)])
        )

    def lay_out(self) -> None:
        date, place, tension = self.content
        line, font = self.rect(), sized(self.unit * 1.2)
        if tension is not None:
            line = self.write(line, f"Tension {tension}", font, "tension", right=True)
            size = emblems.icon_size(font)
            box = QRect(line.right() - size, line.top(), size, line.height())
            self.draw(box, partial(emblems.icon, name="tension", font=font))
            line.setRight(box.left() - size)
        line = self.write(line, date, sized(self.unit * 1.2, True))
        self.write(line.adjusted(round(self.unit / 3), 0, 0, 0), place, font, "muted")
