"""The README's and the manual's examples work, and their links lead somewhere."""

import json
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").rglob("*.md"))]


def first_example(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)[0]


def test_the_first_scenario_can_be_won_and_lost(cli, write):
    scenario = write(first_example("docs/reference/scenarios.md", "toml"))
    result = cli("run", scenario, "--games", 500, "--seed", 1, "--json")
    assert result.stderr.count("Warning") == 0
    assert 0.1 < json.loads(result.stdout)["win_rate"]["value"] < 0.9


def test_the_python_example_runs(capsys):
    exec(first_example("docs/reference/python.md", "python"), {})
    assert "Death by starvation." in capsys.readouterr().out


def test_the_commands_page_names_every_key_and_column(cli, tmp_path):
    page = (ROOT / "docs/reference/commands.md").read_text("utf-8")
    run = cli("run", "production-drill", "--games", 1, "--json", "--export", "games.csv")
    columns = (tmp_path / "games.csv").read_text("utf-8-sig").splitlines()[0].split(",")
    assert [key for key in (*json.loads(run.stdout), *columns) if f"`{key}`" not in page] == []


def test_the_readme_links_to_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    paths = {page.relative_to(ROOT).as_posix() for page in PAGES}
    assert {path for path in paths if f"]({path})" not in readme} == {"README.md"}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
