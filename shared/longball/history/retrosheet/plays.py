"""Retrosheet's notation for one play, such as `S9/L9LS.2XH(92);1-3`."""

import re
from collections.abc import Container
from functools import lru_cache
from typing import Final, NamedTuple

from longball.vocabulary import IN_PLAY, Outcome, Trajectory

MAX_LENGTH: Final = 200
_OUT: Final = "X"
Moves = dict[str, str]  # from B, 1, 2 or 3 to 1, 2, 3, H or _OUT

_BATTER_EVENTS: Final[tuple[tuple[re.Pattern[str], Outcome, str], ...]] = (
    (re.compile(r"K[\dE]*"), "strikeout", _OUT),
    (re.compile(r"S\d*"), "single", "1"),
    (re.compile(r"D(GR)?\d*"), "double", "2"),
    (re.compile(r"T\d*"), "triple", "3"),
    (re.compile(r"HR?\d*"), "home_run", "H"),
    (re.compile(r"W"), "walk", "1"),
    (re.compile(r"IW?"), "intentional_walk", "1"),
    (re.compile(r"HP"), "hit_by_pitch", "1"),
    (re.compile(r"C"), "interference", "1"),
    (re.compile(r"\d*E\d+"), "error", "1"),
    (re.compile(r"FC\d*"), "fielders_choice", "1"),
)
_PUTOUTS: Final = re.compile(r"\d+(\([B123]\)\d*)*")
_NOBODY_MOVES: Final = re.compile(r"WP|PB|BK|DI|OA|FLE\d|E\d")
_RUNNING_PLAY: Final = re.compile(r"(SB|POCS|CS|PO)([123H])(\(.*)?")
_ADVANCE: Final = re.compile(r"([B123])([-X])([123H])(\(.*)?")
_PARTS: Final = re.compile(r"((?:[^/.(]++|\([^)]*\))*)([^.]*)\.?(.*)")
_FLIGHT: Final = re.compile(r"/B?([GLFP])(?:[DT]P)?(?=[\d/+-]|$)")
_TRAJECTORIES: Final[dict[str, Trajectory]] = {
    "G": "ground_ball",
    "L": "line_drive",
    "F": "fly_ball",
    "P": "popup",
}
_BASE_BEFORE: Final = {"2": "1", "3": "2", "H": "3"}
_COMMENTARY: Final = str.maketrans("", "", "!#? ")


class Play(NamedTuple):
    """`outcome` is None unless a plate appearance ended. Bases are bits: 1, 2 and 4."""

    outcome: Outcome | None
    trajectory: Trajectory | None
    outs: int
    runs: int
    bases_left: int
    bases_reached: int


@lru_cache(maxsize=2**15)
def read_play(text: str) -> Play | None:
    """None if the text is not a play."""
    parts = (
        _PARTS.fullmatch(text.upper().translate(_COMMENTARY)) if len(text) < MAX_LENGTH else None
    )
    if parts is None or parts[2][:1] not in ("", "/"):
        return None
    event, modifiers, advances = parts.groups()
    if (effect := _effect(event, advances)) is None:
        return None
    outcome, *changes = effect
    if outcome not in IN_PLAY:
        return Play(outcome, None, *changes)
    if outcome in ("out", "error", "fielders_choice"):
        outcome = "sac_fly" if "/SF" in modifiers else "sac_bunt" if "/SH" in modifiers else outcome
    flights = _FLIGHT.findall(modifiers)
    return Play(outcome, _TRAJECTORIES[flights[-1]] if flights else None, *changes)


@lru_cache(maxsize=2**15)
def _effect(event: str, advances: str) -> tuple[Outcome | None, int, int, int, int] | None:
    try:
        outcome, implied = _event(event)
        moves = implied | dict(map(_advance, filter(None, advances.split(";"))))
    except ValueError:
        return None
    ends = list(moves.values())
    return outcome, ends.count(_OUT), ends.count("H"), _bits(moves), _bits(ends)


def _bits(bases: Container[str]) -> int:
    return ("1" in bases) + 2 * ("2" in bases) + 4 * ("3" in bases)


@lru_cache(maxsize=2**13)
def _event(text: str) -> tuple[Outcome | None, Moves]:
    """The outcome, and the moves that the notation leaves unsaid."""
    first, _, running = text.partition("+")
    for pattern, outcome, end in _BATTER_EVENTS:
        if pattern.fullmatch(first):
            return outcome, {"B": end} | (_running_plays(running) if running else {})
    if _PUTOUTS.fullmatch(first):
        # When the last putout is a runner's, the batter is safe unless he is named too.
        batter = {"B": "1" if first.endswith(")") else _OUT}
        return "out", batter | dict.fromkeys(re.findall(r"\((.)\)", first), _OUT)
    return None, _running_plays(text)


def _running_plays(text: str) -> Moves:
    moves = {}
    for part in re.split("[;+]", text):
        if _NOBODY_MOVES.fullmatch(part):
            continue
        play = _RUNNING_PLAY.fullmatch(part)
        if not play or play[2] not in ("123" if play[1] == "PO" else _BASE_BEFORE):
            raise ValueError(part)
        kind, base, fielding = play.groups("")
        runner = base if kind == "PO" else _BASE_BEFORE[base]
        moves[runner] = base if kind == "SB" or _error_saves_him(fielding) else _OUT
    return moves


@lru_cache(maxsize=2**13)
def _advance(text: str) -> tuple[str, str]:
    if not (advance := _ADVANCE.fullmatch(text)):
        raise ValueError(text)
    runner, mark, base, fielding = advance.groups("")
    return runner, base if mark == "-" or _error_saves_him(fielding) else _OUT


def _error_saves_him(fielding: str) -> bool:
    return bool(re.search(r"\(\d*E\d", fielding)) and not re.search(r"\(\d+[/)]", fielding)
