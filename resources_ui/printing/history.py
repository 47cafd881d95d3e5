"""A character's history, by game session and day."""

from collections.abc import Sequence
from functools import partial

from gm_tool.views.folding import FoldedDay, FoldedLine
from gm_tool.views.handout import Handout
from resources_ui.printing.layout import Flow
from resources_ui.printing.pages import Rule
from resources_ui.printing.typesetting import Run, SetLine, elided

_MOST_KNOWN = 8000
SetRows = dict[tuple[FoldedLine | tuple[str, str], int], tuple[list[SetLine], list[SetLine]]]


class History:
    """Across the page where it all fits under the sheet, and otherwise in two columns."""

    def __init__(self, flow: Flow, handout: Handout, known: SetRows) -> None:
        """`known` is shared, since ledgers say the same things many times over."""
        self.flow, self._handout, self._known = flow, handout, known
        self._session: int | None = None
        self._place = ""  # which is named again only when it changes, or in a new game session
        self._headed = ""  # the date of the last heading, which a new place does not repeat
        self._date = ""  # while that day's lines are being laid out
        flow.padding, flow.on_new_page = 12, self._carry_over

    def add(self, days: Sequence[FoldedDay], *, last: bool) -> None:
        flow = self.flow
        if len(self._known) > _MOST_KNOWN:
            self._known.clear()
        if days and self._session is None:
            fits = last and flow.y + flow.height_of(partial(self._try, days)) <= flow.bottom
            self._begin_session(days[0].session)
            if not fits:
                flow.run_in_columns(2, 200)
        self._lay_out(days)

    def _try(self, days: Sequence[FoldedDay], trial: Flow) -> None:
        History(trial, self._handout, self._known)._lay_out(days)

    def _begin_session(self, session: int) -> None:
        self._session = None
        self.flow.heading(self._handout.game_session(session))
        self._session, self._place, self._headed = session, "", ""
        if notes := self._handout.notes_on_session(session):
            self._row(FoldedLine(f"GM note: {notes}", "", "", "", "", narrated=True), Rule.hair)

    def _lay_out(self, days: Sequence[FoldedDay]) -> None:
        flow = self.flow
        for day in days:
            if day.session != self._session:
                self._begin_session(day.session)
            heading = day.date * (day.date != self._headed), day.place * (day.place != self._place)
            self._date = day.date * (day.date == self._headed)
            if any(heading):
                flow.make_room(flow.styles.small.leading * 3 + 36)
                flow.y += 36
                self._row(heading, Rule.pencil)
            self._date = self._headed = day.date
            self._place = day.place
            for line in day.lines:
                self._row(line, Rule.hair)
            self._date = ""

    def _row(self, line: FoldedLine | tuple[str, str], rule: Rule) -> None:
        flow, styles = self.flow, self.flow.styles
        if (row := self._known.get((line, flow.width))) is None:
            if isinstance(line, FoldedLine):
                start, end = self._runs(line), [(styles.small, line.change)] * bool(line.change)
            else:
                date, place = line
                place = place and (f" · {place}" if date else f"→ {place}")
                start, end = [(styles.small_strong, date), (styles.small_faint, place)], []
            row = self._known[line, flow.width] = flow.set_row(start, end, flow.width)
        flow.lines(*row, styles.small.leading, rule)

    def _runs(self, line: FoldedLine) -> list[Run]:
        styles = self.flow.styles
        before, subject, after = line.text.partition(line.subject) if line.subject else (line.text, "", "")
        runs = [(styles.small, before), (styles.small_strong, subject), (styles.small, after)]
        return [
            *([(styles.narration, line.text)] if line.narrated else runs),
            (styles.narration, line.notes and f"  {line.notes}"),
            (styles.small_faint, line.working and f"  {line.working}"),
        ]

    def _carry_over(self) -> None:
        """A page that opens in the middle of a game session says which."""
        if self._session is not None:
            flow, style = self.flow, self.flow.styles.small_faint
            where = [self._handout.game_session(self._session), self._date]
            flow.paragraph(
                (style, elided(style, " · ".join(filter(None, where)) + ", continued", flow.width))
            )
            flow.y += 20
            flow.rule(Rule.firm)
