"""Whatever a library says, the log stays readable and holds no secret."""

import json
import logging
import re
import sys
import threading
from urllib.parse import quote, urlencode

import pytest
import structlog
from pydantic import SecretStr

from longball.errors import LongballError
from longball_services.runtime.process.logs import configure_logs
from longball_services.runtime.settings import Settings, load_settings
from tests.deploy.leaks import PASSWORD, assert_no_secret

SECRET_SETTINGS = [
    ("redis_password", PASSWORD),
    ("kafka_password", PASSWORD),
    ("weather_api_key", PASSWORD),
    ("redis_url", f"redis://:{quote(PASSWORD, safe='')}@127.0.0.1"),
    ("redis_url", f"redis://127.0.0.1?password={quote(PASSWORD, safe='')}"),
    ("mysql_url", f"mysql://me:{PASSWORD}@127.0.0.1/badly-escaped"),
    ("alert_urls", f"https://me:{quote(PASSWORD, safe='')}@127.0.0.1/hook"),
]


@pytest.fixture
def _logging_put_back(monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])
    monkeypatch.setattr(logging.root, "level", logging.root.level)
    for module in (sys, threading):
        monkeypatch.setattr(module, "excepthook", module.excepthook)
    yield
    logging.captureWarnings(False)
    structlog.reset_defaults()


def test_every_setting_that_sounds_secret_is_one_and_is_tested_here():
    fields = Settings.model_fields
    secret = {name for name, field in fields.items() if SecretStr.__name__ in str(field.annotation)}
    assert {name for name in fields if re.search("password|key|token|secret", name)} <= secret
    assert secret == {name for name, _ in SECRET_SETTINGS}


@pytest.mark.usefixtures("_logging_put_back")
@pytest.mark.parametrize(("name", "value"), SECRET_SETTINGS)
def test_a_quoted_secret_is_blanked_and_the_line_stays_json(name, value, capsys):
    settings = Settings(**{name: value})
    configure_logs("test", settings)
    error = OSError(f"refused {PASSWORD}")
    structlog.get_logger().warning("ours", given=value, error=repr(error), exc_info=error)
    library = logging.getLogger("library")
    library.warning("%r %r %s", PASSWORD, PASSWORD.encode(), urlencode({"key": PASSWORD}))
    library.error("%r", settings, exc_info=error)
    crashing = threading.Thread(target=int, args=[PASSWORD])
    crashing.start()
    crashing.join()

    lines = capsys.readouterr().err.splitlines()
    levels = [json.loads(line)["level"] for line in lines]
    assert levels == ["warning", "warning", "error", "critical"]
    assert_no_secret(*lines)


@pytest.mark.usefixtures("_logging_put_back")
def test_a_library_repeats_itself_once_a_minute(capsys):
    configure_logs("test", Settings())
    for second in range(120):
        line = {"msg": "broker %d is away", "args": (second % 2,), "created": second}
        logging.root.handle(logging.makeLogRecord({**line, "levelno": 40, "levelname": "ERROR"}))
    said = [json.loads(line)["event"] for line in capsys.readouterr().err.splitlines()]
    assert said == ["broker 0 is away", "broker 1 is away"] * 2


def test_a_bad_setting_is_named_without_any_value(monkeypatch):
    monkeypatch.setenv("LONGBALL_KAFKA_SASL_MECHANISM", PASSWORD)
    with pytest.raises(LongballError, match="LONGBALL_KAFKA_SASL_MECHANISM") as raised:
        load_settings()
    assert_no_secret(str(raised.value))
