"""`new`, `check`, `list` and `schema`."""

from pathlib import Path

import click

from martians_sim.cli import options
from martians_sim.cli.console import command_line, print_json, print_table
from martians_sim.errors import InputError
from martians_sim.files.output import check_writable, replacing
from martians_sim.games import game_named
from martians_sim.report.formats import check_report_path
from martians_sim.terminal import say
from martians_sim.words import counted, listed


@click.command()
@click.argument("path", metavar="FILE", type=options.PATH)
@options.game
def new(path: Path, game: str) -> None:
    """Write a commented scenario to start from, or a deck if FILE is .csv, .tsv or .xlsx."""
    from martians_sim.files.shapes import file_shape
    from martians_sim.files.sheets.starter import SUFFIXES, write_starter

    path = path if path.suffix or path.is_dir() else path.with_suffix(".toml")
    suffix = path.suffix.lower()
    check_writable(path)
    if path.exists():
        raise InputError(f"{path} already exists. Choose another name.")
    if suffix in (".xls", ".xlsm", ".ods", ".numbers"):
        raise InputError(f"{path} cannot be written. A deck can be {listed(SUFFIXES, 'or')}.")
    rule_set = game_named(game)
    with replacing(path) as draft:
        if suffix in SUFFIXES:
            deck = file_shape(rule_set.model).at("decks", "any")
            if not deck.item.examples:
                raise InputError(f"{rule_set.title} has no deck to start from.")
            write_starter(draft, suffix, deck.item.examples)
            use = f'name it in a scenario:\n  decks.event = "{path.as_posix()}"'
        else:
            draft.write_text(rule_set.starter("scenario") or "", encoding="utf-8")
            use = f"play it with:\n  {command_line('run', path)}"
    click.echo(f"Wrote {path}. Edit it, then {use}")


@click.command()
@options.scenario
@options.difficulty
@options.settings
@click.option(
    "--sheet",
    type=options.PATH,
    metavar="FILE.pdf",
    help="Also write the scenario out in plain words, to proofread or hand to playtesters.",
)
@options.as_json
def check(
    source: str,
    difficulty: str | None,
    settings: tuple[str, ...],
    sheet: Path | None,
    as_json: bool,
) -> None:
    """Find a scenario's errors and likely mistakes."""
    scenario = options.load(source, difficulty, settings)
    if sheet:
        check_report_path(sheet, (".pdf",))
    warnings = scenario.warnings()
    if as_json:
        print_json({"scenario": scenario.to_dict(), "warnings": list(map(str, warnings))})
    else:
        for warning in warnings:
            say(f"Warning: {warning}")
        caveat = f", with {counted(len(warnings), 'warning')}" if warnings else ""
        click.echo(f"{scenario.name} is valid{caveat}: {scenario.game.outline(scenario.spec)}.")
    if sheet:
        from martians_sim.report.saving import save_pages

        save_pages(sheet, scenario.name, scenario.game.sheet(scenario.spec, scenario.variant))
        click.echo(f"Wrote {sheet}", err=True)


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
