"""Format 2 is frozen: its fields and defaults, and a campaign that holds every kind of record and event.

A new format keeps the campaign and its tests, and freezes its own fields.
"""

import json
from pathlib import Path

import msgspec
import pytest
from msgspec import inspect

from gm_tool.document import entry_decoder
from gm_tool.model.event import kinds_of
from gm_tool.model.records import KINDS, Character
from gm_tool.storage.format import VERSION, encoded
from gm_tool.storage.reading import decode, load
from resources_ui.cli.main import main

FIXTURES = Path(__file__).parents[1] / "fixtures" / "format-2"
CAMPAIGNS = ["demo.json", "random-play.json"]


def shape_of(kind, structs):
    """What the file may hold there, with no Python names in it. Each struct goes into `structs`."""
    match kind:
        case inspect.Metadata():
            return shape_of(kind.type, structs)
        case inspect.StructType():
            name = (
                f"{kind.tag_field}={kind.tag}" if kind.tag else "+".join(it.encode_name for it in kind.fields)
            )
            structs[name] = {
                it.encode_name: shape_of(it.type, structs) + default_of(it) for it in kind.fields
            }
            return name
        case inspect.UnionType():
            each = sorted(shape_of(it, structs) for it in kind.types)
            return " | ".join(each) if len(each) < 9 else "any " + each[0].partition("=")[0]
        case inspect.LiteralType():
            return " | ".join(sorted(map(repr, kind.values)))
    parts = [getattr(kind, it) for it in ("item_type", "key_type", "value_type") if hasattr(kind, it)]
    inner = ", ".join(shape_of(it, structs) for it in (*parts, *getattr(kind, "item_types", ())))
    return f"[{inner}]" if inner else type(kind).__name__.removesuffix("Type").lower()


def default_of(field):
    if field.required:
        return ""
    value = field.default_factory() if field.default is msgspec.NODEFAULT else field.default
    return f" = {msgspec.json.encode(value).decode()}"


def fields():
    structs = {}
    shape_of(inspect.type_info(entry_decoder().type), structs)
    return structs


def test_no_field_or_default_changes_without_a_new_version():
    frozen = FIXTURES.with_name(f"format-{VERSION}") / "fields.json"
    assert fields() == json.loads(frozen.read_bytes())


def test_the_campaign_has_every_kind_of_record_and_event():
    text = (FIXTURES / "random-play.json").read_text(encoding="utf-8")
    configs = [kind.__struct_config__ for kind in (*KINDS.values(), *kinds_of())]
    assert [it.tag for it in configs if f'"{it.tag_field}":"{it.tag}"' not in text] == []


@pytest.mark.parametrize("name", CAMPAIGNS)
def test_it_opens_whole_and_every_entry_can_be_undone_and_redone(name):
    raw, document = json.loads((FIXTURES / name).read_bytes()), load(FIXTURES / name, thorough=True)
    assert json.loads(msgspec.json.encode(list(document.campaign.records()))) == raw["records"]
    assert json.loads(msgspec.json.encode(list(document.journal))) == raw["journal"]
    saved = decode(b"".join(encoded(document)), name, thorough=True)
    while saved.journal:
        saved.undo()
    assert not saved.campaign.table(Character)
    for _ in document.journal:
        saved.redo()
    assert (saved.campaign, len(saved.undone)) == (document.campaign, len(raw["undone"]))


@pytest.mark.parametrize("audience", [[], ["--gm"]])
def test_every_event_can_still_be_put_into_words(tmp_path, audience):
    out = tmp_path / "out.csv"
    assert (
        main(["export", str(FIXTURES / "random-play.json"), "-o", str(out), "--what", "ledger", *audience])
        == 0
    )
    assert len(out.read_bytes().splitlines()) > 100
