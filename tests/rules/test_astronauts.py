"""X5 to X8, A5, E2, and whom an entry strikes, worked by hand."""

import pytest

import martians_sim
from martians_sim import Crew, Job, load_scenario
from tests.rules.orders import answers, dice, illegal, plans
from tests.rules.shorthand import NO_FIGHTS, card, goal, on_sol

FEVER = {"fever": {"max": 3, "each": True}}
ROLES = [{"name": "Engineer", "wounds_to_die": 11, "wound_marks": [5]}, {"name": "Medic"}]
REROLL = {"name": "Again", "role": "Engineer", "cost": {"tokens": 2}, "reroll": "build"}
PAWN = {"name": "Hand", "role": "Engineer", "cost": {"tokens": 3}, "pawn": "build"}
CALM = card("Calm", stress=-3) | {"role": "Medic", "cost": {"tokens": 2}}
WELD = card("Weld", seeds=1) | {"type": "build", "per_sol": 4}


def skilled(*by_sol, die=None):
    """A crew with fixed plans, which uses each skill that it is offered."""

    class Skilled(plans(*by_sol)):
        def choose_skill(self, hub, skills):
            return next(iter(skills))

        def choose_reroll(self, hub, skill, job, dice):
            return die

    return Skilled


@pytest.mark.parametrize(
    ("seat", "wounds", "outcome"), [(1, 10, "won"), (1, 11, "dead"), (2, 10, "dead")]
)
def test_x5_a_role_has_its_own_fatal_wound(play, seat, wounds, outcome):
    events = [on_sol(1, wound=wounds) | {"seat": seat}]
    assert play(roles=ROLES, start={"morale": 3}, events=events).outcome == outcome


def test_x5_a_role_has_its_own_marks(play):
    events = [on_sol(1, wound_all=4), on_sol(2, wound_all=1)]
    game = play(2, astronauts=2, roles=ROLES, start={"morale": 3}, events=events)
    assert game.by_sol("morale") == [2, 1]


def test_x5_roles_are_seated_in_order_unless_the_start_says(play):
    assert play(astronauts=3, roles=ROLES).end.roles == ["Engineer", "Medic", None]
    assert play(astronauts=1, roles=ROLES, start={"roles": ["medic"]}).end.roles == ["Medic"]
    assert play(astronauts=1, roles=ROLES, start={"roles": []}).end.roles == [None]


def test_idle_lets_whoever_is_furthest_from_death_go_hungry(play):
    start = {"roles": ["Medic", "Engineer"], "plants": 1}
    assert play(astronauts=2, roles=ROLES, start=start).end.wounds == [0, 1]


def test_an_action_can_be_for_one_role(play):
    keys = {"roles": ROLES, "actions": [card("Dose", tokens=1) | {"seat": "Medic"}]}
    assert play(crew=plans([Job("Dose")]), **keys).end.tokens_by_seat == [0, 1, 0, 0]
    with illegal("cannot lead"):
        play(crew=plans([Job("Dose", leader=1)]), **keys)
    with illegal("Dose"):
        play(astronauts=1, crew=plans([Job("Dose")]), **keys)


def test_x6_a_skill_is_used_once_a_sol_and_paid_for_by_its_owner(play):
    game = play(3, roles=ROLES, skills=[CALM], start={"tokens": [9, 5]}, crew=skilled())
    assert game.by_sol("stress") == [1, 2, 6]
    assert game.end.tokens_by_seat == [9, 1, 0, 0]


def test_a_skills_conditions_and_effects_are_its_owners(play):
    skill = card("Rest", wound=-1) | {"role": "Medic", "at_least": {"wounds": 2}}
    game = play(3, roles=ROLES, skills=[skill], start={"wounds": [3, 3]}, crew=skilled())
    assert [wounds[:2] for wounds in game.by_sol("wounds")] == [[3, 2], [3, 1], [3, 1]]


def test_a_skills_effects_come_before_the_pawns_are_placed(play):
    skill = card("Coffee", extra_pawns=1) | {"role": "Medic", "lasts": 1}
    crew = skilled([Job("reflect", leader=2)] * 3)
    assert play(roles=ROLES, skills=[skill], crew=crew).end.tokens_by_seat == [0, 6, 0, 0]


def test_a_role_that_nobody_has_brings_no_skill(play):
    keys = {"roles": ROLES, "skills": [CALM], "start": {"tokens": [9]}}
    assert play(astronauts=1, crew=skilled(), **keys).end.stress == 1


def test_a_skill_that_is_used_cannot_be_named_again(play):
    other = card("Other", seeds=1) | {"role": "Medic"}
    with illegal("X6"):
        play(
            roles=ROLES,
            skills=[CALM, other],
            start={"tokens": [0, 9]},
            crew=answers(choose_skill="Calm"),
        )


def test_idle_uses_no_skill(play):
    assert play(roles=ROLES, skills=[CALM], start={"tokens": [0, 9]}).end.stress == 4


def test_x7_a_skills_pawn_joins_anybodys_job(play):
    end = play(
        roles=ROLES,
        skills=[PAWN],
        actions=[WELD],
        start={"tokens": [3]},
        rules=dice(False),
        crew=plans([Job("Weld", leader=3, pawns=1, skill="Hand")]),
    ).end
    assert (end.seeds, end.tokens_by_seat) == (1, [0, 0, 0, 0])


def test_x7_a_skills_pawn_alone_is_led_by_its_owner_and_not_refunded(play):
    jobs = [*[Job("reflect", leader=1)] * 2, Job("Weld", pawns=0, skill="Hand")]
    keys = {"roles": ROLES, "skills": [PAWN], "actions": [WELD], "start": {"tokens": [3]}}
    end = play(rules=dice(False, wound=True), crew=plans(jobs), **keys).end
    assert (end.wounds, end.tokens_by_seat) == ([1, 0, 0, 0], [4 + 2, 0, 0, 0])


@pytest.mark.parametrize(
    ("tokens", "jobs"),
    [
        (2, [Job("Weld", skill="Hand")]),
        (9, [Job("Weld", skill="Hand")] * 2),
        (9, [Job("explore", skill="Hand")]),
        (9, [Job("Weld", skill="Hand", pawns=0, leader=2)]),
    ],
)
def test_x7_a_skills_pawn_is_refused(play, tokens, jobs):
    with illegal("X7"):
        play(roles=ROLES, skills=[PAWN], actions=[WELD], start={"tokens": tokens}, crew=plans(jobs))


@pytest.mark.parametrize(("leaders", "tokens"), [([1], 7), ([1, 1], 7), ([2], 9)])
def test_x7_a_reroll_serves_its_owner_once(play, leaders, tokens):
    crew = skilled([Job("Weld", leader=leader) for leader in leaders], die="wound")
    keys = {"roles": ROLES, "skills": [REROLL], "actions": [WELD], "start": {"tokens": 9}}
    assert play(rules=dice(True, wound=True), crew=crew, **keys).end.tokens_by_seat[0] == tokens


def test_x7_a_reroll_is_decided_on_seeing_the_dice_and_before_they_act(play):
    seen = []

    class Watcher(plans([Job("Weld", leader=1)])):
        def choose_reroll(self, hub, skill, job, dice):
            seen.append((skill, job.action, dice, hub.wounds[0]))

    keys = {"roles": ROLES, "skills": [REROLL], "actions": [WELD], "start": {"tokens": 2}}
    end = play(rules=dice(False, wound=True), crew=Watcher, **keys).end
    assert seen == [("Again", "Weld", {"success": False, "wound": True, "adventure": False}, 0)]
    assert (end.wounds[0], end.tokens_by_seat[0]) == (1, 2 + 2)


def test_x7_a_reroll_is_a_fresh_roll_of_that_die_alone(batch):
    class Stubborn(plans([Job("Weld", leader=1)])):
        def choose_reroll(self, hub, skill, job, dice):
            return None if dice["success"] else "success"

    games = batch(
        400,
        roles=ROLES,
        skills=[REROLL],
        actions=[WELD],
        start={"tokens": 2},
        rules={"dice": {"build": [3, 3, 0]}},
        objectives=[goal(seeds=1)],
        crew=Stubborn,
    )
    assert games["won"].mean() == pytest.approx(0.75, abs=0.07)
    assert games["most_wounds"].mean() == pytest.approx(0.5, abs=0.08)


def test_x7_under_a7_only_the_success_die_can_be_rolled_again(play):
    keys = {
        "roles": ROLES,
        "skills": [REROLL | {"reroll": "heal"}],
        "start": {"tokens": 2, "wounds": [1], "broken": ["med_lab.hardware"]},
        "rules": dice(False),
    }
    heal = [Job("heal", leader=1)]
    assert play(crew=skilled(heal, die="success"), **keys).end.tokens_by_seat[0] == 0 + 2
    with illegal("not thrown"):
        play(crew=skilled(heal, die="wound"), **keys)


def test_a_crew_from_before_skills_leaves_them_to_its_base(write):
    class Old(Crew):
        based_on = "novice"

        def plan(self, hub):
            return super().plan(hub)

        def pay_for_wilting(self, hub):
            return super().pay_for_wilting(hub)

    class New(Old):
        def choose_skill(self, hub, skills):
            return super().choose_skill(hub, skills)

        def choose_reroll(self, hub, skill, job, dice):
            return super().choose_reroll(hub, skill, job, dice)

    scenario = load_scenario("standard-crew", overrides={"start.tokens": [9] * 4, "sols": 4})
    logs = [martians_sim.replay(scenario, 1, 1, crew=crew).log[1:] for crew in ("novice", Old, New)]
    assert logs[0] == logs[1] == logs[2]


def test_x8_a_mark_draws_a_condition_for_whoever_reached_it_and_heal_treats_it(play):
    game = play(
        2,
        counters=FEVER,
        rules={"on_wound_mark": {"draw": "conditions"}},
        decks={"conditions": [card(fever=2)]},
        edit={"actions": {"heal": {"effects": {"fever": -1}}}},
        start={"wounds": [0, 3, 3]},
        events=[on_sol(1, wound_all=1)],
        crew=plans([], [Job("heal", leader=3)]),
    )
    assert game.by_sol("fever") == [[0, 2, 2, 0], [0, 2, 1, 0]]
    assert game.end.morale == 0


@pytest.mark.parametrize(
    "cause",
    [
        {"start": {"wounds": [3], "stress": 14}},
        {"start": {"wounds": [3], "morale": -1}},
        {"astronauts": 1, "start": {"wounds": [3], "plants": 0}},
        {"start": {"wounds": [3]}, "crew": plans([Job("explore", leader=1)])},
        {"start": {"wounds": [3]}, "objectives": [goal(sol=1) | {"effects": {"wound": 1}}]},
    ],
    ids=["fight", "morale", "hunger", "die", "objective"],
)
def test_h5_a_marks_effects_follow_any_wound(play, cause):
    rules = dice(True, wound=True) | {"on_wound_mark": {"fever": 1}}
    assert play(counters=FEVER, rules=rules, **cause).end.fever[0] == 1


def test_h5_each_mark_has_its_effects_and_they_can_reach_the_next(play):
    rules = {"on_wound_mark": {"fever": 1, "wound": 1}, "wound_marks": [1, 2, 4]}
    end = play(counters=FEVER, rules=rules, events=[on_sol(1, wound=2)]).end
    assert (end.fever[0], end.wounds[0]) == (3, 5)


def test_h5_a_mark_can_do_nothing(play):
    assert play(rules={"on_wound_mark": {}}, events=[on_sol(1, wound=4)]).end.morale == 0


def test_a_personal_counter_is_the_first_players_unless_a_seat_is_named(play):
    game = play(2, counters=FEVER, start={"fever": 2}, events=[card(fever=2) | {"chance": 1}])
    assert game.by_sol("fever") == [[3, 0, 0, 0], [3, 2, 0, 0]]


def test_a_personal_cost_and_condition_are_the_leaders(play):
    keys = {"counters": FEVER, "start": {"fever": [0, 0, 2]}}
    for terms, left in (({"cost": {"fever": 1}}, 1), ({"at_least": {"fever": 1}}, 2)):
        actions = [card("Sweat", tokens=1) | terms]
        end = play(actions=actions, crew=plans([Job("Sweat")]), **keys).end
        assert (end.fever, end.tokens_by_seat) == ([0, 0, left, 0], [0, 0, 1, 0])
        with illegal("A1"):
            play(actions=actions, crew=plans([Job("Sweat", leader=1)]), **keys)


def test_the_table_of_games_has_the_highest_of_a_personal_counter(batch):
    assert batch(1, astronauts=3, counters=FEVER, start={"fever": [1, 2, 0, 3]})["fever"][0] == 2


def struck(play, kind, entry, **keys):
    where = {"events": [entry | {"sol": 1}]} if kind == "event" else {"decks": {"event": [entry]}}
    return play(counters=FEVER, roles=ROLES, **where, **keys).end.fever


@pytest.mark.parametrize("kind", ["event", "card"])
@pytest.mark.parametrize(
    ("seat", "fever"),
    [
        (3, [0, 0, 1, 0]),
        ("Medic", [0, 1, 0, 0]),
        ("each", [1, 1, 1, 1]),
        ("most_wounded", [0, 0, 1, 0]),
        ("least_wounded", [0, 1, 0, 0]),
    ],
)
def test_whom_an_entry_strikes(play, kind, seat, fever):
    entry = card(fever=1) | {"seat": seat}
    assert struck(play, kind, entry, start={"wounds": [2, 1, 3, 1]}) == fever


@pytest.mark.parametrize("kind", ["event", "card"])
@pytest.mark.parametrize(
    ("seat", "fever"), [(4, [1]), ("Medic", [0]), ("each", [1]), ("random", [1])]
)
def test_whom_it_strikes_in_a_crew_of_one(play, kind, seat, fever):
    assert struck(play, kind, card(fever=1) | {"seat": seat}, astronauts=1) == fever


@pytest.mark.parametrize("kind", ["event", "card"])
@pytest.mark.parametrize(("seat", "fever"), [("each", [0, 1, 0, 1]), ("most_wounded", [0] * 4)])
def test_the_astronaut_is_picked_first_and_the_conditions_are_theirs(play, kind, seat, fever):
    entry = card(fever=1) | {"seat": seat, "at_least": {"wounds": 1}, "at_most": {"wounds": 2}}
    assert struck(play, kind, entry, start={"wounds": [0, 1, 3, 2]}) == fever


@pytest.mark.parametrize("kind", ["event", "card"])
def test_each_is_resolved_for_one_before_the_next_is_judged(play, kind):
    entry = card(fever=1, seeds=-1) | {"seat": "each", "at_least": {"seeds": 1}}
    assert struck(play, kind, entry, start={"seeds": 2}) == [1, 1, 0, 0]


def test_each_counts_towards_times(play):
    assert struck(play, "event", card(fever=1) | {"seat": "each", "times": 3}) == [1, 1, 1, 0]


def test_each_has_a_choice_of_their_own(play):
    choices = [{"cost": {"tokens": 1}}, {"effects": {"fever": 1}}]
    entry = card() | {"seat": "each", "choices": choices}
    assert struck(play, "card", entry, start={"tokens": [1, 0, 1]}) == [0, 1, 0, 1]


def test_an_adventure_with_a_seat_passes_over_whoever_drew_it(play):
    end = play(
        counters=FEVER,
        rules=dice(True, adventure=True),
        decks={"adventure": [card(fever=1) | {"seat": 4}]},
        crew=plans([Job("explore", leader=2)]),
    ).end
    assert end.fever == [0, 0, 0, 1]


def test_a_tiles_front_with_a_seat_passes_over_whoever_turned_it(play):
    end = play(
        counters=FEVER,
        start={"oxygen_tiles": ["lab"]},
        decks={"oxygen_tiles": [card(fever=1) | {"seat": "each"}]},
        crew=plans([Job("restart", "oxygen", target="lab", leader=2)]),
    ).end
    assert (end.fever, end.oxygen_tiles) == ([1, 1, 1, 1], [])


def test_each_rolls_its_chance_for_every_astronaut(batch):
    events = [card(spare_parts=1) | {"seat": "each", "chance": 0.5}]
    shares = batch(4000, events=events)["spare_parts"].value_counts(normalize=True).sort_index()
    assert [*shares] == pytest.approx([n / 16 for n in (1, 4, 6, 4, 1)], abs=0.025)


@pytest.mark.parametrize("seat", [1, 2, 3])
def test_random_strikes_each_as_often(batch, seat):
    events = [on_sol(1, tokens=1) | {"seat": "random"}]
    games = batch(3000, astronauts=3, events=events, objectives=[goal(tokens=1) | {"seat": seat}])
    assert games["won"].mean() == pytest.approx(1 / 3, abs=0.03)


def test_later_strikes_the_same_astronaut(play):
    rattle = on_sol(1) | {"seat": "most_wounded", "later": {"fever": 1}, "delay": 2}
    events = [rattle, on_sol(2, wound=3) | {"seat": 1}]
    end = play(3, counters=FEVER, start={"wounds": [0, 1]}, events=events).end
    assert end.fever == [0, 1, 0, 0]


def test_each_has_a_response_of_their_own(play):
    cough = on_sol(1) | {"name": "Cough", "seat": "each", "later": {"fever": 1}, "delay": 1}
    crew = plans([Job("respond", "Cough")] * 3)
    end = play(2, counters=FEVER, events=[cough | {"response": {"pawns": 1}}], crew=crew).end
    assert end.fever == [0, 0, 0, 1]


@pytest.mark.parametrize("chance", [0, 0.25, 1])
def test_e2_an_unanswered_consequence_comes_by_its_chance(batch, chance):
    events = [on_sol(1) | {"later": {"spare_parts": 1}, "delay": 1, "later_chance": chance}]
    share = batch(3000, 3, events=events)["spare_parts"].mean()
    assert share == pytest.approx(chance, abs=0.03 * (0 < chance < 1))


def test_e2_the_chance_is_rolled_for_each_follow_up(batch):
    later = {"later": {"spare_parts": 1}, "delay": 1, "later_chance": 0.5, "seat": "each"}
    games = batch(3000, 2, events=[on_sol(1) | later])
    assert (games["spare_parts"] == 2).mean() == pytest.approx(6 / 16, abs=0.03)


@pytest.mark.parametrize(
    ("seat", "fever", "holds"),
    [
        ("each", [1, 1, 1], True),
        ("each", [1, 0, 1], False),
        ("any", [0, 0, 1], True),
        ("any", [0, 0, 0, 1], False),
        ("Medic", [0, 1, 0], True),
        ("Medic", [1, 0, 1], False),
        ("Pilot", [1, 1, 1], False),
        (4, [0, 0, 1], True),
    ],
)
def test_for_whom_an_objective_or_a_loss_must_hold(play, seat, fever, holds):
    keys = {
        "astronauts": 3,
        "counters": FEVER,
        "roles": [*ROLES, {"name": "Pilot"}],
        "start": {"fever": fever, "roles": ["Engineer", "Medic"]},
    }
    entries = [goal(fever=1) | {"seat": seat}]
    assert play(objectives=entries, **keys).outcome == ("won" if holds else "timeout")
    assert play(losses=entries, **keys).outcome == ("failed" if holds else "won")


@pytest.mark.parametrize(("seat", "tokens"), [("any", [0, 0, 1, 0]), (4, [0, 0, 0, 1])])
def test_an_objectives_effects_go_to_the_first_for_whom_it_holds(play, seat, tokens):
    objectives = [goal(wounds=1) | {"seat": seat, "effects": {"tokens": 1}}]
    assert play(start={"wounds": [0, 0, 1, 1]}, objectives=objectives).end.tokens_by_seat == tokens


def test_an_objective_for_each_gives_its_effects_once_to_the_first_player(play):
    objectives = [goal(sol=2) | {"seat": "each", "effects": {"tokens": 1}}]
    assert play(2, rules=NO_FIGHTS, objectives=objectives).end.tokens_by_seat == [0, 1, 0, 0]


MACHINES = {"machines": [2, 0, 0, 0], "machine_types": [["build"], ["explore", "gather"]]}


@pytest.mark.parametrize(
    "jobs",
    [
        [Job("Weld", pawns=3), Job("explore", pawns=1)],
        [Job("explore", pawns=3), Job("Weld", pawns=1)],
        [Job("research", pawns=2), Job("explore", pawns=1), Job("Weld", pawns=1)],
        [Job("explore", pawns=1), Job("Weld", pawns=1), Job("research", pawns=2)],
        [Job("reflect"), Job("Weld", pawns=3)],
        [Job("reflect")] * 4,
    ],
)
def test_a5_a_machine_serves_its_colour_or_none(play, jobs):
    keys = {"astronauts": 1, "actions": [WELD], "start": {"samples": 2}}
    assert play(rules=MACHINES, crew=plans(jobs), **keys).outcome == "won"


@pytest.mark.parametrize(
    "jobs",
    [
        [Job("Weld", pawns=4)],
        [Job("research", pawns=3)],
        [Job("research", pawns=2), Job("Weld", pawns=2)],
    ],
)
def test_a5_a_machine_serves_no_other_colour(play, jobs):
    keys = {"astronauts": 1, "actions": [WELD], "start": {"samples": 2}, "crew": plans(jobs)}
    assert play(rules={"machines": MACHINES["machines"]}, **keys).outcome == "won"
    with illegal("A5"):
        play(rules=MACHINES, **keys)


@pytest.mark.parametrize("crew", ["random", "novice"])
def test_a5_the_built_in_crews_keep_to_the_colours(batch, crew):
    rules = {"machine_types": [["build"], ["heal"], ["explore"]]}
    assert len(batch(100, 5, extends="standard-crew", astronauts=1, rules=rules, crew=crew)) == 100
