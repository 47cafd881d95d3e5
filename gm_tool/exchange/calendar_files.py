"""Reads a calendar that another program saved. One that we cannot count rightly is refused."""

import json
from pathlib import Path

from msgspec import ValidationError

from gm_tool import limits
from gm_tool.errors import Refusal
from gm_tool.exchange import fantasy_calendar, simple_calendar
from gm_tool.exchange.imported_calendar import ImportedCalendar
from gm_tool.storage.reading import read_bytes


def read_calendar(path: Path) -> ImportedCalendar:
    try:
        data = json.loads(read_bytes(path, limits.CALENDAR_BYTES))
    except json.JSONDecodeError as error:
        raise Refusal(f"{path.name} is not JSON, or is damaged at line {error.lineno}.") from error
    except (ValueError, RecursionError) as error:
        raise Refusal(f"{path.name} cannot be read as JSON in Unicode. Export the calendar again.") from error
    if isinstance(data, dict) and fantasy_calendar.is_one(data):
        read = fantasy_calendar.read
    elif isinstance(data, dict) and simple_calendar.calendars_in(data):
        read = simple_calendar.read
    else:
        raise Refusal(f"{path.name} is not a calendar from Simple Calendar 2 or Fantasy-Calendar.")
    try:
        return read(data)
    except (Refusal, ValidationError, ValueError) as error:
        reason = str(error).replace("`", "").replace("$.", "").removesuffix(".")
        raise Refusal(f"{path.name} cannot be imported. {reason}.") from error
