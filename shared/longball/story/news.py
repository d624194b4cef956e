"""Which of a game's changes are still worth a line on its card."""

from collections.abc import Hashable, Iterable

from longball.documents.revisions import Difference
from longball.story.differences import NOT_SET, UNNAMED
from longball.story.lineups import OFF_THE_BOARD, is_in_lineup


def standing_news(in_order: Iterable[Difference]) -> list[Difference]:
    """Starters lost, and a pitcher, date or time replaced, unless that has since been undone."""
    news: dict[Hashable, Difference] = {}
    for each in in_order:
        subject, was, now = each["subject"], each["before"], each["after"]
        if each["batter_id"] is not None:
            hitter = (each["side"], each["batter_id"])
            if subject in ("scratch", "roster") and is_in_lineup(was):
                news[hitter] = each
            elif is_in_lineup(now) or was == OFF_THE_BOARD:
                news.pop(hitter, None)
        elif subject in ("starter", "date", "start"):
            earlier = news.pop((subject, each["side"]), None)
            undone = earlier is not None and earlier["before"] == now
            if not undone and was not in (UNNAMED, NOT_SET):
                news[subject, each["side"]] = each
    return list(news.values())
