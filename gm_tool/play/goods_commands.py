"""What can be typed about selling, the party's belongings and loot."""

from dataclasses import dataclass, replace

from gm_tool.errors import Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.command import Answer, Commands, Said, Step
from gm_tool.model.draft import Draft
from gm_tool.model.loot import contents
from gm_tool.model.phrasing import ALL, CHARACTER, COUNT, GIVE, SOMEONE, SUBJECT, WHAT_IS, WHO, WHOSE
from gm_tool.model.records import Belonging, Loot
from gm_tool.model.sale import Sale
from gm_tool.model.slots import Named
from gm_tool.play import belongings, selling
from gm_tool.play.commands import ANY_OF, BELONGING, STASH, inventory_of, some_of
from gm_tool.words import a_few, several

COMMANDS = Commands()

_LOOT = Named(
    "loot", lambda campaign: ((each.name, each) for each in campaign.all(Loot)), alters_meaning=False
)
_SELL = "(sell~ [off]|pawn~|fence~|trade~ in)"
_PARTY = "([* the] (party|group) ['s] [belongings|stash|pack|gear|inventory]|the stash)"


@dataclass(frozen=True)
class Sell(Step):
    """Waits for the GM to confirm the gain, or to pick another."""

    campaign: Campaign
    sale: Sale
    note: str = ""

    def preview(self) -> str:
        campaign, sale = self.campaign, self.sale
        first = selling.gains(campaign, sale)[0].title
        goods = several(sale.item.name, sale.quantity)
        return " ".join(
            [f"Sell {goods}; offered first: {first[0].lower()}{first[1:]}.", *selling.remarks(campaign, sale)]
        )

    def noted(self, note: str) -> "Sell":
        return replace(self, note=note)


@dataclass(frozen=True)
class HandOut(Step):
    """Waits for the GM to say who gets what."""

    loot: Loot | None  # none, for what is made up on the spot
    holds: str = ""

    def preview(self) -> str:
        return f"Choose who gets {self.holds}." if self.loot else "Say what is found."


@COMMANDS.act(
    "Sell a belonging",
    f"{SUBJECT} {_SELL} {ANY_OF} {BELONGING}",
    f"{_SELL} [{COUNT} of|{ALL}] {WHOSE} {BELONGING}",
    f"{SOMEONE} {_SELL} ([{COUNT} of|{ALL}] {STASH} {BELONGING}|{ANY_OF} {BELONGING} from {STASH})",
    examples=["iris sells horse", "iris sells 2 spears"],
    of_the_party=lambda said: STASH in said,
)
def _sell(said: Said) -> Sell:
    seller = said[CHARACTER].id if CHARACTER in said else said.selected
    return Sell(said.campaign, selling.usual_sale(said.campaign, *some_of(said), seller))


@COMMANDS.act(
    "Stash a belonging with the party",
    f"{SUBJECT} (stash~|stow~) {ANY_OF} {BELONGING} [(with|in) {_PARTY}]",
    f"{WHO} ({GIVE}|put~|add~|leave~|move~) {ANY_OF} {BELONGING} (to|in|into|with) {_PARTY}",
    f"{WHO} {GIVE} {_PARTY} {ANY_OF} {BELONGING}",
    f"(stash|stow) [{COUNT} of|{ALL}] {WHOSE} {BELONGING}",
    examples=["iris stashes 2 spears", "iris gives the horse to the party"],
)
def _stash(said: Said) -> Draft:
    item, quantity = some_of(said)
    return belongings.hand_over(said.campaign, item, None, quantity)


@COMMANDS.question(
    "What has the party stashed?",
    f"[* {WHAT_IS} [* in]] (the|[the] (party|group) ['s]) stash",
    examples=["what is in the stash"],
)
def _stashed(said: Said) -> Answer:
    return Answer(f"The party: {inventory_of(said.campaign.owned(Belonging, None))}")


@COMMANDS.act(
    "Hand out loot",
    f"(hand~ out|give~ out|distribute~|share~ out) [the] ({_LOOT}|loot)",
    f"([the] party|we) (find~|open~|loot~) [the] {_LOOT}",
    examples=["hand out loot"],
)
def _hand_out(said: Said) -> HandOut:
    campaign = said.campaign
    meant = [said[_LOOT]] if _LOOT in said else list(campaign.all(Loot))
    if len(meant) > 1:
        raise Refusal(f"Say which: {a_few(each.name for each in meant)}.")
    return HandOut(meant[0], a_few(contents(campaign, meant[0]))) if meant else HandOut(None)
