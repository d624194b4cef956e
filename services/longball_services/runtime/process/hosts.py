"""Which names an HTTP server of ours answers to.

Any site can point its own name at 127.0.0.1, and its pages may then read what answers there. The
browser still sends that name as the `Host`, which is how such a request is told apart.
"""

import re
import socket
from fnmatch import fnmatchcase
from ipaddress import ip_address
from typing import Final

from longball_services.runtime.settings import Settings

REFUSAL: Final = "Longball does not answer to this host name. Add it to LONGBALL_ALLOWED_HOSTS.\n"
_HOST_AND_PORT: Final = re.compile(r"(?:\[([^\]]+)\]|([\w.-]+?)\.?)(?::\d*)?")


def is_own_host(header: str | None, settings: Settings) -> bool:
    """No browser leaves the header out, and no other site's page has a bare address as its own."""
    if not header:
        return True
    if not (found := _HOST_AND_PORT.fullmatch(header.lower())):
        return False
    try:
        ip_address(found[1] or found[2])
    except ValueError:
        own = f"localhost *.localhost {socket.gethostname()} {settings.host}"
        allowed = f"{own} {settings.allowed_hosts}".lower().replace(",", " ").split()
        return any(fnmatchcase(found[2] or "", re.sub(r":\d+$", "", each)) for each in allowed)
    return True
