"""The dice among some public events, with their working and their outcome."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from gm_tool.model.event import Event, Ref
from gm_tool.reservoirs.dice import Fall, Fate, Pool, Throw
from gm_tool.reservoirs.events import BeganToCount, Looted, SpentAtRisk, UsedPortions
from gm_tool.stats import Tone
from gm_tool.views.screen.public import Public, Sentence
from gm_tool.views.verdicts import OUTCOME_TONES
from gm_tool.wealth.dice import FateDice, success_in
from gm_tool.wealth.dues_events import RolledUpkeep
from gm_tool.wealth.events import Bought
from gm_tool.wealth.rolls import Challenge, Invoke, Roll
from gm_tool.wealth.sheet_events import RolledAdvantage
from gm_tool.wealth.table_events import RolledFate
from gm_tool.wealth.working import INVOKE_BONUS, Working
from gm_tool.words import capitalised, dice, percent, several, signed


@dataclass(frozen=True)
class Cast:
    """One roller's dice as they lie."""

    heading: Sentence
    outcome: str
    tone: Tone
    terms: str = ""
    working: str = ""
    remarks: tuple[str, ...] = ()  # the invokes, and what comes of it
    fate_dice: FateDice | None = None
    resource_dice: tuple[tuple[int | None, Fate], ...] = ()
    sides: int = 6

    def __str__(self) -> str:
        faces = self.fate_dice or ", ".join(
            f"{face or ''} {fate}".strip() for face, fate in self.resource_dice
        )
        parts = [self.heading, self.terms, f"Dice: {faces}", self.outcome, self.working, *self.remarks]
        return ". ".join(str(part).removesuffix(".") for part in parts if part)


def casts_in(
    public: Public, events: Sequence[Event], *, settled: bool, declined: Sequence[Event] = ()
) -> list[Cast]:
    """`declined` is how a purchase that is not settled would end if the buyer walked away."""
    teller = _Teller(public, events, settled, declined)
    return [cast for event in events for cast in teller.casts(event)]


@dataclass(frozen=True)
class _Teller:
    public: Public
    events: Sequence[Event]
    settled: bool
    declined: Sequence[Event]

    def casts(self, event: Event) -> Iterator[Cast]:
        match event:
            case Bought(roll=Working() as roll):
                yield self._purchase(event, roll)
            case RolledUpkeep():
                heading = self._did(event.character, "rolls", "rolled", f"upkeep of {event.purse.name}")
                yield _fate(heading, event.roll, f"{event.purse.name}: {event.setback or 'no loss'}.")
            case RolledAdvantage():
                heading = self._did(event.character, "rolls", "rolled", f"for “{event.aspect.name}”")
                yield _fate(heading, event.roll, f"{capitalised(event.gain)}.")
            case RolledFate():
                yield _fate(self._did(event.character, "rolls", "rolled", "the Fate dice"), event.roll)
            case SpentAtRisk():
                what = several(event.found.name, event.quantity) if event.found else event.on
                text = f"spent {event.reservoir.name}" + f" on {what}" * bool(what)
                yield from self._lost(
                    self._by(event.character, text), event, [event.fall], event.fall.working
                )
            case UsedPortions():
                heading = self._by(
                    event.character, f"used {'the party’s ' * event.shared}{event.reservoir.name}"
                )
                yield from self._lost(heading, event, event.falls)
            case BeganToCount(fall=Fall() as fall):
                yield from self._won(
                    self._by(event.owner, f"rolled for {event.reservoir.name}", "The party"), fall
                )
            case Looted():
                # One throw serves all who found the chest.
                first, *others = (
                    each for each in self.events if isinstance(each, Looted) and each.fall == event.fall
                )
                if event is first:
                    finders = self.public.together([each.character.name for each in (first, *others)])
                    heading = self._by(None if others else event.character, f"looted {event.source}", finders)
                    yield from self._won(heading, event.fall)

    def _purchase(self, event: Bought, roll: Working) -> Cast:
        trying, taken, left = (
            ("has to pay", "paid", "did not pay")
            if event.bill
            else ("tries for", "bought", "walked away from")
        )
        goods = several(event.goods.name, event.quantity) + " in bulk" * event.bulk
        heading = self._did(event.buyer, trying, left if event.walked_away else taken, goods)
        other = next((each for each in self.declined if isinstance(each, Bought)), None)
        if other:
            endings = [f"If it is {taken}: {_penalty(event)}.", f"If not: {_penalty(other)}."]
        elif self.settled:
            endings = [f"{capitalised(_penalty(event))}."]
        else:
            endings = [f"If {'not' if event.walked_away else f'it is {taken}'}: {_penalty(event)}."]
        cast = _fate(heading, roll, *endings)
        return replace(cast, terms=f"Level {event.agreed.level}, {cast.terms[:1].lower()}{cast.terms[1:]}")

    def _lost(
        self, heading: Sentence, event: SpentAtRisk | UsedPortions, falls: Sequence[Fall], terms: str = ""
    ) -> Iterator[Cast]:
        lost = sum(fall.size - fall.kept for fall in falls)
        cast = Cast(
            heading, f"Lost {dice(lost)}" if lost else "Lost nothing", "bad" if lost else "good", terms
        )
        dry = (f"{event.reservoir.name} has run dry.",) * event.ran_dry
        yield from self._showing(replace(cast, remarks=dry), falls)

    def _won(self, heading: Sentence, fall: Fall) -> Iterator[Cast]:
        outcome = f"Won {dice(fall.kept)}" if fall.kept else "Won nothing"
        yield from self._showing(Cast(heading, outcome, "good" if fall.kept else "bad", fall.working), [fall])

    def _showing(self, cast: Cast, falls: Sequence[Fall]) -> Iterator[Cast]:
        settings = self.public.campaign.settings
        faces = tuple(
            die
            for fall in falls
            for die in Pool("", fall.size, fall.rerolled, settings).fates(
                Throw(fall.kept - fall.saved, fall.saved, fall.faces, fall.second_faces)
            )
        )
        if faces:
            yield replace(cast, resource_dice=faces, sides=falls[0].die_sides)

    def _did(self, who: Ref | None, present: str, past: str, what: str) -> Sentence:
        return self._by(who, f"{past if self.settled else present} {what}")

    def _by(self, who: Ref | None, text: str, otherwise: str = "The GM") -> Sentence:
        return Sentence(text, self.public.person(who)) if who else Sentence(f"{otherwise} {text}")


def _penalty(event: Bought) -> str:
    if event.setback is None:
        return "no penalty"
    return f"{event.purse.name if event.paid_from == 'shared purse' else 'Resources'} {event.setback}"


def _fate(heading: Sentence, working: Working, *endings: str) -> Cast:
    challenge = Challenge(0, working.difficulty, working.rating + working.bargain, opposed=working.opposed)
    roll = Roll(working.first, tuple(Invoke(None, reroll=each.reroll) for each in working.invokes))
    invokes = [
        f"re-rolled with {each.name}" if each.reroll else f"{signed(INVOKE_BONUS)} from {each.name}"
        for each in working.invokes
    ]
    remarks = (*[f"{capitalised(', '.join(invokes))}."] * bool(invokes), *endings)
    cast = Cast(heading, signed(working.total), "plain", "", challenge.working(roll), remarks, roll.dice)
    if not working.opposed:
        return cast
    terms = f"Difficulty {working.difficulty} · {percent(success_in(challenge.odds))} to succeed"
    return replace(
        cast, outcome=capitalised(working.outcome.value), tone=OUTCOME_TONES[working.outcome], terms=terms
    )
