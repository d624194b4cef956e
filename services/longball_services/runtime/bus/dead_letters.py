"""Events that were refused, kept on the bus with the reason."""

import base64
from datetime import datetime
from typing import Final, Self

from pydantic import BaseModel, ValidationError

from longball_services.runtime.bus.base import DEAD_TOPIC, Bus, Outgoing

# A letter must itself fit in one Kafka record, even when every byte needs escaping.
_KEPT_BYTES: Final = 600 * 1024
_PLAIN_BYTES: Final = 100 * 1024


class DeadLetter(BaseModel):
    """A refused event, which is in `payload` or, if it is not short text, `payload_base64`."""

    topic: str | None
    service: str
    refused_at: datetime
    reason: str
    payload: str | None = None
    payload_base64: str | None = None

    @classmethod
    def holding(
        cls, payload: bytes, topic: str | None, service: str, refused_at: datetime, reason: str
    ) -> Self:
        letter = cls(topic=topic, service=service, refused_at=refused_at, reason=reason)
        text = payload.decode(errors="replace")
        if len(payload) <= _PLAIN_BYTES and text.encode() == payload:
            letter.payload = text
        else:
            letter.payload_base64 = base64.b64encode(payload[:_KEPT_BYTES]).decode()
        return letter

    def original(self) -> bytes:
        return base64.b64decode(self.payload_base64 or "") or (self.payload or "").encode()

    def outgoing(self) -> Outgoing:
        return Outgoing(DEAD_TOPIC, self.service, self.model_dump_json().encode())


async def read_dead_letters(bus: Bus) -> dict[str, DeadLetter]:
    """By position in the topic, oldest first."""
    letters = {}
    async for records in bus.read_all([DEAD_TOPIC]):
        for record in records:
            try:
                letters[record.position] = DeadLetter.model_validate_json(record.payload)
            except ValidationError:
                continue  # somebody else's record, sent to this topic by mistake
    return dict(sorted(letters.items(), key=lambda item: item[1].refused_at))
