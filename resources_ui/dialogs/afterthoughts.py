"""What can still be said of a purchase once its dice are showing."""

from collections.abc import Callable
from functools import partial

from gm_tool import limits
from gm_tool.wealth.buying import Purchase
from gm_tool.wealth.dice import Outcome
from gm_tool.wealth.rolls import Roll
from resources_ui.widgets.fields import TextField
from resources_ui.widgets.text import Button, Offers, pop_up


class AspectWon(TextField):
    def __init__(self) -> None:
        super().__init__("Aspect won", hint="Name its aspect, which gets a free invoke")
        self.setMaxLength(limits.NAME_LENGTH)

    def show_roll(self, purchase: Purchase, roll: Roll | None) -> None:
        """What was typed stays in view, even if the style is then taken back."""
        self.setVisible(roll is not None and (purchase.outcome(roll) is Outcome.style or self.isModified()))


class Overrule(Button):
    """Each choice says what the dice gave, so choosing it accepts that objection."""

    def __init__(self, rule: Callable[[Outcome | None], None]) -> None:
        super().__init__("Overrule", self._offer, "link", "Set the outcome, as a GM ruling")
        self._rule = rule
        self._offers: Offers = []

    def show_roll(self, purchase: Purchase, roll: Roll | None) -> None:
        self.setVisible(roll is not None)
        if roll:
            rolled = purchase.spending_roll.outcome(roll)
            self._offers = [
                (f"Call it a {each.value}, though the dice gave a {rolled.value}", partial(self._rule, each))
                for each in Outcome
                if each not in (rolled, purchase.ruled)
            ]
            if purchase.ruled:
                self._offers.append((f"Let the {rolled.value} stand", partial(self._rule, None)))

    def _offer(self) -> None:
        pop_up(self, self._offers, self.mapToGlobal(self.rect().bottomLeft()))
