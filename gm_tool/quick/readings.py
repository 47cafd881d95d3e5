"""What a line could mean."""

from dataclasses import dataclass

from gm_tool.errors import said_once
from gm_tool.model.command import Action, Answer, Command, Step
from gm_tool.model.draft import Draft
from gm_tool.views.outcome import headline, moved


@dataclass(frozen=True)
class Reading:
    command: Command
    words: str  # what Tab completes to
    effect: str  # exactly what Enter will do, or the answer
    action: Action | None  # None when it cannot be done, and `effect` says why
    guess: bool = False


@dataclass(frozen=True)
class Readings:
    """Closest first. Only a line that has one closest reading, and no guess at that, has one `meant`."""

    found: tuple[Reading, ...] = ()
    closest: int = 0  # how many share the first place
    trouble: str = ""  # with none found: what was understood, and what was not
    nearest: str = ""  # and the form that comes nearest

    @property
    def meant(self) -> Reading | None:
        return self.found[0] if self.closest == 1 and not self.found[0].guess else None

    @property
    def doubt(self) -> str:
        """Why none of those found is meant."""
        return "Several readings" if self.closest > 1 else "Only a guess"


def effect_of(action: Action) -> str:
    match action:
        case Draft():
            entry = action.entry()
            return said_once(action.objections) or (
                "; ".join(moved(entry)) or headline(entry) or "Nothing changes"
            )
        case Step():
            return action.preview()
        case Answer():
            return action.text
