import json
import os
import re
import sys
from collections import Counter
from random import Random

import pytest

from gm_tool import limits
from gm_tool.demo import demo
from gm_tool.errors import Refusal
from gm_tool.model.records import Purse
from gm_tool.storage.format import encoded
from gm_tool.storage.reading import TooNew, Unreadable, decode, load
from gm_tool.wealth.levels import effective_level
from tests.game import the
from tests.mutation import mutated
from tests.systems import words_for_a_missing_file


@pytest.fixture(scope="module")
def text():
    return b"".join(encoded(demo())).decode()


def line_of(text, fragment):
    return text[: text.index(fragment)].count("\n") + 1


def test_one_entry_to_a_line(text):
    assert [json.loads(line.rstrip(","))["id"] for line in text.splitlines() if '"at":' in line] == [
        entry["id"] for entry in json.loads(text)["journal"]
    ]


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: json.dumps(json.loads(text), indent=4, sort_keys=True).encode(),
    ],
)
def test_a_file_saved_again_by_an_editor_opens_the_same(text, resave):
    clean, resaved = decode(text.encode(), "a"), decode(resave(text), "b")
    assert (resaved.campaign, resaved.journal) == (clean.campaign, clean.journal)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"dice":6', '"dice":-6', "“dice”, expected int >= 0"),
        ('"dice":6', '"dice":"six"', "“dice”, expected int, got str"),
        ('"wisdom":1', '"wisdmo":1', "unknown field wisdmo"),
        ('"owner":null', '"owner":4040', "names character 4040, which does not exist"),
        ('"id":4,', '"id":3,', "id 3 is a duplicate"),
        ('"who":[46]', '"who":[47]', "names 47, which is no character"),
        ('"field":"mana"', '"field":"manna"', "unknown field “manna”"),
        ('"field":"day","old":0', '"field":"day","old":"never"', "change of “day”"),
        ('"place":"Bitter Wells"', '"place":"Bitter Wells" oops', "is not valid JSON"),
    ],
)
def test_a_bad_edit_is_reported_with_its_line(text, old, new, cause):
    with pytest.raises(Unreadable) as raised:
        decode(text.replace(old, new, 1).encode(), "game.json")
    assert cause in str(raised.value)
    assert f"line {line_of(text, old)}," in str(raised.value)


def test_all_problems_are_listed(text):
    with pytest.raises(Unreadable) as raised:
        decode(text.replace('"level":6', '"level":-6').encode(), "game.json")
    assert len(raised.value.problems) == 3


def test_a_field_given_twice_is_not_dropped_silently(text):
    with pytest.raises(Unreadable, match="“dice” twice"):
        decode(text.replace('"dice":6', '"dice":6,"dice":2', 1).encode(), "game.json")


def test_a_sound_edit_is_welcome(text):
    campaign = decode(text.replace('"level":3', '"level":5', 2).encode(), "game.json").campaign
    assert effective_level(campaign, the(campaign, Purse, "Tomb Hoard")) == 5


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b'{"name": "package"}', "not a GM Tool campaign"),
        (b"[1, 2]", "not a GM Tool campaign"),
        (b"%PDF-1.4", "not a GM Tool campaign"),
        (b'{"format": "gm-tool-campaign", "version": 1, "records": [', "cut off"),
        (b'{"format": "gm-tool-campaign", "version": 1, "x": ' + b"[" * 10**6, "nested"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_files_are_told_what_they_are(data, cause):
    with pytest.raises(Unreadable, match=cause):
        decode(data, "other.json")


def test_a_windows_code_page_is_named_as_the_cause(text):
    with pytest.raises(Unreadable, match="Save the file as UTF-8"):
        decode(text.encode("cp1252", errors="replace"), "game.json")


def test_a_newer_format_is_refused(text):
    with pytest.raises(TooNew, match="Update GM Tool"):
        decode(text.replace('"version": 2', '"version": 3, "moons": []').encode(), "game.json")


def test_what_is_too_large_or_no_file_is_refused_unread(tmp_path):
    with (tmp_path / "vast.json").open("wb") as file:
        file.truncate(limits.CAMPAIGN_BYTES + 1)
    (tmp_path / "folder.json").mkdir()
    for name, cause in {
        "vast": "500 MB",
        "folder": "not a file",
        "missing": words_for_a_missing_file(),
    }.items():
        with pytest.raises(Unreadable, match=re.escape(cause)):
            load(tmp_path / f"{name}.json")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows keeps no pipes among its files")
def test_a_pipe_is_refused_unread(tmp_path):
    os.mkfifo(tmp_path / "pipe.json")
    with pytest.raises(Unreadable, match="not a file"):
        load(tmp_path / "pipe.json")


def test_mutated_files_raise_only_our_own_errors(text):
    rng, ends = Random(7), Counter()
    for _ in range(1500):
        try:
            document = decode(mutated(text.encode(), rng), "game.json")
            while document.journal:
                document.undo()
            ends["opened"] += 1
        except (Unreadable, Refusal) as error:
            ends[type(error).__name__] += 1
    assert min(ends["opened"], ends["Unreadable"]) > 100


def test_entries_that_wait_to_be_redone_are_checked_too():
    document = demo()
    document.undo()
    done, _, undone = b"".join(encoded(document)).partition(b'"undone"')
    with pytest.raises(Unreadable, match=r"undone\[0\]: in its change of “mana”"):
        decode(done + b'"undone"' + undone.replace(b'"old":3', b'"old":"x"'), "game.json")
