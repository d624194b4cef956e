"""Short digests of what events say, for telling a change from a repeat."""

from hashlib import blake2b

from pydantic import BaseModel


def digest(*parts: BaseModel) -> str:
    """Leaves out when and how the facts were learned."""
    contents = (part.model_dump_json(exclude={"observed_at", "reconstructed"}) for part in parts)
    return blake2b("".join(contents).encode(), digest_size=8).hexdigest()
