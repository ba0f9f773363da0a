"""`new`, `check`, `list` and `schema`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from martians_sim.cli import options
from martians_sim.cli.console import print_json, print_table
from martians_sim.errors import InputError
from martians_sim.files.output import check_output, check_writable, replacing
from martians_sim.games import game_named
from martians_sim.scenario.commands import command_line
from martians_sim.terminal import say
from martians_sim.words import counted, listed

if TYPE_CHECKING:
    from martians_sim.games.protocol import GameFormat


@click.command()
@click.argument("path", metavar="FILE", type=options.PATH)
@options.game
@click.option("--record", is_flag=True, help="Write a game or position to fill in, for `score`.")
@click.option("--campaign", is_flag=True, help="Write a campaign, and two missions beside it.")
@click.option(
    "--position",
    metavar="SCENARIO",
    help="Write a game of this scenario in progress, to fill in and play on from.",
)
@options.difficulty
@options.settings
def new(
    path: Path,
    game: str,
    record: bool,
    campaign: bool,
    position: str | None,
    difficulty: str | None,
    settings: tuple[str, ...],
) -> None:
    """Write a commented scenario to start from, or a deck if FILE is .csv, .tsv or .xlsx."""
    from martians_sim.files.sheets.starter import SUFFIXES

    path = path if path.suffix or path.is_dir() else path.with_suffix(".toml")
    suffix = path.suffix.lower()
    check_writable(path)
    if path.exists():
        raise InputError(f"{path} already exists. Choose another name.")
    if campaign:
        if record or position is not None or suffix != ".toml":
            raise InputError("--campaign writes .toml files, and does not go with other kinds.")
        from martians_sim.scenario.starters import write_campaign

        files = listed(write_campaign(path, game_named(game)))
        click.echo(f"Wrote {files}. Edit them, then play it with:\n  {command_line('run', path)}")
        return
    if position is not None:
        if record or suffix != ".toml":
            raise InputError("--position writes a .toml file, and does not go with --record.")
        from martians_sim.scenario.positions import write_blank

        write_blank(options.load(position, difficulty, settings), path)
        click.echo(f"Wrote {path}. Edit it, then play it with:\n  {command_line('run', path)}")
        return
    if difficulty or settings:
        raise InputError("--difficulty and --set choose the scenario of a --position.")
    if suffix in (".xls", ".xlsm", ".ods", ".numbers"):
        raise InputError(f"{path} cannot be written. A new deck can be {listed(SUFFIXES, 'or')}.")
    if record and suffix in SUFFIXES:
        raise InputError(f"{path} cannot be written. A record is a .toml file.")
    rule_set = game_named(game)
    use = _write_deck(path, rule_set) if suffix in SUFFIXES else _write_file(path, rule_set, record)
    click.echo(f"Wrote {path}. Edit it, then {use}")


def _write_deck(path: Path, game: GameFormat[Any]) -> str:
    from martians_sim.files.shapes import file_shape
    from martians_sim.files.sheets.starter import write_starter

    if (deck := game.main_deck) is None:
        raise InputError(f"{game.title} has no deck to start from.")
    examples = file_shape(game.model).at("decks", deck).item.examples
    with replacing(path) as draft:
        write_starter(draft, path.suffix.lower(), examples)
    key = f"add.decks.{deck}" if game.base else f"decks.{deck}"
    return f'name it in a scenario:\n  {key} = "{path.as_posix()}"'


def _write_file(path: Path, game: GameFormat[Any], record: bool) -> str:
    """Write a starter scenario or record, and say how to use it. Some games have only a record."""
    scenario = None if record else game.starter("scenario")
    if not (text := scenario or game.starter("record")):
        raise InputError(f"{game.title} has no points to score, so there is no record to write.")
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8")
    verb, command = ("play", "run") if scenario else ("score", "score")
    return f"{verb} it with:\n  {command_line(command, path)}"


@click.command()
@options.scenario
@options.difficulty
@options.settings
@click.option(
    "--sheet",
    type=options.PATH,
    metavar="FILE.pdf",
    help="Also write the mission out for playtesters, with a form for their results.",
)
@click.option(
    "--cards",
    type=options.PATH,
    metavar="FILE.pdf",
    help="Also write every card, tile and upgrade, to print and cut out.",
)
@click.option(
    "--only",
    metavar="DECK",
    help="With --cards: one deck, or `own` for the cards that differ from the bundled parent's.",
)
@click.option("--backs", is_flag=True, help="With --cards: add backs, to print on both sides.")
@click.option(
    "--tabletop",
    is_flag=True,
    help="With --cards FOLDER: write pictures of the decks for Tabletop Simulator.",
)
@click.option(
    "--paper",
    type=click.Choice(("a4", "letter"), case_sensitive=False),
    default="a4",
    help="The paper for --sheet and --cards. Default: a4.",
)
@options.as_json
def check(
    source: str,
    difficulty: str | None,
    settings: tuple[str, ...],
    sheet: Path | None,
    cards: Path | None,
    only: str | None,
    backs: bool,
    tabletop: bool,
    paper: str,
    as_json: bool,
) -> None:
    """Find a scenario's errors and likely mistakes."""
    from martians_sim.scenario import printouts

    if not cards and (only is not None or backs or tabletop):
        raise InputError("--only, --backs and --tabletop go with --cards. Name a file or folder.")
    scenario = options.load(source, difficulty, settings)
    _check_paths(sheet, cards, tabletop)
    files = {}  # all are made before any is written, so that an error leaves none behind
    if cards and tabletop:
        files = printouts.tabletop(scenario, cards, only)
    elif cards:
        files[cards] = printouts.cards(scenario, paper, only, backs=backs).content(scenario.name)
    if sheet:
        files[sheet] = printouts.sheet(scenario, paper).content(scenario.name)
    printouts.write(files)
    for notice in scenario.family.replaced_lists:
        click.echo(f"Notice: {notice}", err=True)
    warnings = scenario.warnings()
    if as_json:
        said = {"warnings": [*map(str, warnings)], "notices": [*map(str, scenario.notices)]}
        print_json({"scenario": scenario.to_dict(), **said})
    else:
        for warning in warnings:
            say(f"Warning: {warning}")
        caveat = f", with {counted(len(warnings), 'warning')}" if warnings else ""
        click.echo(f"{scenario.name} is valid{caveat}: {scenario.game.outline(scenario.spec)}.")
    for path in filter(None, (cards, sheet)):
        click.echo(f"Wrote {path}", err=True)


def _check_paths(sheet: Path | None, cards: Path | None, tabletop: bool) -> None:
    if sheet and cards and sheet.resolve() == cards.resolve():
        raise InputError(f"--sheet and --cards both name {sheet}. Give each a file of its own.")
    if cards and tabletop and (cards.is_file() or cards.suffix.lower() in (".pdf", ".png")):
        raise InputError(f"--tabletop writes several pictures. Name a folder, and not {cards}.")
    if cards and not tabletop and not cards.suffix:
        raise InputError(f"{cards} must end in .pdf. For a folder of pictures, add --tabletop.")
    for path in filter(None, (sheet, None if tabletop else cards)):
        check_output(path, [".pdf"])


@click.command("list")
@options.as_json
def list_(as_json: bool) -> None:
    """Show the bundled scenarios."""
    from martians_sim.scenario.loading import load_scenario
    from martians_sim.scenario.sources import bundled

    entries = [
        {
            "name": name,
            "title": scenario.name,
            "game": scenario.game.name,
            "text": scenario.spec.text,
            "difficulties": scenario.difficulties,
            "path": str(path),
        }
        for name, path in bundled().items()
        for scenario in [load_scenario(path)]
    ]
    if as_json:
        print_json({"scenarios": entries})
        return
    rows = [(str(e["name"]), ", ".join(e["difficulties"]), str(e["text"])) for e in entries]
    print_table(("Name", "Difficulties", "About"), rows)
    click.echo(f"\nTheir files, which are commented, are in {Path(str(entries[0]['path'])).parent}")


@click.command()
@options.game
def schema(game: str) -> None:
    """Print the JSON Schema of a scenario file."""
    from martians_sim.scenario.json_schema import json_schema

    print_json(json_schema(game_named(game)))
