"""`longball logins`, which gives Compose's Redis and Kafka the home's secret before they start."""

from pathlib import Path
from typing import Final

_PLAIN: Final = "org.apache.kafka.common.security.plain.PlainLoginModule required"


def logins(folder: Path) -> None:
    """Write the files in which Redis and Kafka look up who may write."""
    from longball_services.runtime.privacy import WRITER, ensure_secret
    from longball_services.runtime.settings import load_settings
    from longball_services.runtime.store.redis_server import OPEN_TO_READERS, access_rules

    settings = load_settings()
    secret = ensure_secret(settings.home)
    own_password = settings.redis_password and settings.redis_password.get_secret_value()
    login = f'{_PLAIN} username="{WRITER}" password="{secret}"'
    client = (
        "security.protocol=SASL_PLAINTEXT",
        "sasl.mechanism=PLAIN",
        f"sasl.jaas.config={login};",
    )
    # Kafka's container joins our group, and Redis's health check runs as root. Redis itself drops
    # its groups, so its own file holds only digests.
    for name, mode, lines in (
        ("redis.acl", 0o644, access_rules(secret, own_password or None)),
        (
            "redis-check.txt",
            0o600,
            [f"AUTH {WRITER} {secret}", "MULTI", "PING", OPEN_TO_READERS, "EXEC"],
        ),
        ("kafka-jaas.conf", 0o640, [f'KafkaServer {{ {login} user_{WRITER}="{secret}"; }};']),
        ("kafka-client.properties", 0o640, client),
    ):
        (path := folder / name).touch(mode=0o600)
        path.write_text("".join(f"{line}\n" for line in lines))
        path.chmod(mode)
