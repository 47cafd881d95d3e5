"""The Party tab and the player window."""

from resources_ui.tabs.party.tab import PartyTab as PartyTab
