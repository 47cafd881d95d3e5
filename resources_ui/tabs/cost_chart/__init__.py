"""The Cost Chart tab."""

from resources_ui.tabs.cost_chart.tab import CostChartTab as CostChartTab
