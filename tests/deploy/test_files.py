"""What can be checked of the deployment without starting it."""

import json
import re
import subprocess
from pathlib import Path

import pytest
import yaml

from longball_services.cli.serve import Name
from tests.deploy.compose import ROOT, read_compose

DOCKERFILE = (ROOT / "deploy/Dockerfile").read_text()
ALERT_TESTS = Path(__file__).with_name("alerts_test.yml")
PINNED = r"[\w/]+:v?\d+\.\d+\.\d+(-[\w-]+)?"


def read_yaml(path):
    return yaml.safe_load((ROOT / path).read_text())


@pytest.fixture(scope="module")
def containers(program, tmp_path_factory):
    return read_compose(program("docker-compose"), tmp_path_factory.mktemp("project"))["services"]


def test_every_container_is_pinned_checked_restarted_and_on_loopback(containers):
    assert containers.keys() == {*Name, "logins", "kafka", "redis", "prometheus", "grafana"}
    for name in containers.keys() - {"logins"}:
        container = containers[name]
        images = re.findall(r"FROM (\S+)", DOCKERFILE) if name in [*Name] else [container["image"]]
        assert all(re.fullmatch(PINNED, image) for image in images)
        assert container["healthcheck"]["test"]
        assert container["restart"] == "unless-stopped"
        assert all(port["host_ip"] == "127.0.0.1" for port in container.get("ports", ()))
        for volume in container.get("volumes", ()):
            assert volume["type"] == "volume" or Path(volume["source"]).exists()


def test_alerts_run_only_if_they_have_somewhere_to_go(program, containers, tmp_path):
    settings = {"LONGBALL_ALERT_URLS": "http://127.0.0.1:9/a"}
    alerts = read_compose(program("docker-compose"), tmp_path, settings)["services"]["alerts"]
    assert (containers["alerts"]["deploy"]["replicas"], alerts["deploy"]["replicas"]) == (0, 1)
    assert alerts["environment"].items() >= settings.items()


def test_consumers_can_be_scaled_and_every_service_is_looked_up(containers):
    (job,) = read_yaml("deploy/prometheus/prometheus.yml")["scrape_configs"]
    (lookup,) = job["dns_sd_configs"]
    assert sorted(lookup["names"]) == sorted(Name)
    for name in Name:
        assert f"--port={lookup['port']}" in containers[name]["command"]
        assert name == "api" or not containers[name].keys() & {"ports", "container_name"}


def test_the_image_runs_as_a_user_who_owns_every_volume(containers):
    assert re.findall(r"^USER (\d+)", DOCKERFILE, re.MULTILINE) == ["10001"]
    owned = " ".join(re.findall(r"install -d -o longball .*", DOCKERFILE)).split()
    mounted = {each["target"] for name in (*Name, "logins") for each in containers[name]["volumes"]}
    assert mounted <= set(owned)


def test_kafka_advertises_the_addresses_that_its_clients_use_and_keeps_its_log(containers):
    kafka = containers["kafka"]
    variables = kafka["environment"]
    listening, advertised = (
        dict(listener.split("://") for listener in variables[name].split(","))
        for name in ("KAFKA_LISTENERS", "KAFKA_ADVERTISED_LISTENERS")
    )
    (port,) = kafka["ports"]
    inside = containers["api"]["environment"]["LONGBALL_KAFKA"]
    assert set(advertised.values()) == {inside, f"127.0.0.1:{port['published']}"}
    assert all(address.endswith(listening[name]) for name, address in advertised.items())
    assert variables["KAFKA_CONTROLLER_QUORUM_VOTERS"] == f"1@{listening['CONTROLLER']}"
    assert variables["KAFKA_LOG_DIRS"] in [each["target"] for each in kafka["volumes"]]


def test_kafka_asks_for_a_login_wherever_it_can_be_reached(containers):
    variables = containers["kafka"]["environment"]
    protocols = variables["KAFKA_LISTENER_SECURITY_PROTOCOL_MAP"].split(",")
    for listener in variables["KAFKA_LISTENERS"].split(","):
        name, address = listener.split("://")
        assert f"{name}:SASL_PLAINTEXT" in protocols or address.startswith("localhost:")


def test_grafana_is_given_the_dashboard_and_the_source_that_its_panels_name(containers):
    mounts = {each["target"]: Path(each["source"]) for each in containers["grafana"]["volumes"]}
    (provider,) = read_yaml("deploy/grafana/provider.yml")["providers"]
    (source,) = read_yaml("deploy/grafana/datasource.yml")["datasources"]
    dashboard = json.loads((mounts[provider["options"]["path"]] / "longball.json").read_text())
    assert {panel["datasource"]["uid"] for panel in dashboard["panels"]} == {source["uid"]}
    assert source["url"] == f"http://prometheus:{containers['prometheus']['ports'][0]['target']}"


@pytest.mark.parametrize(
    "arguments",
    [("check", "config", "deploy/prometheus/prometheus.yml"), ("test", "rules", ALERT_TESTS)],
)
def test_promtool_passes(program, arguments):
    subprocess.run([program("promtool"), *arguments], cwd=ROOT, check=True)


def test_every_alert_has_a_test_and_a_runbook_entry():
    (group,) = read_yaml("deploy/prometheus/alerts.yml")["groups"]
    alerts = [rule["alert"] for rule in group["rules"]]
    checks = [
        each for test in read_yaml(ALERT_TESTS)["tests"] for each in test.get("alert_rule_test", ())
    ]
    assert {check["alertname"] for check in checks if "exp_alerts" in check} == set(alerts)
    runbook = (ROOT / "docs/runbook.md").read_text()
    assert re.findall(r"^### (Longball\w+)$", runbook, re.MULTILINE) == alerts
    for rule in group["rules"]:
        assert rule["annotations"]["runbook"] == f"docs/runbook.md#{rule['alert'].lower()}"
