"""The Points tab."""

from resources_ui.tabs.points.tab import PointsTab as PointsTab
