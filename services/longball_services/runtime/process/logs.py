"""Structured logs on standard error: JSON lines, or readable ones at a terminal."""

import json
import logging
import re
import sys
import threading
from typing import Any
from urllib.parse import quote_plus, unquote

import structlog
from pydantic import SecretStr

from longball_services.runtime.settings import Settings, address_list


class _NoRepeats(logging.Filter):
    """While a broker is away, its client says so 75 times a second, which buries all else."""

    def __init__(self) -> None:
        self._minute = 0.0
        self._said: set[tuple[str, str]] = set()

    def filter(self, record: logging.LogRecord) -> bool:
        if (minute := record.created // 60) != self._minute:
            self._minute, self._said = minute, set()
        line = record.name, record.getMessage()
        is_new = line not in self._said
        self._said.add(line)
        return is_new or record.exc_info is not None


def configure_logs(service: str, settings: Settings, libraries: bool = True) -> None:
    """A command turns `libraries` off, since it reports a failure in its own plain words."""

    def name_service(_: Any, __: str, entry: Any) -> Any:
        return {**entry, "service": service}

    def hide_secrets(_: Any, __: str, line: Any) -> str:
        return redact(line, settings)

    common: list[Any] = [
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
        structlog.processors.format_exc_info,
        name_service,
    ]
    renderer: Any = (
        structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback)
        if sys.stderr.isatty()
        else structlog.processors.JSONRenderer()
    )
    structlog.configure(
        processors=[*common, renderer, hide_secrets],
        wrapper_class=structlog.make_filtering_bound_logger(settings.log_level),
        logger_factory=structlog.WriteLoggerFactory(sys.stderr),
    )
    handler = logging.StreamHandler()
    handler.addFilter(_NoRepeats())
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=common,
            processors=[
                structlog.stdlib.ProcessorFormatter.remove_processors_meta,
                renderer,
                hide_secrets,
            ],
        )
    )
    # Below warnings, the libraries narrate every request and rebalance.
    level = logging.INFO if settings.log_level == "debug" else logging.WARNING
    handler.setLevel(level if libraries else logging.CRITICAL)
    logging.basicConfig(handlers=[handler], level=level, force=True)
    if libraries:
        # Python would print these itself, neither as JSON nor with secrets hidden.
        logging.captureWarnings(True)
        sys.excepthook = lambda _, error, __: _log_uncaught(error)
        threading.excepthook = lambda crash: _log_uncaught(crash.exc_value)


def _log_uncaught(error: BaseException | None) -> None:
    structlog.get_logger().critical("an error was not handled", exc_info=error)


def redact(text: str, settings: Settings) -> str:
    """Blank out every secret setting, should a library have quoted one."""
    for name, value in settings:
        if isinstance(value, SecretStr):
            for secret in _secrets_in(name, value.get_secret_value()):
                for spelling in _spellings(secret):
                    text = text.replace(spelling, "***")
    return text


def _secrets_in(setting: str, given: str) -> list[str]:
    if setting.endswith("_urls"):  # a webhook's whole address is its key
        urls = address_list(given)
        return [*urls, *(password for url in urls for password in _passwords_in(url))]
    return _passwords_in(given) if setting.endswith("_url") else [given]


def _passwords_in(url: str) -> list[str]:
    # Not urlsplit, which loses the password of a URL that is badly escaped.
    found = re.findall(r"://[^:]*:(.*)@", url) + re.findall(r"[?&]password=([^&]*)", url)
    return [*found, *map(unquote, found)]


def _spellings(secret: str) -> list[str]:
    """As it stands, in a URL or in a repr, and each of those in a JSON line. Longest first."""
    quoted = {secret, quote_plus(secret), repr(secret)[1:-1], repr(secret.encode())[2:-1]}
    in_json = {json.dumps(each)[1:-1] for each in quoted}
    return sorted((quoted | in_json) - {""}, key=len, reverse=True)
