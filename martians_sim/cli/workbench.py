"""The `open` command."""

import os
import threading
from pathlib import Path

import click

from martians_sim.cli import options


@click.command("open")
@click.argument("place", metavar="[FILE or FOLDER]", type=options.PATH, default=Path())
@click.option(
    "--port", type=click.IntRange(0, 65535), default=0, metavar="P", help="Default: any free one."
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def open_(place: Path, port: int, no_browser: bool) -> None:
    """Open the workbench: the whole lab as a page in your browser.

    It works in the folder that you name, or that holds the file: by default, this one. A bundled
    mission is first copied here. The page lasts until you press Ctrl-C.
    """
    import webbrowser

    from martians_sim.workbench.address import Address
    from martians_sim.workbench.workspace import Workspace

    workspace, file = Workspace.at(place)
    address = Address.listening_on(port)
    os.chdir(workspace.root)  # so that messages and commands name files as the page does
    click.echo(url := address.url(file))
    click.echo(f"The workbench is open on {workspace.root}. Ctrl-C closes it.", err=True)
    if not no_browser:  # the browser starts, and waits at the port, while the libraries load
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()

    from martians_sim.workbench.server import serve

    serve(address, workspace)
