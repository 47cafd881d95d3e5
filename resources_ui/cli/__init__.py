"""The console companion. Only printing imports Qt."""
