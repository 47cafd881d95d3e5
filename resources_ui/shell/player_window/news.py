from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect

from gm_tool.views.screen.public import Sentence
from gm_tool.views.screen.whole import Coming
from resources_ui.shell.player_window.part import Part, cut, sized


class Tidings(NamedTuple):
    lately: Sequence[Sentence] = ()
    coming: Sequence[Coming] = ()


class News(Part[Tidings]):
    """What has just happened, and what is coming. It tells as many of each as there is room for."""

    def describe(self) -> tuple[str, str]:
        lately, coming = self.content
        names = ["Just now"] * bool(lately) + ["Coming up"] * bool(coming)
        return " and ".join(names), "; ".join([*map(str, lately), *(" ".join(each) for each in coming)])

    def lay_out(self) -> None:
        lately, coming = self.content
        room = self.panel()
        pixels = min(self.unit * 1.3, max(self.unit * 0.92, room.width() / 23))
        step = round(pixels * 1.7)
        if lately:
            rows = room.height() // step
            kept = min(len(coming) + 1, max(2, rows * 2 // 5)) * step + step // 3 if coming else 0
            above = room.adjusted(0, 0, 0, -kept)
            self._title(above, "Just now", step)
            for sentence in lately:
                if not (height := self.tell(above, sentence, pixels, lines=2)):
                    break
                cut(above, height + pixels * 0.42)
            room.setTop(min(above.top(), above.bottom() + 1) + step // 3)
        if coming and room.height() >= 2 * step:
            self._title(room, "Coming up", step)
            for what, when in coming[: room.height() // step]:
                line = self.write(cut(room, step), when, sized(pixels), "muted", right=True)
                self.write(line, what, sized(pixels))

    def _title(self, room: QRect, text: str, step: int) -> None:
        self.write(cut(room, step), text, sized(self.unit * 0.92, True), "muted")
