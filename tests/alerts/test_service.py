"""The service on a real Redis, through the faults that it must outlast."""

import asyncio
import itertools
import json
import signal
import subprocess

import pytest

from longball.errors import LongballError
from longball_services.alerts import service as alerts
from longball_services.alerts.outbox import Outbox
from longball_services.environment import service as environment
from longball_services.lineups import service as lineups
from longball_services.runtime.store import keys
from tests.alerts.webhook import Webhook
from tests.events.made import CUBS, SCRATCHED, lineup, scheduled, weather
from tests.stack.fixtures import eventually, serving
from tests.stack.processes import COMMAND, longball_up
from tests.stack.servers import running, wait_for


class Game:
    """Busch is taken out of the lineup and put back, each time for one alert."""

    def __init__(self, context):
        self.context, self._minutes = context, itertools.count(-180)

    async def publish(self, *events):
        before = await self.context.redis.get(keys.game(events[-1].game_id))
        await self.context.bus.publish(events)

        async def changed():
            return await self.context.redis.get(keys.game(events[-1].game_id)) != before

        await eventually(changed)

    async def scratch(self):
        await self.publish(lineup(next(self._minutes), SCRATCHED))

    async def restore(self):
        await self.publish(lineup(next(self._minutes)))


@pytest.fixture
async def game(context, webhook, monkeypatch):
    monkeypatch.setenv("LONGBALL_ALERT_URLS", f"{webhook.url}/s3cret")
    monkeypatch.setenv("LONGBALL_ALERT_WATCH", "Michael Busch")
    async with serving("lineups", lineups.run), serving("environment", environment.run):
        game = Game(context)
        await game.publish(scheduled())
        await game.restore()
        yield game


async def heard(webhook, count):
    """The news in each line, once there are that many."""
    await eventually(lambda: len(webhook.lines()) >= count)
    return [line.split(",")[0].removeprefix("Michael Busch ") for line in webhook.lines()]


async def test_a_restart_neither_repeats_nor_loses_one(game, webhook):
    async with serving("alerts", alerts.run):
        await game.scratch()
        await heard(webhook, 1)
    await game.restore()  # while it is stopped
    webhook.status = 503
    async with serving("alerts", alerts.run):
        await eventually(lambda: len(webhook.tries) > 1)
    webhook.status = 200  # it stopped with that one read, but not sent
    async with serving("alerts", alerts.run):
        await game.scratch()
        assert await heard(webhook, 3) == ["scratched", "is in the lineup", "scratched"]


async def test_a_stop_in_mid_send_waits_for_the_answer(game, webhook):
    webhook.may_answer.clear()
    async with serving("alerts", alerts.run):
        await game.scratch()
        await eventually(lambda: webhook.tries)
        asyncio.get_running_loop().call_later(0.2, webhook.may_answer.set)
    async with serving("alerts", alerts.run):
        await game.restore()
        assert await heard(webhook, 2) == ["scratched", "is in the lineup"]


async def test_what_the_stream_no_longer_holds_is_learned_from_the_boards(game, webhook):
    async with serving("alerts", alerts.run):
        pass
    await game.scratch()
    await game.publish(weather(-100, temperature_f=61))
    await game.context.redis.xtrim(keys.UPDATES, maxlen=1, approximate=False)
    async with serving("alerts", alerts.run):
        assert await heard(webhook, 1) == ["scratched"]


async def test_a_redis_that_lost_everything_repeats_nothing(game, webhook):
    async with serving("alerts", alerts.run):
        await game.scratch()
        await heard(webhook, 1)
        await game.context.redis.flushall()
        for event in (scheduled(), lineup(-180), lineup(-179, SCRATCHED)):
            await game.publish(event)
        await game.restore()
        assert await heard(webhook, 2) == ["scratched", "is in the lineup"]


async def test_a_dead_endpoint_holds_up_no_other_and_catches_up(game, webhook, monkeypatch):
    with Webhook() as silent, Webhook() as busy:
        silent.may_answer.clear()
        busy.status, busy.headers = 429, {"Retry-After": "1.5"}
        dead = f"{silent.url} json://{silent.host} {busy.url} http://127.0.0.1:9"
        monkeypatch.setenv("LONGBALL_ALERT_URLS", f"{dead} {webhook.url}")
        async with serving("alerts", alerts.run):
            await game.scratch()
            await heard(webhook, 1)
            await eventually(lambda: busy.tries)
            await game.restore()
            assert await heard(webhook, 2) == ["scratched", "is in the lineup"]
            assert not silent.messages
            silent.may_answer.set()
            busy.status = 200
            assert await heard(busy, 2) == ["scratched", "is in the lineup"]
            assert len(busy.messages) == 1
            assert busy.tries[1].at - busy.tries[0].at >= 1.5


async def test_a_burst_is_one_message_or_as_few_as_discord_allows(game, webhook, monkeypatch):
    monkeypatch.setenv("LONGBALL_ALERT_WATCH", "")
    monkeypatch.setenv("LONGBALL_ALERT_ON", "scratch")
    game_ids, others = [f"g{number}" for number in range(5)], tuple(range(1, 10))
    for game_id in game_ids:
        await game.publish(scheduled(game_id=game_id))
        await game.publish(lineup(-180, game_id=game_id))
    async with serving("alerts", alerts.run):
        pass
    for game_id in game_ids:
        await game.publish(lineup(-30, others, game_id=game_id))
    with Webhook() as discord:
        monkeypatch.setenv("LONGBALL_ALERT_URLS", f"{webhook.url} {discord.url}/api/webhooks/1/a")
        async with serving("alerts", alerts.run):
            await heard(webhook, 45)
            await eventually(lambda: len(discord.messages) == 2)
    (message,) = webhook.messages
    parts = [each.body["content"] for each in discord.messages]
    assert "\n".join(parts) == message.body["text"]
    assert max(map(len, parts)) <= 2000
    assert len({alert["id"] for alert in message.body["alerts"]}) == 45


async def test_a_name_never_becomes_a_mention(game, webhook, monkeypatch):
    monkeypatch.setenv("LONGBALL_ALERT_WATCH", str(CUBS[0]))
    names = ["@everyone <!channel>\n<@&12>", *[None] * 8]
    await game.publish(lineup(-180.0 + 0.5, batter_names=names))
    async with serving("alerts", alerts.run):
        await game.scratch()
        assert await heard(webhook, 1) == ["everyone channel 12 scratched"]
    assert not {*"@<"} & set(json.dumps(webhook.messages[0].body))


async def test_a_killed_service_loses_nothing_and_never_shows_an_address(
    game, webhook, tmp_path, monkeypatch
):
    monkeypatch.setenv("LONGBALL_LOG_LEVEL", "debug")
    log_path, webhook.status = tmp_path / "log", 500
    with (
        log_path.open("w") as log,
        running([*COMMAND, "serve", "alerts"], stdout=log, stderr=subprocess.STDOUT) as process,
    ):
        await eventually(lambda: game.context.redis.exists(keys.alive("alerts")))
        await game.scratch()
        await eventually(lambda: "it answered 500" in log_path.read_text())
        process.send_signal(signal.SIGKILL)
    webhook.status = 200
    async with serving("alerts", alerts.run):
        assert await heard(webhook, 1) == ["scratched"]
    written = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert {"log", "outbox.db"} <= {path.name for path in written}
    assert not [path for path in written if b"s3cret" in path.read_bytes()]


def test_two_services_cannot_share_an_outbox_and_a_damaged_one_is_named(tmp_path):
    first = Outbox(path := tmp_path / "outbox.db")
    with pytest.raises(LongballError, match="Another alerts service"):
        Outbox(path)
    first.close()
    path.write_bytes(b"not a database" * 100)
    with pytest.raises(LongballError, match="damaged, delete it"):
        Outbox(path)


def test_up_runs_it_and_every_line_of_a_demo_says_that_it_is_simulated(webhook, tmp_path):
    with longball_up("--demo", "--speed", 0, env={"LONGBALL_ALERT_URLS": webhook.url}):
        wait_for(lambda: any(" homered" in line for line in webhook.lines()), "a home run")
    assert all(line.startswith("[SIMULATED] ") for line in webhook.lines())
    assert all(message.body["simulated"] for message in webhook.messages)
    assert not (tmp_path / "home" / "alerts").exists()


def test_the_board_carries_on_when_alerts_cannot_start(webhook, tmp_path):
    (folder := tmp_path / "home" / "alerts").mkdir(parents=True)
    (folder / "outbox.db").write_bytes(b"not a database" * 100)
    with longball_up("--no-feed", env={"LONGBALL_ALERT_URLS": webhook.url}) as up:
        wait_for(lambda: up.get("/readyz").is_success, "the other services")
        assert "damaged, delete it" in up.log()


def test_up_refuses_a_mistaken_address_before_it_starts_anything(longball):
    done = longball(
        "up", "--no-feed", "--port", 0, env={"LONGBALL_ALERT_URLS": "s3cret"}, check=False
    )
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "Address 1 in LONGBALL_ALERT_URLS" in done.stderr
