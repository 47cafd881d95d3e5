from gm_tool.model.draft import Draft
from gm_tool.model.records import Belonging


def gain(draft: Draft, item: Belonging) -> Belonging:
    """Puts the item among its owner's belongings, on the pile of its like if there is one."""
    for held in draft.campaign.owned(Belonging, item.owner):
        alike = (held.name.casefold(), held.notes, held.secret) == (
            item.name.casefold(),
            item.notes,
            item.secret,
        )
        if alike and not draft.campaign.dependents(held.id):
            return draft.count(held, "quantity", item.quantity)
    return draft.add(item)


def lose(draft: Draft, item: Belonging, quantity: int) -> None:
    if draft.count(item, "quantity", -quantity).quantity == 0:
        draft.remove(item)
