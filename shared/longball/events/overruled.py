"""Saying how a later official lineup or roster differs from the operator's that outranks it."""

from collections.abc import Mapping, Sequence
from typing import Final, TypeVar

from longball.events.checks import Checks
from longball.events.models import LineupPosted, RosterPosted

_MOST_NAMED: Final = 9
_E = TypeVar("_E", LineupPosted, RosterPosted)

Players = Mapping[int, str | None]


def flag_lineup(
    best_first: Sequence[LineupPosted], roster: RosterPosted | None, checks: Checks
) -> None:
    own = best_first[0]
    official = _later_official(best_first)
    if official is None or official.status != own.status:
        return
    names = {player: name for player, name in _on(roster).items() if name}
    for lineup in (own, official):
        given = zip(lineup.batter_ids, lineup.batter_names or (), strict=False)
        names |= {batter: name for batter, name in given if name}
    ours, theirs = ({each: names.get(each) for each in card.batter_ids} for card in (own, official))
    moved = {one: ours[one] for one, other in zip(ours, theirs, strict=True) if one != other}
    if moved:
        how = _difference(ours, theirs) or f"bats {_named(moved)} in other slots"
        checks.flag(
            own, f"The operator's {own.side} lineup stands, but a later official one {how}."
        )


def flag_roster(best_first: Sequence[RosterPosted], checks: Checks) -> None:
    if official := _later_official(best_first):
        own = best_first[0]
        if how := _difference(_on(own), _on(official)):
            reason = f"The operator's {own.side} roster stands, but a later official one {how}."
            checks.flag(own, reason)


def _later_official(best_first: Sequence[_E]) -> _E | None:
    if best_first and best_first[0].source == "operator":
        for event in best_first[1:]:
            if event.source == "official" and event.observed_at > best_first[0].observed_at:
                return event
    return None


def _on(roster: RosterPosted | None) -> Players:
    return {player.player_id: player.name for player in roster.players} if roster else {}


def _difference(ours: Players, theirs: Players) -> str:
    changes = {
        "leaves out": {player: name for player, name in ours.items() if player not in theirs},
        "has": {player: name for player, name in theirs.items() if player not in ours},
    }
    return " and ".join(f"{verb} {_named(who)}" for verb, who in changes.items() if who)


def _named(players: Players) -> str:
    names = [name or f"player {player}" for player, name in players.items()]
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + f" and {more} more" * (more > 0)
