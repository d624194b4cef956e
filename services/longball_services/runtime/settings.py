"""Every setting, read from `LONGBALL_*` variables."""

import re
from pathlib import Path
from typing import Literal

from pydantic import Field, FilePath, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from longball.errors import LongballError
from longball.home import cache_dir, history_dir, home_dir, ledger_dir, models_dir
from longball.xwoba.choice import XwobaModel
from longball_services.runtime.privacy import WRITER, stored_secret


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="LONGBALL_", env_ignore_empty=True, frozen=True)

    home: Path = Field(default_factory=home_dir)
    host: str = "127.0.0.1"
    allowed_hosts: str = ""
    cors_origins: str = ""
    xwoba_model: XwobaModel = "default"
    log_level: Literal["debug", "info", "warning", "error"] = "info"

    redis_url: SecretStr | None = None
    redis_password: SecretStr | None = None
    redis_ca_file: FilePath | None = None
    redis_port: int = Field(default=0, ge=0, le=65535)
    retention_days: float = Field(default=14, gt=0, le=365)

    kafka: str | None = None
    kafka_prefix: str = Field(default="longball", pattern=r"^[A-Za-z0-9_-]{1,64}$")
    kafka_partitions: int = Field(default=6, ge=1)
    kafka_session_timeout_s: float = Field(default=30, gt=0, le=86_400)
    kafka_api_version: str | None = Field(default=None, pattern=r"^\d+(\.\d+){1,2}$")
    kafka_tls: bool = False
    kafka_ca_file: FilePath | None = None
    kafka_sasl_mechanism: Literal["PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512"] = "PLAIN"
    kafka_username: str | None = None
    kafka_password: SecretStr = SecretStr("")

    live_check_s: float = Field(default=120, gt=0)
    mlb_url: str = "https://statsapi.mlb.com/api"
    savant_url: str = "https://baseballsavant.mlb.com"
    retrosheet_url: str = "https://www.retrosheet.org"
    register_url: str = "https://raw.githubusercontent.com/chadwickbureau/register/master"
    weather_url: str = "https://api.open-meteo.com"
    weather_api_key: SecretStr | None = None
    mysql_url: SecretStr | None = None
    feed_timeout_s: float = Field(default=15, gt=0)

    alert_urls: SecretStr | None = None
    alert_watch: str = ""
    alert_on: str = "scratch,chance,move,home_run"
    alert_chance_pct: float = Field(default=25, ge=1, le=100)
    alert_move_points: float = Field(default=3, ge=0.1, le=100)

    @field_validator("home")
    @classmethod
    def _absolute(cls, home: Path) -> Path:
        return home.expanduser().absolute()

    @field_validator("kafka")
    @classmethod
    def _hosts_and_ports(cls, kafka: str | None) -> str | None:
        for server in kafka.split(",") if kafka else ():
            found = re.fullmatch(r"([\w.-]+|\[[\w:.%]+\])(?::([0-9]{1,5}))?", server.strip())
            if not found or int(found[2] or 0) > 65535:
                raise ValueError("write it like host:9092,other:9092")
        return kafka

    @property
    def kafka_servers(self) -> list[str]:
        return [server.strip() for server in (self.kafka or "").split(",")]

    @property
    def retention_ms(self) -> int:
        return round(self.retention_days * 86_400_000)

    @property
    def history_dir(self) -> Path:
        return history_dir(self.home)

    @property
    def models_dir(self) -> Path:
        return models_dir(self.home)

    @property
    def ledger_dir(self) -> Path:
        return ledger_dir(self.home)

    @property
    def redis_dir(self) -> Path:
        return self.home / "redis"

    @property
    def cache_dir(self) -> Path:
        return cache_dir(self.home)


def load_settings() -> Settings:
    try:
        return _with_homes_secret(Settings())
    except ValidationError as error:
        problem = error.errors()[0]  # its message leaves out the value, which may be a secret
        raise LongballError(
            f"LONGBALL_{str(problem['loc'][0]).upper()}: {problem['msg']}"
        ) from None


def _with_homes_secret(settings: Settings) -> Settings:
    """Where the user is Longball's own and no password is given, the home holds it."""
    redis_url = settings.redis_url.get_secret_value() if settings.redis_url else ""
    lacking = {
        "redis_password": f"://{WRITER}@" in redis_url and not settings.redis_password,
        "kafka_password": settings.kafka_username == WRITER and not settings.kafka_password,
    }
    if not any(lacking.values()) or not (secret := stored_secret(settings.home)):
        return settings
    return settings.model_copy(
        update={name: SecretStr(secret) for name in lacking if lacking[name]}
    )


def address_list(given: str) -> list[str]:
    """Addresses apart by spaces or commas. A comma may also stand inside one."""
    return [url.strip(",") for url in re.split(r"\s+|,(?=[\w+-]+://)", given) if url.strip(",")]
