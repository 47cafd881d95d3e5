"""Adding enemies, in the one form that also makes and edits their templates."""

from gm_tool import limits
from gm_tool.copying import replace
from gm_tool.model.records import THE_FOUR, Amounts, EnemyTemplate
from gm_tool.points import enemies
from gm_tool.points.typed_features import line_of
from resources_ui import theme
from resources_ui.dialogs.forms import Form
from resources_ui.session import Session
from resources_ui.widgets.fields import Dropdown, Notes, Number, TextField, captioned
from resources_ui.widgets.layouts import STRETCH, row

_NEW = EnemyTemplate(name="")


def add_enemies(session: Session) -> None:
    form = _EnemiesForm(session)
    form.commits(lambda: enemies.save_and_add(session.campaign, form.read(), form.count.value()))


class _EnemiesForm(Form):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Add enemies", "Add", width=36)
        known = [(each.name, each) for each in enemies.templates(session.campaign)]
        self.template = self.add(Dropdown("Template", [("A new enemy", _NEW), *known]))
        self.reveal(self.template, bool(known))
        self.name = self.add(TextField("Name", hint="Such as: Wight"))
        self.count = self.add(Number("How many", 1, 1, limits.ENEMIES))
        self.points = {each: Number(each.title(), 0, 0, 999) for each in THE_FOUR}
        self.add_row("Points", row(*map(captioned, self.points.values()), STRETCH))
        hint = "One to a line: a name from the library, or “Stab: 1 Stamina”"
        self.features = self.add(Notes("Features", hint=hint))
        self.features.setFixedHeight(theme.em(6))
        self.gm_notes = self.add(TextField("GM notes"))
        self.hint("They come with their points full, and pay with Tension when those run out.", "small")
        self.remove = self.also(
            "Remove the template", lambda: enemies.discard(session.campaign, self.template.value)
        )
        self.also("Save for later", lambda: enemies.save(session.campaign, self.read()))
        self.template.currentIndexChanged.connect(self._show_template)
        self._show_template()

    def read(self) -> EnemyTemplate:
        chosen = self.template.value
        lines = self.features.value.splitlines()
        return replace(
            chosen,
            name=self.name.value,
            limits=Amounts(*(each.value() for each in self.points.values())),
            features=enemies.read_features(self.session.campaign, lines, chosen.features),
            gm_notes=self.gm_notes.value,
        )

    def _show_template(self) -> None:
        template = self.template.value
        self.remove.setVisible(bool(template.id))
        self.name.setText(template.name)
        for resource, field in self.points.items():
            field.setMaximum(max(999, template.limits[resource]))
            field.setValue(template.limits[resource])
        self.features.setPlainText("\n".join(map(line_of, template.features)))
        self.gm_notes.setText(template.gm_notes)
