"""Taking back one event's changes from a campaign that has moved on."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model.belongings import gain, lose
from gm_tool.model.changes import plain, with_field
from gm_tool.model.draft import Draft
from gm_tool.model.entry import Add, Change, Entry, Remove, Set
from gm_tool.model.records import Belonging, Kin, Record, Remark, SecretName, differences, links, name_of
from gm_tool.model.secrets import is_secret, is_ticked
from gm_tool.model.ticking import kin_of, tick, tie
from gm_tool.play.events import field_name
from gm_tool.play.since import Since, id_of, named_as_in_the_way, sets
from gm_tool.words import capitalised, listed

# What is known of secrets stays known.
BOOKKEEPING = (Remark, Kin, SecretName)


def about(record: Record, *fields: str) -> str:
    return f"{name_of(record)} ({listed(map(field_name, fields))})"


class TakingBack:
    def __init__(self, draft: Draft, since: Since, entry: Entry) -> None:
        self._handed_over = _handed_over(entry.changes)
        self.draft, self.since = draft, since
        self.left_alone: list[str] = []

    def of(self, changes: Sequence[Change], day: int) -> None:
        """Goods come back first and go last, since other records rest on them."""
        moved = _goods_moved(changes)
        for pile, quantity in moved.items():
            if quantity < 0 and not self._was_reset(pile, "quantity"):
                self._give_back(pile, -quantity, changes)
        for change in reversed(changes):
            if isinstance(change, Set):
                if change.field != "quantity":
                    self._set_back(change)
            elif isinstance(change.record, (Belonging, *BOOKKEEPING)):
                continue
            elif isinstance(change, Add):
                self._take_away(change.record)
            else:
                self._bring_back(change.record, day)
        for pile, quantity in moved.items():
            if quantity > 0 and not self._was_reset(pile, "quantity"):
                self._give_up(self._still_theirs(pile, changes), quantity)
        self._untie(changes)

    def _was_reset(self, id: int, field: str) -> bool:
        record = self.draft.campaign.find(id)
        count = self.draft.campaign.counts(record).get(field)
        if count and record and (entry := self.since.reset_of(id, field)):
            if field in self._handed_over:
                raise Refusal(f"{count[0]} has been refilled or set since.{named_as_in_the_way(entry)}")
            self.left_alone.append(f"leave {count[0]} at {getattr(record, field)}, because of “{entry.name}”")
            return True
        return False

    def _set_back(self, change: Set) -> None:
        draft, id, field = self.draft, change.id, change.field
        record = draft.campaign.find(id)
        if field in ("secret", "gms_own"):
            # What was hidden stays so, and what was revealed is hidden again: a reversal tells no secrets.
            if change.old is True and field == "secret":
                tick(draft, id, True)
            elif change.old is True and record:
                draft.put(with_field(record, field, True))
            return
        if record is None or isinstance(record, Remark) or not hasattr(record, field):
            raise Refusal(f"Something that this entry changed has since been removed.{self._removal(id)}")
        now, counts = getattr(record, field), draft.campaign.counts(record)
        if field in counts and type(change.old) is type(change.new) is int:
            if self._was_reset(id, field):
                return
            if (value := now + change.old - change.new) < 0:
                raise Refusal(
                    f"{counts[field][0]} is at {now}, and would fall below zero.{self._lowering(id, field)}"
                )
            new = with_field(record, field, value)
            for system in draft.campaign.all_systems:
                new = system.by_hand(draft, new, record)
            draft.put(new)
        elif type(now) is bool and (entry := self.since.reset_of(id, field)):
            self.left_alone.append(f"leave {about(record, field)} as it is, because of “{entry.name}”")
        elif plain(now) != change.new:
            raise Refusal(self._changed(record, [field]))
        elif isinstance(record, Belonging) and field == "owner":
            self._hand_back(record, change.old)
        else:
            record = draft.put(with_field(record, field, change.old))
            if field == "name" and is_secret(draft.campaign, id):
                draft.add(SecretName(of=id, was=now, became=name_of(record)))
            if field == "until" and self._has_lapsed(record, draft.campaign.today):
                draft.remove(record)

    def _hand_back(self, pile: Belonging, giver: int) -> None:
        """For a gift that moved a whole pile, which may have grown or shrunk since."""
        counts = (
            each.old
            for each in self.since.changes(pile.id)
            if isinstance(each, Set) and each.field == "quantity"
        )
        given = next(counts, pile.quantity)
        if given == pile.quantity:
            self.draft.put(replace(pile, owner=giver))
        else:
            self._give_up(pile, given)
            tie(self.draft, pile.id, gain(self.draft, replace(pile, id=0, owner=giver, quantity=given)).id)

    def _give_back(self, id: int, quantity: int, changes: Sequence[Change]) -> None:
        draft = self.draft
        if id in draft.campaign.table(Belonging):
            pile = self._still_theirs(id, changes)
            draft.put(replace(pile, quantity=pile.quantity + quantity))
            return
        gone = self._as_it_was(id, changes)
        back = replace(gone, quantity=quantity, secret=is_ticked(draft.campaign, id))
        attached = any(isinstance(each, Remove) and ("item", id) in links(each.record) for each in changes)
        tie(draft, id, (draft.add(back) if attached else gain(draft, back)).id)

    def _as_it_was(self, id: int, changes: Sequence[Change]) -> Belonging:
        for change in chain(changes, self.since.changes(id)):
            if isinstance(change, Remove) and isinstance(change.record, Belonging) and change.record.id == id:
                return change.record
        raise Refusal("Something that this entry changed is no longer in the campaign.")

    def _still_theirs(self, id: int, changes: Sequence[Change]) -> Belonging:
        pile = self.draft.campaign.table(Belonging).get(id)
        if pile is None:
            gone, removal = self._as_it_was(id, changes), self._removal(id)
            # What left and came back by a reversal has joined the pile that its owner had by then.
            kin = kin_of(self.draft.campaign, id)
            theirs = (each for each in self.draft.campaign.owned(Belonging, gone.owner) if each.id in kin)
            if removal or (pile := next(theirs, None)) is None:
                raise Refusal(f"{gone.name} is no longer there.{removal}")
            return pile
        owners = (
            each.old for each in self.since.changes(id) if isinstance(each, Set) and each.field == "owner"
        )
        if next(owners, pile.owner) != pile.owner:
            raise Refusal(self._changed(pile, ["owner"]))
        return pile

    def _give_up(self, pile: Belonging, quantity: int) -> None:
        if quantity > pile.quantity:
            raise Refusal(
                f"Only {pile.quantity} of {pile.name} {'is' if pile.quantity == 1 else 'are'} left."
                f"{self._lowering(pile.id, 'quantity')}"
            )
        if quantity == pile.quantity:
            self._refuse_if_needed(pile)
        lose(self.draft, pile, quantity)

    def _bring_back(self, record: Record, day: int) -> None:
        campaign = self.draft.campaign
        if self._has_lapsed(record, day):
            return
        for _, target in links(record):
            if isinstance(campaign.find(target), Remark | None):
                raise Refusal(
                    f"What {name_of(record)} belonged to has since been removed.{self._removal(target)}"
                )
        self.draft.add(record)

    def _has_lapsed(self, record: Record, day: int) -> bool:
        campaign = self.draft.campaign
        return any(system.has_lapsed(campaign, record, day) for system in campaign.all_systems)

    def _untie(self, changes: Sequence[Change]) -> None:
        """Goods that joined a pile, and have left it again, no longer make it the same thing as theirs."""
        joined = {
            each.id
            for each in changes
            if isinstance(each, Set) and each.field == "quantity" and each.new > each.old
        }
        for change in changes:
            kin = self.draft.campaign.table(Kin).get(change.record.id) if isinstance(change, Add) else None
            if kin and kin.of[1] in joined and not is_ticked(self.draft.campaign, kin.of[1]):
                self.draft.remove(kin)

    def _take_away(self, added: Record) -> None:
        campaign = self.draft.campaign
        record = campaign.table(type(added)).get(added.id)
        if record is None:
            if any(type(added) in system.lapsing for system in campaign.all_systems):
                return
            raise Refusal(f"{capitalised(name_of(added))} is no longer there.{self._removal(added.id)}")
        for system in campaign.all_systems:
            if later := system.resting_on(campaign, record):
                raise Refusal(f"A later {name_of(later)} rests on this one.{self.since.in_the_way(later.id)}")
        if changed := [field for field in differences(added, record) if field != "secret"]:
            raise Refusal(self._changed(record, changed))
        self._refuse_if_needed(record)
        self.draft.remove(record)

    def _refuse_if_needed(self, record: Record) -> None:
        if dependents := self.draft.campaign.dependents(record.id):
            ids = {each.id for each in dependents}
            later = self.since.in_the_way(record.id, lambda change: id_of(change) in ids)
            gained = listed(map(name_of, dependents))
            raise Refusal(f"{capitalised(name_of(record))} has since gained {gained}.{later}")

    def _changed(self, record: Record, fields: list[str]) -> str:
        later = self.since.in_the_way(record.id, lambda change: sets(change, record.id, *fields))
        return f"{capitalised(about(record, *fields))} has changed since.{later}"

    def _removal(self, id: int) -> str:
        return self.since.in_the_way(id, lambda change: isinstance(change, Remove) and change.record.id == id)

    def _lowering(self, id: int, field: str) -> str:
        def lowers(change: Change) -> bool:
            return sets(change, id, field) and isinstance(change, Set) and bool(change.new < change.old)

        return self.since.in_the_way(id, lowers)


def _handed_over(changes: Sequence[Change]) -> set[str]:
    """The counts that went down on one record and up on another."""
    steps = [("quantity", step) for step in _goods_moved(changes).values()]
    steps += [
        (each.field, each.new - each.old)
        for each in changes
        if isinstance(each, Set) and each.field == "dice"
    ]
    return {field for field, step in steps if step > 0} & {field for field, step in steps if step < 0}


def _goods_moved(changes: Sequence[Change]) -> Counter[int]:
    """By how much each pile grew."""
    moved: Counter[int] = Counter()
    for change in changes:
        if isinstance(change, Set):
            if change.field == "quantity":
                moved[change.id] += change.new - change.old
        elif isinstance(change.record, Belonging):
            moved[change.record.id] += change.record.quantity * (1 if isinstance(change, Add) else -1)
    return moved
