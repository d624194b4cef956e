"""Who plays for each side, with its starter, roster and lineup checked against the other's."""

from collections.abc import Mapping
from typing import Final, NamedTuple

from longball.events import overruled
from longball.events.checks import Checks
from longball.events.facts import Starter, TeamFacts
from longball.events.models import GameScheduled, LineupPosted, RosterPosted
from longball.events.timelines import Timelines, Window
from longball.vocabulary import SIDES, Side

_OTHER: Final[dict[Side, Side]] = {"away": "home", "home": "away"}
_MOST_OF_A_LINEUP: Final = 5


class Squad(NamedTuple):
    """All of a side but its lineup."""

    team_id: int
    starter: Starter
    roster: RosterPosted | None
    active: set[int]
    barred: Mapping[int, str]
    """Why each of these players cannot be in its lineup."""


Squads = Mapping[Side, Squad]


def read_squads(
    lines: Timelines,
    window: Window,
    game: GameScheduled,
    starters: tuple[Starter, Starter],
    checks: Checks,
) -> Squads:
    pitchers = {side: each.player_id for side, each in zip(SIDES, starters, strict=True)}
    rosters = {side: _roster(lines, window, side, pitchers, checks) for side in SIDES}
    active = {side: _player_ids(roster) for side, roster in rosters.items()}
    if pitchers["away"] and pitchers["away"] == pitchers["home"]:
        checks.flag(game, f"Player {pitchers['away']} is named to start for both sides.")
    squads = {}
    for side, entry, starter in zip(SIDES, (game.away, game.home), starters, strict=True):
        other = _OTHER[side]
        barred = dict.fromkeys(active[other] - active[side], f"on the {other} roster")
        if starter.player_id in barred:
            checks.flag(game, f"The {side} starter is on the {other} roster.")
        squads[side] = Squad(entry.team_id, starter, rosters[side], active[side], barred)
    return squads


def read_teams(
    lines: Timelines, window: Window, squads: Squads, checks: Checks
) -> tuple[dict[str, TeamFacts], list[LineupPosted]]:
    """Each side with its best lineup that has none of the other's players, and those lineups."""
    noticed = len(checks.notices)
    away = _lineup(lines, window, "away", squads, checks)
    home = _lineup(lines, window, "home", squads, checks)
    if away and home and (twice := set(away.batter_ids).intersection(home.batter_ids)):
        del checks.notices[noticed:]
        side = max(away, home, key=lambda each: (each.status != "confirmed", each.observed_at)).side
        barred = {**squads[side].barred, **dict.fromkeys(twice, f"in the {_OTHER[side]} lineup")}
        stricter = {**squads, side: squads[side]._replace(barred=barred)}
        return read_teams(lines, window, stricter, checks)
    teams = {
        "away": _team(lines, window, "away", squads["away"], away),
        "home": _team(lines, window, "home", squads["home"], home),
    }
    return teams, [lineup for lineup in (away, home) if lineup]


def _roster(
    lines: Timelines, window: Window, side: Side, pitchers: dict[Side, int | None], checks: Checks
) -> RosterPosted | None:
    other = _OTHER[side]

    def objection(roster: RosterPosted) -> str | None:
        """Either the starters or the rosters could be swapped, so a lineup has to say which."""
        players = _player_ids(roster)
        if pitchers[other] in players and pitchers[side] not in players:
            checks.asked_the_lineups = True
            lineups = lines.lineups[other].latest(window)
            if lineups and len(players.intersection(lineups[0].batter_ids)) >= _MOST_OF_A_LINEUP:
                return f"The {side} roster holds the {other} side's starter and lineup."
        return None

    rosters = checks.latest_possible(lines.rosters[side], window, objection)
    overruled.flag_roster(rosters, checks)
    return rosters[0] if rosters else None


def _lineup(
    lines: Timelines, window: Window, side: Side, squads: Squads, checks: Checks
) -> LineupPosted | None:
    _, _, roster, active, barred = squads[side]

    def objection(lineup: LineupPosted) -> str | None:
        if barred.keys().isdisjoint(lineup.batter_ids):
            return None
        first, *more = (batter for batter in lineup.batter_ids if batter in barred)
        others = squads[_OTHER[side]].roster
        names = {each.player_id: each.name for each in (others.players if others else ())}
        who = names.get(first) or f"player {first}"
        who += f" and {len(more)} more, who are" if more else ", who is"
        return f"The {side} lineup has {who} {barred[first]}."

    if not (lineups := checks.latest_possible(lines.lineups[side], window, objection)):
        return None
    if roster and len(active.intersection(lineups[0].batter_ids)) < _MOST_OF_A_LINEUP:
        checks.flag(lineups[0], f"Most of the {side} lineup is not on the {side} roster.")
    overruled.flag_lineup(lineups, roster, checks)
    return lineups[0]


def _team(
    lines: Timelines, window: Window, side: Side, squad: Squad, lineup: LineupPosted | None
) -> TeamFacts:
    listings, barred = lines.listings[side], squad.barred.keys()
    listed = {batter: card for batter, line in listings.items() if (card := line.latest(window))}
    if not barred.isdisjoint(listed):  # a lineup that is set aside lists nobody
        for batter in list(listed):
            cards = () if batter in barred else listings[batter].newest_first(window)
            if card := next((each for each in cards if barred.isdisjoint(each.batter_ids)), None):
                listed[batter] = card
            else:
                del listed[batter]
    names = {
        batter: name
        for batter, card in listed.items()
        if card.batter_names and (name := card.batter_names[card.batter_ids.index(batter)])
    }
    if lineup and lineup.batter_names:
        given = zip(lineup.batter_ids, lineup.batter_names, strict=True)
        names |= {batter: name for batter, name in given if name}
    return TeamFacts(
        team_id=squad.team_id,
        starter=squad.starter,
        lineup=lineup.batter_ids if lineup else None,
        lineup_confirmed=lineup is not None and lineup.status == "confirmed",
        ever_listed=frozenset(listed).union(lineup.batter_ids if lineup else ()),
        roster=squad.roster.players if squad.roster else None,
        listed_names=names,
    )


def _player_ids(roster: RosterPosted | None) -> set[int]:
    return {player.player_id for player in roster.players} if roster else set()
