"""Campaigns: their list of missions, their forms' words, and the way to a mission and back."""

import tomllib
from pathlib import Path

import pytest
from playwright.sync_api import expect

from martians_sim import load_scenario, simulate
from martians_sim.errors import InputError
from martians_sim.games.campaigns import MISSIONS
from martians_sim.scenario import mission_list
from martians_sim.scenario.applying import apply_overrides
from martians_sim.scenario.drafts import Draft, View
from martians_sim.scenario.editing import Editor
from martians_sim.workbench.fields import Form
from martians_sim.workbench.history import Checked, History
from martians_sim.workbench.mission.campaign_hints import hints_for
from martians_sim.workbench.mission.form_labels import FormWording, variable_numbers
from martians_sim.workbench.open_scenario import OpenScenario
from martians_sim.workbench.workspace import Workspace
from tests.workbench.test_forms import Everything
from tests.workbench.test_open_scenario import on_a_loop, until
from tests.workbench.test_plain_words import jargon_in


def mission(name, chance):
    """Ten wounds kill, so either mission can be survived, but not both if both strike."""
    return f"""\
name = "{name}"
sols = 1
rules = {{ wound_marks = [], actions.heal.drop = true }}
counters.ice_cores = 3
events = [{{ name = "Blast", chance = {chance}, effects.wound_all = 5 }}]
"""


CAMPAIGN = """\
name = "Two Blasts"

[campaign]
carry = ["wounds", "ice_cores"]

[[campaign.missions]]
file = "parts/first.toml"   # sometimes

# Always.
[[campaign.missions]]
file = "parts/second.toml"
"""


def write_campaign(folder):
    (folder / "parts").mkdir(exist_ok=True)
    (folder / "parts/first.toml").write_text(mission("First", 0.5))
    (folder / "parts/second.toml").write_text(mission("Second", 1))
    (folder / "blasts.toml").write_text(CAMPAIGN)


@pytest.fixture
def opened(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_campaign(tmp_path)
    return OpenScenario(Workspace(tmp_path), "blasts.toml")


def editor_of(opened, more="", view=None):
    return Editor(opened.file.draft(CAMPAIGN + more), view or View())


def sols_in(draft, difficulty=None):
    return {each.name: each.sols for each in draft.scenario(View(difficulty)).spec.missions}


def test_a_copy_of_a_bundled_campaign_has_missions_of_its_own_and_replaces_no_file(tmp_path):
    (tmp_path / "first-winter").mkdir()
    (mine := tmp_path / "first-winter/2-ice.toml").write_text("mine")
    copy = load_scenario(tmp_path / Workspace(tmp_path).copy_bundled("first-winter"))
    assert copy.to_toml() == load_scenario("first-winter").to_toml()
    assert {each.lineage[-1].path.parent for each in copy.family.missions} == {
        tmp_path / "first-winter-2"
    }
    assert mine.read_text() == "mine"


def test_a_mission_moves_and_goes_with_its_comments_and_with_all_that_numbers_it(opened):
    more = """
[difficulty.hard]
edit.campaign.missions.1.edit.sols = 3
edit.campaign.missions.2.edit.sols = 4

[campaign.missions.edit]
sols = 2

[position]
mission = 2
"""
    mission_list.swap_missions(editor := editor_of(opened, more), 0)
    assert [*sols_in(editor.draft).items()] == [("Second", 2), ("First", 1)]
    assert sols_in(editor.draft, "hard") == {"First": 3, "Second": 4}
    assert editor.draft.scenario(View()).spec.first == 0
    assert '# Always.\n[[campaign.missions]]\nfile = "parts/second.toml"' in editor.draft.text
    assert 'first.toml"   # sometimes' in editor.draft.text
    mission_list.remove_mission(editor, 1)
    assert sols_in(editor.draft, "hard") == {"Second": 4}
    assert Path("parts/first.toml").exists()


def test_a_list_that_is_inherited_or_would_name_no_mission_is_left_as_it_is(opened):
    with pytest.raises(InputError, match="listed in another file"):
        mission_list.swap_missions(Editor(Draft(Path("a.toml"), 'extends = "blasts"'), View()), 0)
    with pytest.raises(InputError, match="there is no file"):
        mission_list.add_mission(editor_of(opened), "third.toml")


def test_a_condition_can_be_set_for_one_difficulty(opened):
    editor = editor_of(opened, "[difficulty.hard]\n", View("hard"))
    editor.set((*MISSIONS, 1, "at_least", "ice_cores"), 2)
    stages = (editor.draft.scenario(View(name)).spec.stages for name in (None, "hard"))
    assert [each[1].at_least for each in stages] == [{}, {"ice_cores": 2}]


def test_every_finding_is_applied_as_played_and_is_listed_until_it_is_reset(opened):
    scenario, wording = opened.now.scenario, FormWording(opened.now.scenario)
    levers = [*scenario.simulator.levers(scenario.spec)]
    said = [wording.say(each.label) for each in levers] + [*variable_numbers(scenario).values()]
    assert jargon_in(text.replace("ice_cores", "") for text in said) == []
    labels = ('First: Event "Blast" removed', "First: sols from 1 to 2")
    of_first = [each for each in levers if each.label in labels]
    assert len(of_first) == len(labels)
    for lever in of_first:
        apply_overrides(editor := editor_of(opened), lever.overrides)
        assert (
            editor.draft.scenario(View()).to_dict() == scenario.changed(lever.overrides).to_dict()
        )
        for override in [*mission_list.overrides_in(editor.draft)]:
            assert hints_for(opened.now).title(override.key).startswith("First: ")
            mission_list.remove_override(editor, override)
        assert editor.draft.text == CAMPAIGN


@pytest.mark.parametrize(
    "more",
    [
        "at_least = { ice_cores = 9, stress = 1 }",
        'at_least.sol = 2\ndone = "Nothing"',
        "astronauts = 2",
        "edit.sols = 900",
        '[campaign.between]\nstress = 1\ndraw = "event"',
        "[campaign.between]\nstress = 1",
        '[position]\nmission = "Third"\ntries_used = 2\ncarried.spare_parts = -1',
        '[position]\nmission = "Third"\ntries_used = 2\ncarried.oxygen = 40',
    ],
)
def test_the_forms_and_their_errors_are_in_plain_words(opened, more):
    def walk(field):
        yield from (field.label, field.hint, hints.title(field.path), *field.options.values())
        yield from (each.message for each in field.remarks)
        yield from (text for child in field.children for text in walk(child))

    checked = Checked(opened.file.draft(CAMPAIGN + more), View())
    form = Form(checked, hints := hints_for(checked), Everything())
    paths = [("campaign", key) for key in ("tries", "carry", "between")]
    paths += [("position",), (*MISSIONS, 1, "any_of"), (*MISSIONS, 1, "at_least")]
    said = [text for path in paths for text in walk(form.field(path))]
    problems = [*checked.errors, *checked.warnings]
    assert problems
    said += [hints.say(each.message) for each in problems]
    said += [hints.title(hints.path_of(each.key)) for each in problems]
    assert jargon_in(text.replace("ice_cores", "") for text in said) == []


@on_a_loop
async def test_it_follows_a_mission_that_is_broken_and_mended_and_does_not_claim_to_undo_it(opened):
    second = Path("parts/second.toml")
    second.write_text("sols = ")
    await until(opened, lambda: opened.now.errors)
    second.write_text(mission("Second", 1))
    await until(opened, lambda: opened.now.scenario)
    second.write_text(mission("Second", 0.25))
    await until(opened, lambda: opened.history.current.label == "Second changed")
    assert opened.now.scenario.spec.missions[1].events[0].chance == 0.25
    with pytest.raises(InputError, match="another file"):
        await opened.go_to(History.previous)


def test_a_mission_is_opened_from_the_line_and_the_campaign_follows_its_edit(server, workbench):
    write_campaign(server.folder)
    tab = workbench(name="blasts.toml")
    tab.shows(run := simulate(tab.file, seed=1))
    second = tab.main.get_by_role("listitem").last
    for rate in (run.findings.missions[1].win_rate, run.findings.missions[1].alone):
        expect(second).to_contain_text(rate.value_as_percent() + rate.interval_as_percent())
    tab.go("Watch")
    expect(tab.main).to_contain_text('The campaign is lost in "Second".')
    expect(tab.main.locator("summary")).to_have_text(
        [
            "Mission 1: FirstWon on sol 1.",
            "Mission 2: SecondLost on sol 1. Death by an event or malfunction.",
        ]
    )
    tab.go("Missions")
    tab.press("Open Second")
    tab.field("Name").fill("Last")
    tab.press("Back to the campaign")  # at once, before the typing is saved
    tab.press("Play Last earlier")
    text = tab.saves(lambda text: text != CAMPAIGN)
    files = [each["file"] for each in tomllib.loads(text)["campaign"]["missions"]]
    assert files == ["parts/second.toml", "parts/first.toml"]
    tab.go("Group")
    tab.press("Enter a group")
    tab.field("What the crew carries, Wounds, Astronaut 1").fill("3")
    tab.press("Back to the campaign")
    expect(tab.page.get_by_role("button", name="Open Last")).to_be_visible()
    group = load_scenario(server.folder / "blasts-group.toml").spec.position
    assert (group.mission, group.carried.wounds[0]) == ("First", 3)
    assert tab.file.read_text() == text
