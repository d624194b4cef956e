"""A producer's slips: taking them back, and setting aside what cannot be true."""

import json
from datetime import timedelta

import pytest

from longball.events.codec import InvalidEventError, decode, encode
from longball.events.log import FactLog
from longball.events.take_backs import event_id
from tests.events.made import (
    CARDINALS,
    CUBS,
    SCRATCHED,
    SEATTLE,
    START,
    TROPICANA,
    ball,
    completed,
    event,
    lineup,
    roof,
    roster,
    scheduled,
    status,
    taken_back,
    weather,
)

ROSTERS = [roster(-300, "away", [*CARDINALS, 543243]), roster(-300, "home", [*CUBS, 684007])]


def facts(*events):
    return FactLog([scheduled(), *events]).facts()


def notices(game):
    return [(each["effect"], each["reason"]) for each in game.notices]


def test_an_id_depends_only_on_what_the_event_says():
    """Take-backs are stored with these ids, so this one must be the same in every release."""
    sent = """{"roof": "open", "game_id": 900001, "observed_at": "2026-06-13T13:20:00-05:00",
        "type": "roof.changed", "source": "official", "note": "ignored"}"""
    assert event_id(decode(sent)) == event_id(roof(0, "open")) == "69378c7de959"


def test_a_producer_can_take_an_event_back_by_quoting_it():
    mistake = roof(-30, "closed", source="operator")
    undoing = event("event.taken_back", -20, event=json.loads(encode(mistake)))
    events = [scheduled(venue_id=SEATTLE), roof(-60, "open"), mistake]
    assert FactLog(events).facts().conditions.roof == "closed"
    assert FactLog([decode(encode(undoing)), *events]).facts().conditions.roof == "open"
    assert FactLog([*events, undoing, taken_back(undoing)]).facts().conditions.roof == "closed"


@pytest.mark.parametrize(
    ("named", "reason"),
    [
        ({}, "either event_id or event"),
        ({"event_id": "17"}, "event_id: String should match"),
        ({"event": json.loads(encode(roof(0, "open", game_id="2")))}, "another game"),
    ],
)
def test_a_take_back_must_name_one_event_of_its_game(named, reason):
    heading = {"type": "event.taken_back", "game_id": "1", "observed_at": START.isoformat()}
    with pytest.raises(InvalidEventError, match=reason):
        decode(json.dumps(heading | named))


def test_taking_back_a_postponement_restores_what_it_voided():
    mistake = status(-50, "postponed")
    game = facts(lineup(-100), mistake, taken_back(mistake))
    assert (game.status, game.home.lineup) == ("scheduled", CUBS)


def test_an_operator_s_schedule_can_be_withdrawn_and_a_game_with_none_left_is_cancelled():
    mistake = scheduled(-300, 571945, source="operator")
    assert facts(mistake, taken_back(mistake)) == facts()
    game = facts(taken_back(scheduled()))
    assert game.status == "cancelled"
    assert "its schedule was taken back" in game.notices[0]["reason"]


def test_scheduled_undoes_a_start_that_nothing_bears_out():
    events = [lineup(-200), status(-120, "started")]
    assert notices(facts(*events))[0][0] == "flagged"
    events += [status(-110, "scheduled"), lineup(-50, SCRATCHED)]
    thawed = facts(*events)
    assert (thawed.status, thawed.first_pitch_at, thawed.notices) == ("scheduled", None, ())
    assert thawed.home.lineup == SCRATCHED
    played = facts(*events, status(0, "started"), ball(5), completed(170))
    assert (played.first_pitch_at, played.home.lineup) == (START, SCRATCHED)


@pytest.mark.parametrize("play", [ball(5), ball(30), completed(170), status(15, "suspended")])
def test_scheduled_cannot_undo_a_start_that_play_bears_out(play):
    game = facts(lineup(-200), status(0, "started"), status(20, "scheduled"), play)
    assert game.first_pitch_at == START
    assert game.status != "scheduled"


def test_an_operator_s_scratch_outlasts_the_next_official_lineup_and_roster():
    game = facts(
        lineup(-60, SCRATCHED, source="operator"),
        roster(-60, "home", SCRATCHED, source="operator"),
        lineup(-30),
        roster(-30, "home", CUBS),
        lineup(-20, CUBS[::-1], "projected", source="operator"),
    )
    assert game.home.lineup == SCRATCHED == tuple(each.player_id for each in game.home.roster)


def test_a_roof_that_the_park_cannot_have_is_set_aside():
    game = facts(mistake := roof(-60, "closed", source="operator"))
    assert game.conditions.roof == "open"
    assert game.notices == (
        {
            "effect": "set_aside",
            "reason": "Wrigley Field has no roof to close.",
            "event_type": "roof.changed",
            "event_id": event_id(mistake),
        },
    )
    assert facts(mistake, roof(-50, "open", source="operator")).notices == ()
    assert facts(scheduled(-300, venue_id=TROPICANA), roof(-60, "open")).conditions.roof == "closed"
    assert facts(scheduled(-300, venue_id=99999), mistake).conditions.roof == "closed"


def test_swapped_lineups_are_set_aside_and_the_earlier_ones_stand():
    game = facts(*ROSTERS, lineup(-100), lineup(-50, CARDINALS), lineup(-50, CUBS, side="away"))
    assert (game.away.lineup, game.home.lineup) == (None, CUBS)
    assert (game.away.ever_listed, game.home.ever_listed) == (set(), set(CUBS))
    assert notices(game)[0] == (
        "set_aside",
        f"The away lineup has player {CUBS[0]} and 8 more, who are on the home roster.",
    )


def test_swapped_rosters_do_not_cost_the_true_lineups_their_place():
    swapped = [roster(-200, "home", [*CARDINALS, 543243]), roster(-200, "away", [*CUBS, 684007])]
    game = facts(*swapped, lineup(-100), lineup(-100, CARDINALS, side="away"))
    assert (game.away.lineup, game.home.lineup, game.home.roster) == (CARDINALS, CUBS, None)
    assert [each["event_type"] for each in game.notices] == ["roster.posted"] * 2


def test_a_hitter_starts_for_one_side_only():
    game = facts(lineup(-100), lineup(-50, (CUBS[3], *CARDINALS[1:]), side="away"))
    assert (game.away.lineup, game.home.lineup) == (None, CUBS)
    assert notices(game) == [
        ("set_aside", f"The away lineup has player {CUBS[3]}, who is in the home lineup.")
    ]


@pytest.mark.parametrize(
    ("doubtful", "reason"),
    [
        (lineup(-50, tuple(range(1, 10))), "not on the home roster"),
        (scheduled(-200, 684007), "to start for both sides"),
        (scheduled(-200, CUBS[0]), "The away starter is on the home roster"),
        (scheduled(-200, starts_at=START + timedelta(days=365)), "but starts on 2027-06-13"),
        (weather(-50, temperature_f=24), "at 24 °F"),
        (completed(170, official_date="2026-06-12"), "scheduled for 2026-06-13"),
    ],
)
def test_what_only_looks_wrong_is_flagged(doubtful, reason):
    assert facts(*ROSTERS, lineup(-100), weather(-90, temperature_f=70)).notices == ()
    notice = facts(*ROSTERS, doubtful).notices[0]
    assert (notice["effect"], notice["event_id"]) == ("flagged", event_id(doubtful))
    assert reason in notice["reason"]


@pytest.mark.parametrize(
    "slip",
    [
        {"official_date": "2062-06-13"},
        {"official_date": "2025-06-13"},
        {"official_date": "2026-09-13"},
        {"home": {"team_id": 147, "pitcher_id": 1, "batter_ids": CUBS}},
    ],
)
def test_another_game_s_result_is_set_aside(slip):
    fact_log = FactLog([scheduled(), status(0, "started"), completed(170, **slip)])
    assert (fact_log.facts().status, fact_log.balls()) == ("started", [])
    assert notices(fact_log.facts())[0][0] == "set_aside"


def test_a_result_alone_makes_the_game_final_and_gives_its_balls():
    fact_log = FactLog([scheduled(), completed(170, homered=CUBS[:2])])
    assert (fact_log.facts().status, fact_log.saw_balls) == ("final", True)
    assert [each.batter_id for each in fact_log.balls()] == list(CUBS[:2])
    for live in (ball(5, 1, outcome="double"), ball(6, 3, batter_id=CUBS[2])):
        fact_log.add(live)
    first, _ = fact_log.balls()
    assert (first.outcome, first.launch_speed_mph) == ("home_run", 101)


def test_a_game_with_a_result_cannot_be_postponed():
    game = facts(lineup(-100), status(0, "started"), completed(170), status(200, "postponed"))
    assert (game.status, game.first_pitch_at, game.home.lineup) == ("final", START, CUBS)
    assert notices(game) == [("set_aside", "A game that has a result cannot be postponed.")]


def test_a_later_official_lineup_that_differs_from_the_operators_is_named():
    own = lineup(-100, source="operator", batter_names=["Michael Busch", *[None] * 8])
    scratch = [1, *CUBS[1:]]
    game = facts(own, lineup(-50, scratch))
    stands = "The operator's home lineup stands, but a later official one"
    assert game.home.lineup == own.batter_ids
    assert notices(game) == [("flagged", f"{stands} leaves out Michael Busch and has player 1.")]
    assert game.notices[0]["event_id"] == event_id(own)
    swapped = facts(own, lineup(-50, [CUBS[1], CUBS[0], *CUBS[2:]]))
    assert notices(swapped) == [
        ("flagged", f"{stands} bats Michael Busch, player {CUBS[1]} in other slots.")
    ]
    for no_news in (lineup(-150, scratch), lineup(-50), lineup(-50, scratch, "projected")):
        assert not facts(own, no_news).notices


def test_a_later_official_roster_that_differs_from_the_operators_is_named():
    own = roster(-100, "home", CUBS, source="operator")
    game = facts(own, roster(-50, "home", CUBS[1:]))
    stands = "The operator's home roster stands, but a later official one"
    assert game.home.roster == own.players
    assert notices(game) == [("flagged", f"{stands} leaves out player {CUBS[0]}.")]
    assert not facts(own, roster(-50, "home", CUBS[::-1])).notices
