"""The Reservoirs tab."""

from resources_ui.tabs.reservoirs.tab import ReservoirsTab as ReservoirsTab
