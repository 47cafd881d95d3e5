"""Bounds well above real use, so that absurd input is refused at once. docs/file-format.md lists them."""

from typing import Annotated

from msgspec import Meta

NAME_LENGTH = 300
NOTE_LENGTH = 20_000
COUNT = 9_999
LEVEL = 99
DICE_IN_A_ROLL = 500
DIE_SIDES = 100
SKIP_DAYS = 36_500
SKIP_PORTIONS = 100_000
SKIP_PLANS = 5_000  # times that a plan falls due
PLANS = 500
PASSED_ON = 60  # piles in one step
LOOTS = 200
LOOT_ITEMS = 40  # kinds of thing in one lot
PLACES = 500
BASKET = 50  # purchases that are settled together
LIBRARY = 2_000  # features
TEMPLATES = 500
TEMPLATE_FEATURES = 30
ENEMIES = 50  # in the fight at once
SHEET_LINES = 300  # in the form for a whole character
SHEET_LINE = 2_000  # characters
SHEET_LENGTH = 100_000
SAME_STUNT = 20
PORTIONS_A_DAY = 20
FORECAST_DAYS = 365
FORECAST_PORTIONS = 1_000  # for one character
PERIODS = 400
WEEKDAYS = 100
YEAR = 999_999
DAY = 10**13
CAMPAIGN_BYTES = 500_000_000
CALENDAR_BYTES = 20_000_000
LIST_BYTES = 20_000_000
CHART = 50_000  # items, as far as an import may take it
LIST_ROWS = 100_000  # leaves room for headings, and for items that were added by hand
LIST_TABLES = 500

Name = Annotated[str, Meta(min_length=1, max_length=NAME_LENGTH)]
OptionalName = Annotated[str, Meta(max_length=NAME_LENGTH)]
Note = Annotated[str, Meta(max_length=NOTE_LENGTH)]
Count = Annotated[int, Meta(ge=0, le=COUNT)]
Level = Annotated[int, Meta(ge=0, le=LEVEL)]
Difficulty = Annotated[int, Meta(ge=-LEVEL, le=LEVEL)]
Day = Annotated[int, Meta(ge=-DAY, le=DAY)]
Days = Annotated[int, Meta(ge=1, le=SKIP_DAYS)]
Id = Annotated[int, Meta(ge=0, le=2**53)]
