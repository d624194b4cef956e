"""The one HTTP client for outside services: patient with their faults, and polite."""

import asyncio
import logging
import math
import random
import time
from collections.abc import Awaitable, Callable, Mapping
from email.utils import mktime_tz, parsedate_tz
from importlib.metadata import version
from typing import Final, Self, TypeVar

import httpx
from tenacity import AsyncRetrying, retry_if_exception, stop_after_attempt

from longball.errors import LongballError
from longball_services.feeds.replies import MAX_REPLY_BYTES, BadReplyError

T = TypeVar("T")

_LONGEST_BACKOFF_S: Final = 120
_LONGEST_PAUSE_S: Final = 3600

# At INFO, httpx logs each address with its query, which may hold an API key.
logging.getLogger("httpx").setLevel(logging.WARNING)


class FetchError(LongballError):
    """A request failed. The message names the host and the cause, never the query."""

    def __init__(self, message: str, *, status: int | None = None, lasting: bool = False) -> None:
        super().__init__(message)
        self.status = status
        self.lasting = lasting  # asking again at once would not help


def backoff_s(failures: int, first_s: float = 1) -> float:
    """Doubles with each failure in a row, with jitter so that clients do not return together."""
    return min(first_s * 2.0 ** min(failures - 1, 16), _LONGEST_BACKOFF_S) * random.uniform(1, 1.5)


class Client:
    """Use one for each service: a `Retry-After` holds back every request that it makes."""

    def __init__(
        self,
        *,
        attempts: int = 4,
        timeout_s: float = 20,
        max_bytes: int = MAX_REPLY_BYTES,
        max_age_s: float = math.inf,
        sleep: Callable[[float], Awaitable[None]] = asyncio.sleep,
    ) -> None:
        """`timeout_s` covers one whole attempt, so a reply that trickles cannot outlast it.

        A reply that has sat in a cache for longer than `max_age_s` counts as a failure.
        """
        self._attempts = attempts
        self._timeout_s = timeout_s
        self._max_bytes = max_bytes
        self._max_age_s = max_age_s
        self._sleep = sleep
        self._pause: asyncio.Future[None] | None = None
        self._http = httpx.AsyncClient(
            headers={"User-Agent": f"longball/{version('longball')}"},
            follow_redirects=True,
            timeout=None,
        )

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._pause:
            self._pause.cancel()
        await self._http.aclose()

    async def get(
        self, url: str, read: Callable[[bytes], T], params: Mapping[str, str | float] | None = None
    ) -> T:
        """Fetch and `read` a body, or raise FetchError. A BadReplyError from `read` is retried."""
        retrying = AsyncRetrying(
            retry=retry_if_exception(lambda e: isinstance(e, FetchError) and not e.lasting),
            stop=stop_after_attempt(self._attempts),
            wait=lambda state: backoff_s(state.attempt_number),
            sleep=self._sleep,
            reraise=True,
        )
        return await retrying(self._attempt, url, read, params)

    async def _attempt(
        self, url: str, read: Callable[[bytes], T], params: Mapping[str, str | float] | None
    ) -> T:
        if self._pause:
            await asyncio.shield(self._pause)
        host = "the service"
        try:
            request = self._http.build_request("GET", url, params=params)
            host = request.url.netloc.decode() or host
            async with asyncio.timeout(self._timeout_s):
                body = await self._body(request, host)
            return read(body)
        except TimeoutError:
            raise FetchError(f"{host} did not answer within {self._timeout_s:g} s") from None
        except (httpx.InvalidURL, httpx.UnsupportedProtocol):
            problem = "the service's address must be a URL that starts with http:// or https://"
            raise FetchError(problem, lasting=True) from None
        except httpx.ConnectError as error:
            raise FetchError(f"cannot reach {host}: {error}") from None
        except httpx.HTTPError as error:
            raise FetchError(f"{host} broke off its reply ({type(error).__name__})") from None
        except BadReplyError as error:
            raise FetchError(f"{host} sent a bad reply: {error}") from None

    async def _body(self, request: httpx.Request, host: str) -> bytes:
        response = await self._http.send(request, stream=True)
        try:
            status = response.status_code
            if status != httpx.codes.OK:
                self._obey(response.headers.get("Retry-After"))
                raise FetchError(
                    f"{host} answered {status} {httpx.codes.get_reason_phrase(status)}",
                    status=status,
                    lasting=status < 500 and status not in (408, 429),
                )
            age = response.headers.get("Age", "")
            if age.isdecimal() and float(age) > self._max_age_s:
                raise FetchError(f"{host} sent an old copy from its cache")
            body = bytearray()
            async for chunk in response.aiter_bytes():
                body += chunk
                if len(body) > self._max_bytes:
                    problem = f"{host} sent more than the limit of {self._max_bytes:,} bytes"
                    raise FetchError(problem, lasting=True)
            return bytes(body)
        finally:
            await response.aclose()

    def _obey(self, retry_after: str | None) -> None:
        if retry_after is None or (self._pause and not self._pause.done()):
            return
        if retry_after.isdecimal():
            pause_s = float(retry_after)
        elif until := parsedate_tz(retry_after):
            pause_s = mktime_tz(until) - time.time()
        else:
            return
        self._pause = asyncio.ensure_future(self._sleep(min(max(pause_s, 0), _LONGEST_PAUSE_S)))
