import json

import pytest


@pytest.fixture
def idle(cli):
    """Run a command with the idle crew and a seed, and require its exit status."""

    def invoke(*words, status=0):
        result = cli(words[0], "--crew", "idle", "--seed", 1, *words[1:])
        assert result.exit_code == status, result.output
        return result

    return invoke


@pytest.fixture
def ask(idle):
    """The same, for the command's JSON."""
    return lambda *words, status=0: json.loads(idle(*words, "--json", status=status).stdout)
