"""The party, in few enough words to be read across a table."""

from dataclasses import dataclass, replace

from gm_tool.model.campaign import Campaign
from gm_tool.model.event import Ref
from gm_tool.model.records import Aspect, Character, Penalty, Purse, Reservoir, Resource, Stunt
from gm_tool.points.sheet import point_stats
from gm_tool.stats import Meter, Stat, Tag
from gm_tool.views import sheet
from gm_tool.views.screen.public import Public
from gm_tool.words import counted

_PENALTIES = {"drop": "Down 1", "restriction": "Restricted"}
_URGENCY = ("bad", "warn", "good", "special", "plain")


@dataclass(frozen=True)
class Glance:
    """A character, or what the party shares."""

    name: str
    seat: int | None
    counts: tuple[tuple[str, Meter | None], ...]
    points: tuple[tuple[Resource, Meter], ...] = ()
    notes: tuple[Tag, ...] = ()  # the most urgent first
    absent: bool = False

    def __str__(self) -> str:
        counts = [*self.counts, *((resource.title(), meter) for resource, meter in self.points)]
        told = (f"{name} {meter or ''}".strip() for name, meter in counts)
        return "; ".join([self.name, *told, *(note.text for note in self.notes)])


def glances(public: Public) -> list[Glance]:
    campaign = public.campaign
    found = [_character(public, each) for each in campaign.active]
    shared = [stat for stat in sheet.shared(campaign) if stat.record != campaign.scene.id]
    counts = [(stat.title, stat.meter) for stat in shared + sheet.party_belongings(campaign)]
    notes = [
        replace(note, text=f"{stat.title}: {note.text}")
        for stat in shared
        for note in _penalties(campaign, stat)
    ]
    return found + [Glance("Shared", None, tuple(counts), notes=tuple(notes))] * bool(counts)


def _character(public: Public, character: Character) -> Glance:
    campaign, stats = public.campaign, sheet.at_a_glance(public.campaign, character)
    held = point_stats(campaign, character) if stats.pop("points", None) else {}
    counts: list[tuple[str, Meter | None]] = []
    notes = [Tag("Absent", "bad")] * character.absent
    for stat in (stat for system in stats.values() for stat in system):
        match campaign.find(stat.record):
            case Purse(invokes=invokes):
                counts.append(("Resources", stat.meter))
                notes += _penalties(campaign, stat)
                notes += [Tag(f"Resources · {invokes} free", "special")] * bool(invokes)
            case Aspect(name=name, invokes=invokes):
                notes.append(Tag(f"{name} · {invokes} free", "special") if invokes else Tag(name))
            case Reservoir(general=True):
                counts.append(("General", stat.meter))
            case Stunt():
                notes += [Tag("Reserves ready", "good")] * bool(stat.meter and stat.meter.count)
            case _ if stat.title:
                counts += [(stat.title, stat.meter)] * bool(stat.meter)
                notes += [Tag(f"{stat.title}: {tag.text}", tag.tone) for tag in stat.tags if tag.record]
    points = [(key, stat) for key, stat in held.items() if stat.meter]
    if len(points) == 1:  # and so there is room for its name
        counts += [(stat.title, stat.meter) for _, stat in points]
        points = []
    return Glance(
        character.name,
        public.person(Ref.to(character)).seat,
        tuple(counts),
        tuple((resource, stat.meter) for resource, stat in points if stat.meter),
        tuple(sorted(notes, key=lambda note: _URGENCY.index(note.tone))),
        character.absent,
    )


def _penalties(campaign: Campaign, stat: Stat) -> list[Tag]:
    penalties = campaign.table(Penalty)
    return [
        Tag(f"{_PENALTIES[it.kind]}, {counted(it.until - campaign.today, 'day')}", tag.tone)
        for tag in stat.tags
        if (it := penalties.get(tag.record))
    ]
