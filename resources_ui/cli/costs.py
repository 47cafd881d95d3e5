import json
from argparse import Namespace

from gm_tool.errors import Refusal
from gm_tool.model.records import Cost
from gm_tool.views.verdicts import spending_odds, verdict_tag
from gm_tool.wealth.chart import chart_index, chart_of
from gm_tool.wealth.routes import Verdict
from resources_ui.cli.console import print_table


def look_up(arguments: Namespace) -> None:
    campaign, level, words = None, arguments.level, " ".join(arguments.words)
    if arguments.campaign:
        from gm_tool.storage.reading import load

        campaign = load(arguments.campaign).campaign
    costs = chart_index(chart_of(campaign)).find(words)
    if arguments.json:
        print(json.dumps([_described(cost, level) for cost in costs], indent=2))
        return
    if not costs:
        raise Refusal(f"Nothing on the chart matches “{words}”.")
    rows: list[list[object]] = [
        ["Item", "Category", "Level", "Difficulty", "" if level is None else f"At level {level}"]
    ]
    for cost in costs:
        verdict = "" if level is None else verdict_tag(Verdict.at_level(cost.level, level), cost).text
        rows.append([cost.name, cost.category, cost.level, cost.difficulty, verdict])
    print_table(rows)


def _described(cost: Cost, level: int | None) -> dict[str, object]:
    described = {field: getattr(cost, field) for field in ("name", "category", "level", "difficulty")}
    if level is not None:
        verdict = Verdict.at_level(cost.level, level)
        described["verdict"] = verdict.name
        if verdict in (Verdict.roll, Verdict.advantage):
            described["odds"] = {
                outcome.name: float(chance) for outcome, chance in spending_odds(cost).items()
            }
    return described
