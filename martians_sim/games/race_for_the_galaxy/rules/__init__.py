"""The rules, phase by phase. They ask a `Strategy` for each choice, and check its answer."""
