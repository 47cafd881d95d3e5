"""The Ledgers tab."""

from resources_ui.tabs.ledgers.tab import LedgersTab as LedgersTab
