"""The command as a process of its own, to interrupt, kill or starve of disk."""

import json
import subprocess
import sys
import time

COMMAND = (sys.executable, "-m", "martians_sim")


def start(*words, **options):
    line = [*COMMAND, *map(str, words)]
    return subprocess.Popen(
        line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options
    )


def finish(process):
    """The exit status, stdout and stderr."""
    try:
        out, errors = process.communicate(timeout=180)
    finally:
        process.kill()
    assert "Traceback" not in errors, errors
    return process.returncode, out, errors


def answer(*words):
    status, out, errors = finish(start(*words, "--json"))
    assert status == 0, errors
    return json.loads(out)


def wait_until(condition, process=None):
    deadline = time.monotonic() + 180
    while not condition():
        assert time.monotonic() < deadline
        assert process is None or process.poll() is None, process.communicate()
        time.sleep(0.02)


def wait_for_saved_games(folder, process):
    """Until the journal holds a few blocks."""
    journal = folder / "unfinished.sqlite"
    wait_until(lambda: journal.exists() and journal.stat().st_size > 100_000, process)
