"""The real command and a real Chromium, for the browser tests and the benchmark."""

import contextlib
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

MISSING = (
    "Chromium is missing. Install it, as with `apt-get install chromium`, or else run "
    "`.venv/bin/playwright install chromium`."
)
COMMAND = (sys.executable, "-m", "martians_sim")


def find_chromium(playwright):
    found = (
        *map(shutil.which, ("chromium", "chromium-browser")),
        playwright.chromium.executable_path,
    )
    return next((path for path in found if path and Path(path).exists()), None)


@contextlib.contextmanager
def launched(folder, *words, command=COMMAND, **environment):
    """The process, with the address that it printed as its `url`."""
    # NiceGUI behaves otherwise when it finds pytest's variable.
    inherited = {k: v for k, v in os.environ.items() if k != "PYTEST_CURRENT_TEST"}
    line = [*command, "open", *words, "--no-browser"]
    with (
        tempfile.TemporaryFile("w+") as errors,
        subprocess.Popen(
            line,
            cwd=folder,
            env=inherited | environment,
            stdout=subprocess.PIPE,
            stderr=errors,
            text=True,
        ) as server,
    ):
        server.url, server.errors = server.stdout.readline().strip(), errors
        try:
            yield server
        finally:
            server.send_signal(signal.SIGINT)
            try:
                server.wait(20)
            finally:
                server.kill()


def complaints(server):
    """What it has printed on stderr so far."""
    return os.pread(server.errors.fileno(), 10**6, 0).decode()
