"""The Ledgers tab."""
