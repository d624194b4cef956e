"""One evening in the Compose stack, from MLB's feed to Prometheus. The tests share it, in order."""

import json
import re
import time
from contextlib import ExitStack, closing
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import httpx
import pytest
from kafka import KafkaProducer

from longball.day_board import baseball_day
from longball.events.codec import encode
from longball_services.cli.serve import Name
from longball_services.runtime.process.ports import free_port
from tests.deploy.compose import ROOT, Container, read_compose, stand_in_for_dns, start_redis
from tests.deploy.gateway import Gateway
from tests.deploy.leaks import assert_no_secret
from tests.events.made import weather
from tests.feeds.loopback import Loopback
from tests.feeds.made_game import MadeGame, hitter
from tests.stack.servers import kafka_broker, wait_for

SLUGGER = hitter(112, 3)
MINUTE = timedelta(minutes=1)
COPIES = dict.fromkeys(Name, 1) | {Name.LINEUPS: 2}


def now():
    return datetime.now(UTC).replace(microsecond=0)


def send_weather(stack, payload):
    prefix = stack.kafka.get("LONGBALL_KAFKA_PREFIX", "longball")
    options = {"bootstrap_servers": stack.kafka["LONGBALL_KAFKA"], "enable_idempotence": False}
    options |= {"security_protocol": "SASL_PLAINTEXT", "sasl_mechanism": "PLAIN"}
    options |= {"sasl_plain_username": "longball", "sasl_plain_password": stack.secret}
    with closing(KafkaProducer(**options)) as producer:
        producer.send(f"{prefix}.weather", payload).get(timeout=30)


@pytest.fixture(scope="module")
def stack(program, tmp_path_factory):
    project = tmp_path_factory.mktemp("compose")
    program("redis-cli"), program("wget")
    with ExitStack() as exits:
        mlb = exits.enter_context(Loopback())
        today = baseball_day(now())
        game = mlb.add(MadeGame(1, today, now() + MINUTE, now() - 9 * MINUTE))
        game.post_lineups(now() - 2 * MINUTE)
        mlb.add(MadeGame(2, today, now() + 30 * MINUTE, now() - 2 * MINUTE, 147, 111, venue_id=3))

        gateway_port = free_port()
        kafka = exits.enter_context(kafka_broker("tansu", advertised_port=gateway_port))
        outside = ("MLB", "WEATHER", "SAVANT", "RETROSHEET", "REGISTER")
        settings = {f"LONGBALL_{service}_URL": mlb.url for service in outside} | kafka
        settings |= {
            "LONGBALL_LOG_LEVEL": "debug",
            "LONGBALL_ALERT_URLS": f"http://127.0.0.1:{free_port()}/hush4",
            "LONGBALL_WEATHER_API_KEY": "hush/2",
            "LONGBALL_MYSQL_URL": f"mysql://me:hush3@127.0.0.1:{free_port()}/nobody_listens",
        }
        declared = read_compose(program("docker-compose"), project, settings)["services"]

        redis = start_redis(exits, declared, project)
        jaas = project / "volumes" / declared["kafka"]["environment"]["KAFKA_OPTS"].split("=/")[1]
        (login,) = re.findall(r'user_(\w+)="(\w+)"', jaas.read_text())
        broker_port = int(kafka["LONGBALL_KAFKA"].split(":")[1])
        gateway = Gateway(broker_port, None, "PLAIN", *login)
        exits.enter_context(gateway.listening_in_a_thread(gateway_port))
        kafka["LONGBALL_KAFKA"] = f"127.0.0.1:{gateway_port}"
        servers = {"redis:6379": f"127.0.0.1:{redis.port}", "kafka:19092": kafka["LONGBALL_KAFKA"]}
        services = [
            Container(str(name), declared[name], 8000, project, servers).start(exits, ["longball"])
            for name, copies in COPIES.items()
            for _ in range(copies)
        ]
        stand_in_for_dns(project / "deploy/prometheus/prometheus.yml", services)
        prometheus = Container("prometheus", declared["prometheus"], 9090, project)
        prometheus.start(exits, [program("prometheus")])
        for container in (*services, prometheus):
            container.wait_until_healthy()

        def query(expression):
            answer = prometheus.get("/api/v1/query", query=expression).json()
            assert answer["status"] == "success", (expression, answer)
            return answer["data"]["result"]

        yield SimpleNamespace(
            api=next(each for each in services if each.name == "api"),
            game=game,
            kafka=kafka,
            prometheus=prometheus,
            query=query,
            redis=redis,
            secret=(project / "volumes/secrets/writer").read_text(),
            services=services,
            shows=lambda expression: wait_for(lambda: query(expression), expression),
        )


def test_a_game_goes_from_mlb_to_the_board_the_track_record_and_the_history(stack):
    def get(path, **query):
        time.sleep(0.2)
        return stack.api.get(f"/api/v1/{path}", **query).json()

    def has_lineups_and_weather():
        board = get("games/1")
        confirmed = [row for row in board.get("hitters", ()) if row["lineup_status"] == "confirmed"]
        return len(confirmed) == 18 and board["weather"]["temperature_f"] == 72

    wait_for(has_lineups_and_weather, "the board")
    stack.game.finish(now() + timedelta(seconds=1), home_runs=[SLUGGER])

    wait_for(lambda: len(get("games/1/contacts").get("contacts", ())) == 36, "the balls", 120)
    forecasts = "/api/v1/track-record.csv"
    wait_for(lambda: str(SLUGGER) in stack.api.get(forecasts).text, "the ledger's volume")
    wait_for(lambda: get("players", q=SLUGGER).get("players"), "the history's volume")


def test_prometheus_scrapes_every_copy_and_the_metrics_are_right(stack):
    for name, copies in COPIES.items():
        stack.shows(f'sum(up{{service="{name}"}}) == {copies}')
        stack.shows(f'sum(longball_ready{{service="{name}"}}) == {copies}')
    stack.shows("longball_games == 2 and longball_games_without_lineup == 1")
    stack.shows("count(max by (service) (longball_consumer_lag_events) == 0) == 4")
    stack.shows('longball_source_stale{source="mlb"} == 0 and longball_source_age_seconds < 60')
    stack.shows('longball_source_stale{source="mysql"} == 1')
    # MLB stamped the pregame facts two minutes before the stack started.
    stack.shows("sum(longball_event_age_seconds_sum) > 120")
    stack.shows("max(longball_event_age_seconds_sum / longball_event_age_seconds_count > 0) < 900")

    board = stack.api.get("/api/v1/board").json()
    age = datetime.fromisoformat(board["date"]) - datetime.fromisoformat(board["ratings_through"])
    stack.shows(f"longball_ratings_age_days == {age.days} and longball_ratings_days_missed == 0")


def test_the_shipped_rules_raise_the_alerts_that_are_due_and_no_others(stack):
    send_weather(stack, b"not an event")

    stack.shows('longball_dead_letters_total{service="environment"} == 1')
    stack.shows('ALERTS{alertname="LongballDeadLetters", alertstate="firing"}')
    due = 'alertname=~"Longball(DeadLetters|LineupsMissing|SourceStale)"'
    stack.shows(f"count(ALERTS{{{due}}}) == 3")
    assert not stack.query(f'ALERTS{{alertstate="firing"}} unless ALERTS{{{due}}}')
    stack.shows('absent(ALERTS{alertname="LongballServiceDown"})')
    (group,) = stack.prometheus.get("/api/v1/rules").json()["data"]["groups"]
    assert {rule["health"] for rule in group["rules"]} == {"ok"}


def test_every_grafana_query_finds_data_and_every_metric_named_exists(stack):
    dashboard = (ROOT / "deploy/grafana/dashboards/longball.json").read_text()
    for panel in json.loads(dashboard)["panels"]:
        for target in panel["targets"]:
            stack.shows(target["expr"].replace("$__rate_interval", "1m"))

    def names_in(text):
        return set(re.findall(r"\b(?:longball|process)_\w+", text))

    scraped = set(stack.prometheus.get("/api/v1/label/__name__/values").json()["data"])
    assert names_in(dashboard + (ROOT / "deploy/prometheus/alerts.yml").read_text()) <= scraped
    families = {
        re.sub(r"_(bucket|count|sum)$", "", name)
        for name in scraped
        if name.startswith("longball_") and not name.endswith("_created")
    }
    assert families == names_in((ROOT / "docs/deployment.md").read_text().split("## Metrics")[1])


def test_losing_redis_fails_the_health_checks_and_shows_in_the_alerts(stack):
    stack.redis.process.kill()
    send_weather(stack, encode(weather(-60)))  # which is still unfinished when the services stop
    for service in stack.services:
        wait_for(lambda service=service: not service.is_healthy(), f"{service.name} to notice")
    for alert in ("RedisDown", "ServiceNotReady", "WaitingOutAnOutage"):
        stack.shows(f'ALERTS{{alertname="Longball{alert}"}}')
    stack.shows('longball_consumer_lag_events{service="environment"} == 1')


def test_services_stop_cleanly_having_kept_nothing_outside_a_volume_and_shown_no_secret(stack):
    for service in stack.services:
        assert_no_secret(service.get("/metrics").text)
        for host, status in ((service.name, 200), ("other.example", 400)):
            assert httpx.get(f"{service.url}/healthz", headers={"Host": host}).status_code == status
        service.process.terminate()
    for service in stack.services:
        assert service.process.wait(timeout=30) == 0, service.log()
        assert [path for path in service.root.glob("data/*") if not path.is_symlink()] == []
        assert_no_secret(service.log())
        assert stack.secret not in service.log()
        for line in service.log().splitlines():
            assert line.startswith("{"), service.log()
            assert json.loads(line).keys() >= {"event", "level", "service", "timestamp"}
