"""Enemies: copies of a template that are in a fight and nowhere else."""

import re
from collections.abc import Iterable, Sequence
from functools import partial

from gm_tool import limits
from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft, together
from gm_tool.model.event import Ref
from gm_tool.model.records import Amounts, Character, EnemyTemplate, Feature, LibraryFeature
from gm_tool.points import library, paying
from gm_tool.points.events import EnteredFight, LeftFight, Shelved
from gm_tool.points.limits import limits_of
from gm_tool.points.typed_features import line_of, read_feature
from gm_tool.words import capitalised


def templates(campaign: Campaign) -> list[EnemyTemplate]:
    """By name. One of the GM's own characters serves as a template too, with no id."""
    found = {each.name.casefold(): _after(campaign, each) for each in campaign.active if each.gms_own}
    found |= {each.name.casefold(): each for each in campaign.all(EnemyTemplate)}
    return [found[name] for name in sorted(found)]


def _after(campaign: Campaign, character: Character) -> EnemyTemplate:
    features = tuple(map(library.terms_of, campaign.owned(Feature, character.id)))
    return EnemyTemplate(name=character.name, limits=character.limits.but("momentum", 0), features=features)


def read_features(
    campaign: Campaign, lines: Iterable[str], had: Iterable[LibraryFeature] = ()
) -> tuple[LibraryFeature, ...]:
    """A potion comes as often as it is carried. A line that still reads as one they `had` is that one."""
    unchanged = {line_of(each): each for each in had}
    found: list[LibraryFeature] = []
    for line in filter(None, map(str.strip, lines)):
        known = unchanged.get(line)
        feature, count = (known, 1) if known else library.meant(campaign, read_feature(line))
        found += [feature] * count if feature.potion or feature not in found else []
        if len(found) > limits.TEMPLATE_FEATURES:
            raise Refusal(f"An enemy has {limits.TEMPLATE_FEATURES} features and potions at most.")
    return tuple(found)


def read_template(campaign: Campaign, line: str) -> EnemyTemplate:
    """As in “Wight: 2 Stamina; Stab: 1 Stamina; Roar”."""
    first, *features = line.split(";")
    head = read_feature(first)
    if head != LibraryFeature(name=head.name, cost=head.cost, description=head.description):
        raise Refusal("Give its points and then its features, as in “Wight: 2 Stamina; Stab: 1 Stamina”.")
    return EnemyTemplate(
        name=head.name,
        limits=head.cost,
        features=read_features(campaign, features),
        gm_notes=head.description,
    )


def save(campaign: Campaign, template: EnemyTemplate) -> Draft:
    """Those of its kind who are in the fight stay as they are."""
    template = replace(template, name=capitalised(template.name.strip()))
    if not template.name:
        raise Refusal("Give the enemy a name.")
    if template.limits.momentum:
        raise Refusal("An enemy has no Momentum, and pays with Tension.")
    draft, kept = Draft(campaign, reversible=False), campaign.table(EnemyTemplate)
    namesake = next(
        (each for each in kept.values() if each.name.casefold() == template.name.casefold()), None
    )
    if namesake and namesake.id != template.id:
        if template.id:
            raise Refusal(f"There is a template called {namesake.name} already. Choose another name.")
        if namesake != (template := replace(template, id=namesake.id)):
            draft.forbid(f"There is a template called {namesake.name} already, which this would replace.")
    if template == namesake:
        return draft
    if not template.id and len(kept) >= limits.TEMPLATES:
        raise Refusal(f"A campaign has {limits.TEMPLATES} enemy templates at most. Remove one first.")
    for feature in template.features:
        library.shelve(draft, feature)
    record = draft.put(template) if template.id else draft.add(template)
    draft.tell(Shelved(Ref.to(record), "changed" if template.id else "added", template=True))
    return draft


def discard(campaign: Campaign, template: EnemyTemplate) -> Draft:
    if not template.id:
        raise Refusal("That is not one of the saved templates. Save it first.")
    draft = Draft(campaign, reversible=False)
    draft.remove(template)
    draft.tell(Shelved(Ref.to(template), "removed", template=True))
    return draft


def add(campaign: Campaign, template: EnemyTemplate, count: int) -> Draft:
    """They come with their points full."""
    if count < 1:
        raise Refusal("Give a number above 0.")
    if len(campaign.enemies) + count > limits.ENEMIES:
        raise Refusal(f"A fight has {limits.ENEMIES} enemies at most. Add fewer, or clear some.")
    draft = Draft(campaign, reversible=False)
    # Next week's Wight 1 takes over this week's record, so that a long campaign does not pile them up.
    cleared = {(each.enemy, each.name): each.id for each in campaign.all(Character) if each.retired}
    for name in _names(campaign, template.name, count):
        enemy = Character(
            id=cleared.get((template.name, name), 0),
            name=name,
            gms_own=True,
            gm_notes=template.gm_notes,
            limits=template.limits,
            enemy=template.name,
        )
        enemy = draft.put(enemy) if enemy.id else draft.add(enemy)
        for feature in template.features:
            library.hand(draft, enemy, feature)
        draft.put(enemy.holding(limits_of(draft.campaign, enemy).but("momentum", 0)))
        draft.pass_over()
        draft.tell(EnteredFight(Ref.to(enemy)))
    return draft


def save_and_add(campaign: Campaign, template: EnemyTemplate, count: int) -> Draft:
    template = replace(template, name=capitalised(template.name.strip()))
    if template in templates(campaign):
        return add(campaign, template, count)
    return together(campaign, [lambda now: save(now, template), lambda now: add(now, template, count)])


def _names(campaign: Campaign, kind: str, count: int) -> list[str]:
    """One alone has no number. The rest count on from the highest in play."""
    numbered = re.compile(rf"{re.escape(kind)}(?: (\d{{1,9}}))?", re.I)
    matches = (numbered.fullmatch(each.name) for each in campaign.active + campaign.enemies)
    last = max((int(match[1] or 1) for match in matches if match), default=0)
    return [kind] if (count, last) == (1, 0) else [f"{kind} {last + at + 1}" for at in range(count)]


def clear(campaign: Campaign, enemies: Sequence[Character] | None = None) -> Draft:
    """All of them by default. What they had goes with them, and their history stays."""
    draft = Draft(campaign, reversible=False)
    for enemy in map(draft.now, campaign.enemies if enemies is None else enemies):
        if not enemy.enemy:
            raise Refusal(f"{enemy.name} is not an enemy, and can only be retired. Edit their Status.")
        for each in campaign.dependents(enemy.id):
            if each.id in draft.campaign.table(type(each)):
                draft.remove(each)
        draft.put(replace(draft.now(enemy).holding(Amounts()), retired=True))
        draft.pass_over()
        draft.tell(LeftFight(Ref.to(enemy)))
    if not draft.events:
        raise Refusal("There are no enemies to clear.")
    return draft


def kinds(campaign: Campaign) -> dict[str, list[Character]]:
    """Who is in the fight, by template. A character of the GM's is one of a kind with their copies."""
    found = {each.name: [each] for each in campaign.active if each.gms_own}
    for enemy in campaign.enemies:
        found.setdefault(enemy.enemy, []).append(enemy)
    return found


def ready(features: Sequence[Feature]) -> tuple[Feature, ...]:
    """When several act, one with no use left sits it out, unless all would."""
    return tuple(each for each in features if not paying.is_used_up(each)) or tuple(features)


def all_use(campaign: Campaign, features: Sequence[Feature], on: Character | str = "") -> Draft:
    """In turn, so that each pays with the Tension that the one before has left."""
    draft = Draft(campaign)
    for feature in features:
        draft.include(partial(paying.use_feature, feature=feature, on=on))
    return draft
