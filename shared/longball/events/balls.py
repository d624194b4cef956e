"""A game's balls in play, from those sent as they happened and from its result."""

from collections.abc import Mapping
from typing import Final

from longball.events.models import BallsBatted, BattedBall, GameCompleted, PlateAppearance
from longball.events.timelines import Timeline
from longball.vocabulary import IN_PLAY

_FIELDS: Final = set(BattedBall.model_fields)


class Balls:
    """Each at-bat's latest ball. Only the at-bats that have changed are looked at again."""

    def __init__(self, at_bats: Mapping[int, Timeline[BallsBatted]]) -> None:
        self.changed: set[int] = set()
        self._at_bats = at_bats
        self._result: GameCompleted | None = None
        self._turns: dict[int, PlateAppearance] = {}
        self._in_play: dict[int, BattedBall] = {}

    def in_order(self, result: GameCompleted | None) -> list[BattedBall]:
        if result is not self._result:
            turns = result.plate_appearances if result else ()
            self.changed.update(self._turns, (turn.at_bat_number for turn in turns))
            self._result, self._turns = result, {turn.at_bat_number: turn for turn in turns}
        while self.changed:
            ball = self._ball(number := self.changed.pop())
            if ball and (ball.outcome is None or ball.outcome in IN_PLAY):
                self._in_play[number] = ball
            else:
                self._in_play.pop(number, None)
        return [self._in_play[number] for number in sorted(self._in_play)]

    def _ball(self, number: int) -> BattedBall | None:
        ball = None
        if event := self._at_bats[number].latest():
            ball = next(each for each in reversed(event.balls) if each.at_bat_number == number)
        turn, result = self._turns.get(number), self._result
        if not (turn and result) or (event and event.observed_at > result.observed_at):
            return ball
        told = turn.model_dump(include=_FIELDS, exclude_none=True)
        if ball is None or ball.batter_id != turn.batter_id:
            return BattedBall(**told)
        # A result that leaves the measurements out does not erase them.
        merged = ball.model_copy(update=told)
        return ball if merged == ball else merged
