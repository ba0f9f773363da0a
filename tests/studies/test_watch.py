"""`run --watch`, in a process of its own, with files saved as editors save them."""

import queue
import subprocess
import sys
import threading

import pytest
import tomlkit

from tests.studies.known import falls

PATIENCE = 300  # seconds, so that a fault fails the test and does not hang it


@pytest.fixture
def watching():
    """Start watching a file. Gives a function that returns what the next round printed."""
    processes, lines = [], queue.Queue()

    def next_round():
        printed = ""
        while "Watching" not in (line := lines.get(timeout=PATIENCE)):
            assert line, f"It stopped after printing: {printed}"
            printed += line
        return printed

    def read(stream):
        for line in stream:
            lines.put(line)
        lines.put("")

    def start(path):
        words = ["-m", "martians_sim", "run", path, "--watch", "--crew", "idle", "--games", "500"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        processes.append(subprocess.Popen([sys.executable, *words], **pipes))
        threading.Thread(target=read, args=[processes[-1].stdout], daemon=True).start()
        return next_round

    yield start
    for process in processes:
        process.kill()
        process.wait()


def save(path, text):
    draft = path.with_suffix(".swp")
    draft.write_text(text)
    draft.replace(path)


def test_it_follows_saves_of_the_file_its_parent_and_its_decks(watching, write):
    parent = write(falls(0.1), "base/parent.toml")
    deck = write("name,wound\nQuiet,0\n", "cards/events.csv")
    text = 'extends = "base/parent.toml"\ndecks.event = "cards/events.csv"\n'
    mission = write(text, "mission.toml")
    next_round = watching(mission)
    assert "The idle crew wins" in next_round()

    save(parent, tomlkit.dumps(falls(0.6)))
    assert "Against the last run: clearly harder" in next_round()
    save(mission, text + "sols = ")
    assert "mission.toml:3" in next_round()
    save(mission, text + "# as it was")
    assert "exactly 0" in next_round()
    save(deck, "name,wound\nRest,-1\n")
    assert "Against the last run: clearly easier" in next_round()


def test_it_waits_for_a_parent_that_is_not_there_yet(watching, write):
    mission = write('extends = "parent.toml"', "mission.toml")
    next_round = watching(mission)
    assert "there is no file" in next_round()
    save(mission.with_name("parent.toml"), tomlkit.dumps(falls()))
    assert "The idle crew wins" in next_round()
