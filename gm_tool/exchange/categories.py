"""Which heading names a list's goods, and how far a group within it reaches."""

from itertools import pairwise

from gm_tool import limits
from gm_tool.exchange.headings import plain
from gm_tool.exchange.layouts import Layout
from gm_tool.search import fold


def settle_titles(layouts: list[Layout]) -> None:
    lists = [it for it in layouts if it.is_complete and "name" in it.roles]
    indexed = [it for it in lists if _is_index(it.title, it["name"].values)]
    if len(indexed) > 2:  # one or two may be chance
        for layout in indexed:
            del layout.titles[-1:]
    # Lists under one heading may each say what they hold above their names.
    kinds = {(it.title, it["name"].heading) for it in lists}
    for layout in lists:
        if (names := layout["name"]).heading[-1:] not in ("", ".", "…") and names.hint in ("", "goods"):
            differs = sum(title == layout.title for title, _ in kinds) > 1
            layout.titles += [names.heading[: limits.NAME_LENGTH]] * differs


def _is_index(title: str, names: list[str]) -> bool:
    """It is the name of the one thing below it, or gives the letter that they all begin with."""
    last = plain(title).rpartition(" ")[2]
    if len(last) == 1:
        return all(plain(name).startswith(last) for name in names)
    return len(names) == 1 and plain(names[0]) == plain(title)


def ends_of_groups(layout: Layout) -> set[int]:
    """The rows at which an alphabetical list goes on, after a group such as “Saddle: riding, military”."""
    body, ends = layout.body, set()
    groups = [at for at, row in enumerate(body) if row.filled == 1]
    names = list(map(fold, layout["name"].cells)) if groups and groups[0] else []
    if names and names[groups[0] - 1] <= names[groups[0]] and _mostly_rising(names[: groups[0] + 1]):
        for group, after in pairwise([*groups, len(body)]):
            before = min(names[after : after + 1], default="\uffff")
            # The alphabet resumes with the first name that follows the group's own. A group has 2 to 20 rows;
            # with none, which only a long alphabet can show, it is a thing that has no price.
            ends_at = [group + 1] * (group > 8) + list(range(group + 3, group + 22))
            near = (at for at in ends_at if at < after and names[group] < names[at] <= before)
            if rest := [at for at in near if _mostly_rising(names[at:after])]:
                end = min(rest, key=names.__getitem__)
                ends.add(body[end if end > group + 1 else group].number)
    return ends


def _mostly_rising(names: list[str]) -> bool:
    return sum(before <= after for before, after in pairwise(names)) >= 0.8 * (len(names) - 1)
