"""Makes the packages that people download. Run it through scripts/package."""
