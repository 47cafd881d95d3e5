"""The Cost Chart tab."""
