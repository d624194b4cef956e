"""What a board tells its operator about events that cannot be true, or that look wrong."""

from typing import Literal

from longball.documents.base import Document


class Notice(Document):
    """One doubtful event. The notice goes once the event is replaced or taken back."""

    effect: Literal["set_aside", "flagged"]
    """An event that is set aside is not used. One that is only flagged is."""
    reason: str
    """What is wrong with it, as a sentence."""
    event_type: str
    event_id: str
    """What `longball events take-back` calls it."""
