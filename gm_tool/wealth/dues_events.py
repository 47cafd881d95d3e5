"""What happens when upkeep, bills and debts fall due, and how it is told."""

from collections.abc import Hashable, Sequence
from typing import Literal, Self

from gm_tool.model.event import Mention, Ref, Role, Text, Topic, Words
from gm_tool.wealth.dice import FateDice, Outcome
from gm_tool.wealth.events import WealthEvent
from gm_tool.wealth.working import Setback, Working
from gm_tool.words import a_few, capitalised, listed


class RolledUpkeep(WealthEvent, frozen=True):
    character: Ref
    purse: Ref
    roll: Working
    setback: Setback | None = None

    def folds_by(self) -> Hashable:
        return self.purse.id

    def folded(self, alike: Sequence[Self]) -> Words:
        rollers: dict[str, list[str]] = {}
        for each in alike:
            verb = {Outcome.failure: "failed", Outcome.tie: "tied"}.get(each.roll.outcome, "succeeded")
            rollers.setdefault(verb, []).append(each.character.name)
        outcomes = ", ".join(f"{listed(names)} {verb}" for verb, names in rollers.items())
        # A drop shows in the balances.
        setbacks = [each.setback for each in alike if each.setback]
        lasting = dict.fromkeys(f"; {each}" for each in setbacks if each.kind in ("restriction", "used up"))
        return Words(f"Upkeep of {self.purse.name}: {outcomes}{''.join(lasting)}", subject=self.purse.name)

    def topic(self) -> Topic:
        return "upkeep"

    def part(self) -> Hashable:
        return self.character.id, self.purse.id, self.day

    def words(self) -> Words:
        text = f"rolled upkeep of {self.purse.name}: {self.roll.outcome.value}, {self.setback or 'no loss'}"
        return Words(text, self.character, self.purse.name, self.roll.dice, capitalised(str(self.roll)))


class WaivedUpkeep(WealthEvent, frozen=True):
    character: Ref
    purse: Ref
    seen: tuple[FateDice, ...] = ()

    def topic(self) -> Topic:
        return "upkeep"

    def words(self) -> Words:
        text = f"had the upkeep of {self.purse.name} waived by the GM"
        return Words(text, self.character, self.purse.name, ", then ".join(map(str, self.seen)))


class LeftUnpaid(WealthEvent, frozen=True):
    bill: Ref
    how: Literal["waived", "ended", "postponed", "missed"]
    until: Text = ""  # when it comes again
    seen: tuple[FateDice, ...] = ()

    def role(self) -> Role:
        return "story" if self.how == "missed" else "bookkeeping"

    def words(self) -> Words:
        how = {
            "waived": "was waived by the GM",
            "ended": "was ended by the GM",
            "postponed": f"was postponed to {self.until}",
            "missed": "went unpaid" + f", and falls due again on {self.until}" * bool(self.until),
        }[self.how]
        return Words(f"{self.bill.name} {how}", None, self.bill.name, ", then ".join(map(str, self.seen)))

    def news(self, alike: Sequence[Self]) -> str:
        return f"Not paid: {a_few(each.bill.name for each in alike)}"


class SettledDebt(WealthEvent, frozen=True):
    debt: Ref
    creditor: Text = ""
    minor = True

    def role(self) -> Role:
        return "story"

    def part(self) -> Hashable:
        return self.debt.id, self.day

    def words(self) -> Words:
        creditor = f" with {self.creditor}" * bool(self.creditor)
        return Words(f"{self.debt.name} is settled{creditor}", subject=self.debt.name)


class LoanEnded(WealthEvent, frozen=True):
    """Apart from the debt, since either may be secret."""

    character: Ref
    aspect: Ref
    debt: Mention
    minor = True

    def part(self) -> Hashable:
        return self.debt.id, self.day

    def words(self) -> Words:
        return Words(f"is rid of {self.aspect.name}", self.character, self.aspect.name)
