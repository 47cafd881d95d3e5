"""The Calendar tab."""

from resources_ui.tabs.calendar.tab import CalendarTab as CalendarTab
