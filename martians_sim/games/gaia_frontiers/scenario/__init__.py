"""The scenario file: its keys, its checks, and the rulebook made from it."""
