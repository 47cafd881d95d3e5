import json
from argparse import Namespace

from gm_tool.errors import Refusal
from gm_tool.model.records import Cost
from gm_tool.views.verdicts import spending_odds, verdict_tag
from gm_tool.wealth import pack
from gm_tool.wealth.chart import chart_index, chart_of
from gm_tool.wealth.routes import Verdict
from resources_ui.cli.console import print_table


def look_up(arguments: Namespace) -> None:
    level, words = arguments.level, " ".join(arguments.words)
    on_sale, withheld = _chart(arguments)
    found = chart_index(on_sale).ranked(words)
    if arguments.json:
        print(json.dumps([_described(cost, level) for _, cost in found], indent=2))
        return
    packed = pack.offered(words, found, withheld)
    if not found and not packed:
        raise Refusal(f"Nothing on the chart matches “{words}”.")
    rows: list[list[object]] = [
        ["Item", "Category", "Level", "Difficulty", "" if level is None else f"At level {level}"]
    ]
    for mark, costs in ((f" ({pack.MARK})", packed), ("", [cost for _, cost in found])):
        for cost in costs:
            verdict = "" if level is None else verdict_tag(Verdict.at_level(cost.level, level), cost).text
            rows.append([cost.name + mark, cost.category, cost.level, cost.difficulty, verdict, cost.price])
    rows[0].append("Price" * any(row[-1] for row in rows[1:]))
    print_table(rows)


def _chart(arguments: Namespace) -> tuple[list[Cost], list[Cost]]:
    """What is on sale, and what is hidden or lacking."""
    if not arguments.campaign:
        if arguments.place:
            raise Refusal("--place needs --campaign.")
        return chart_of(None), []
    from gm_tool.storage.reading import load
    from gm_tool.wealth.places import Market, known_place

    campaign = load(arguments.campaign).campaign
    market = Market(campaign, known_place(campaign, arguments.place) if arguments.place else None)
    return market.on_sale(), [cost for cost in market.lines() if cost.hidden or market.lacks(cost)]


def _described(cost: Cost, level: int | None) -> dict[str, object]:
    described = {field: getattr(cost, field) for field in ("name", "category", "level", "difficulty")}
    if cost.price:
        described["price"] = cost.price
    if level is not None:
        verdict = Verdict.at_level(cost.level, level)
        described["verdict"] = verdict.name
        if verdict in (Verdict.roll, Verdict.advantage):
            described["odds"] = {
                outcome.name: float(chance) for outcome, chance in spending_odds(cost).items()
            }
    return described
