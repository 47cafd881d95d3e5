"""Colours and fonts, light and dark."""

from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QFontInfo,
    QFontMetrics,
    QPalette,
    QStaticText,
    QTextOption,
)
from PySide6.QtWidgets import QApplication

SCHEMES = {"system": "Follow the system", "light": "Light", "dark": "Dark"}
TEXT_SIZES = (90, 100, 115, 130, 150)

_LIGHT_AND_DARK = {
    "window": ("#f6f4ef", "#1d1e21"),
    "surface": ("#ffffff", "#26282d"),
    "line": ("#e6e2d9", "#363940"),
    "edge": ("#d3cec2", "#494d55"),
    "text": ("#24221e", "#eae8e2"),
    "muted": ("#6b655a", "#a9a69d"),
    "faint": ("#9c968a", "#787b82"),
    "accent": ("#1f6b68", "#5cbfb8"),
    "on_accent": ("#ffffff", "#10211f"),
    "selection": ("#e0efec", "#263d3b"),
    "plain": ("#5d584e", "#c0bdb4"),
    "plain_wash": ("#eeebe4", "#363940"),
    "good": ("#24733b", "#7ed193"),
    "good_wash": ("#e0f2e3", "#22392a"),
    "warn": ("#835800", "#e8bd5e"),
    "warn_wash": ("#fbeecb", "#41361b"),
    "bad": ("#ab3529", "#f2948a"),
    "bad_wash": ("#f9e3df", "#472624"),
    "special": ("#5b4aa5", "#b9abf5"),
    "special_wash": ("#eae6fa", "#332d52"),
    "wealth": ("#8a6400", "#e3c05c"),
    "fate": ("#2f7a3d", "#86d095"),
    "invokes": ("#5b4aa5", "#b9abf5"),
    "supply": ("#48607a", "#a3b9d1"),
    "stamina": ("#b5432a", "#f29a80"),
    "mana": ("#3558c4", "#93acf7"),
    "drive": ("#a85400", "#f2ab55"),
    "favor": ("#8444ad", "#d0a2f0"),
    "momentum": ("#1f6b68", "#5cbfb8"),
    "tension": ("#ab2942", "#f590a4"),
    "tension_wash": ("#fcf0ef", "#382a2e"),
    "enemy": ("#4a463e", "#b5b2aa"),
}
_PEOPLE = [
    ("#b04f24", "#f0a07a"),
    ("#2c69ad", "#8bb9ee"),
    ("#8446ab", "#cda3ea"),
    ("#377a37", "#90cf90"),
    ("#856812", "#dcc06a"),
    ("#ad3567", "#ef97bb"),
    ("#14757f", "#72cbd4"),
    ("#5a5fb8", "#adb1f2"),
]
_LIGHT_AND_DARK |= {f"person_{at}": pair for at, pair in enumerate(_PEOPLE)}
ICONS = {
    "wealth": "coins",
    "fate": "clover",
    "invokes": "quote",
    "supply": "dices",
    "stamina": "heart-pulse",
    "mana": "sparkles",
    "drive": "flame",
    "favor": "sun",
    "momentum": "zap",
    "tension": "swords",
    "potion": "flask-round",
}
_ROLES = QPalette.ColorRole
_PALETTE = {
    "window": (_ROLES.Window,),
    "surface": (_ROLES.Base, _ROLES.AlternateBase, _ROLES.Button, _ROLES.ToolTipBase),
    "text": (_ROLES.WindowText, _ROLES.Text, _ROLES.ButtonText, _ROLES.ToolTipText),
    "muted": (_ROLES.PlaceholderText,),
    "accent": (_ROLES.Highlight, _ROLES.Link, _ROLES.Accent),
    "on_accent": (_ROLES.HighlightedText,),
}
_SIZES = {"small": 0.87, "normal": 1.0, "title": 1.35, "display": 2.1}

_ONE_LINE = QTextOption()
_ONE_LINE.setWrapMode(QTextOption.WrapMode.NoWrap)
_ONE_LINE.setTextDirection(Qt.LayoutDirection.LeftToRight)

_colours: dict[str, QColor] = {}


def asset(name: str) -> Path:
    return Path(str(files("gm_tool_assets") / name))


def colour(name: str) -> QColor:
    return _colours[name]


def person(seat: int | None) -> str:
    """The name of the colour for the character who joined in this place, from 0. The GM's own have none."""
    return "enemy" if seat is None else f"person_{seat % len(_PEOPLE)}"


class Face:
    """A font with its measurements."""

    def __init__(self, size: str, bold: bool, zoom: float) -> None:
        self.font = QFont(QApplication.font())
        self.font.setPointSizeF(self.font.pointSizeF() * _SIZES[size] * zoom)
        self.font.setBold(bold)
        self.metrics = QFontMetrics(self.font)
        self.height = self.metrics.height()
        self.line = 1.38 * QFontInfo(self.font).pixelSize()
        self.width = lru_cache(maxsize=4096)(self._width)
        self.shaped = lru_cache(maxsize=2048)(self._shaped)

    def elided(self, text: str, width: int) -> str:
        if self.width(text) <= width:
            return text
        return self.metrics.elidedText(text, Qt.TextElideMode.ElideRight, width)

    def _shaped(self, text: str, width: int) -> tuple[QStaticText, int]:
        """A line that is ready to paint, with its height."""
        line = QStaticText(self.elided(text, width))
        line.setTextFormat(Qt.TextFormat.PlainText)
        line.setTextOption(_ONE_LINE)
        line.prepare(font=self.font)
        return line, round(line.size().height())

    def _width(self, text: str) -> int:
        return self.metrics.horizontalAdvance(text) + 1


@cache
def face(size: str = "normal", bold: bool = False, zoom: float = 1.0) -> Face:
    return Face(size, bold, zoom)


def em(count: float) -> int:
    """A length in lines of text, which is much the same whatever the font."""
    return round(face().line * count)


def apply(app: QApplication, scheme: str = "system", text_size: int = 100) -> None:
    dark = scheme == "dark" or (scheme != "light" and app.styleHints().colorScheme() == Qt.ColorScheme.Dark)
    names = {name: pair[dark] for name, pair in _LIGHT_AND_DARK.items()}
    _colours.update({name: QColor(value) for name, value in names.items()})
    palette = QPalette(colour("surface"), colour("window"))
    for name, roles in _PALETTE.items():
        for role in roles:
            palette.setColor(role, colour(name))
            if name == "text":
                palette.setColor(QPalette.ColorGroup.Disabled, role, colour("faint"))

    font = QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont)
    points = max(font.pointSizeF(), 10) * text_size / 100
    font.setPointSizeF(points)
    # Widgets take up a new font only while no style sheet holds on to the old one.
    app.setStyleSheet("")
    app.setPalette(palette)
    app.setFont(font)
    face.cache_clear()
    sizes = {name: f"{points * factor:.1f}pt" for name, factor in _SIZES.items()}
    style = Template(asset("style.qss").read_text(encoding="utf-8"))
    icons = asset("icons").as_posix()
    app.setStyleSheet(style.substitute(names | sizes, icons=icons, scheme="dark" if dark else "light"))
    # A new style sheet brings back the system's own fonts for menus and lists, on Windows and macOS.
    app.setFont(font)
