from gm_tool.copying import replace
from gm_tool.model.records import Amounts, Feature, Refill


def usual_refill(restores: Amounts) -> Refill:
    """What refills a new feature's uses unless the GM says otherwise. A potion, once drunk, is gone."""
    return "never" if restores.items() else "short"


def with_uses(feature: Feature, uses: int, left: int | None = None) -> Feature:
    """A new number of uses starts full, unless `left` is given. With no limit, none are counted."""
    if left is None:
        left = feature.uses_left if uses == feature.uses else uses
    return replace(feature, uses=uses, uses_left=left if uses else 0)
