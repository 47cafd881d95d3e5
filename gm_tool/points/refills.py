from gm_tool.model.records import Amounts, Refill


def usual_refill(restores: Amounts) -> Refill:
    """What refills a new feature's uses unless the GM says otherwise. A potion, once drunk, is gone."""
    return "never" if restores.items() else "short"
