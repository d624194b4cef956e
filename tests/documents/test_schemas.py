"""What subscribers are told to expect is what they get."""

import json
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
import redis
from jsonschema import ValidationError

from longball.documents.schemas import generated_files
from longball_services.runtime.process.discovery import with_running_stack
from longball_services.runtime.settings import Settings
from tests.documents.strict import check
from tests.stack.processes import longball_up
from tests.stack.servers import wait_for

SCHEMAS = Path(__file__).parents[2] / "schemas"


def published(name):
    return json.loads((SCHEMAS / "documents" / f"{name}.json").read_text())


def test_the_committed_schemas_have_not_drifted():
    committed = {
        path.relative_to(SCHEMAS).as_posix(): path.read_text()
        for path in SCHEMAS.glob("documents/*")
    }
    assert committed == generated_files(), "run `make schemas`"


def test_an_inherited_field_keeps_its_description():
    row = published("update")["$defs"]["ChangedHitter"]["properties"]
    assert "at least one home run" in row["probability"]["description"]


def test_the_types_are_light_to_import():
    code = "import sys, longball.documents.updates; print({'pydantic', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    """A simulated day, once one of its games has a ball in play."""
    home = tmp_path_factory.mktemp("home")
    env = {"LONGBALL_HOME": str(home)}
    with longball_up("--demo", "--speed", 0, env=env) as up:
        board = up.board(lambda board: any(game["frozen"] for game in board["games"]))
        game = next(game for game in board["games"] if game["frozen"])
        path = f"/api/v1/games/{game['game_id']}"
        wait_for(lambda: up.get(f"{path}/contacts").json()["contacts"], "a ball in play")
        url = with_running_stack(Settings(home=home)).redis_url.get_secret_value()
        with redis.from_url(url) as client:
            yield up, client, up.get(path).json()


def test_what_is_in_redis_conforms(stack):
    _, client, game = stack
    check(json.loads(client.get(f"longball:game:{game['game_id']}")), published("game"))
    check(json.loads(client.get(f"longball:contacts:{game['game_id']}")), published("contacts"))
    updates = [json.loads(fields[b"update"]) for _, fields in client.xrange("longball:updates")]
    kinds = {(each["type"], each["causes"][0]["type"]): each for each in updates}
    assert {kind for kind, _ in kinds} == {"board", "contacts"}
    for update in kinds.values():
        check(update, published("update"))
    with pytest.raises(ValidationError):
        check(game | {"undeclared": 1}, published("game"))


def test_the_stream_conforms(stack):
    up, *_ = stack
    check(up.board(), published("board"))
    unseen = {"snapshot", "status"}
    with httpx.stream("GET", f"{up.url}/api/v1/stream", timeout=60) as stream:
        for line in stream.iter_lines():
            if line.startswith("data: "):
                check(message := json.loads(line[6:]), published("stream-message"))
                if not (unseen := unseen - {message["type"]}):
                    break
    assert not unseen


def test_every_json_route_has_a_schema_and_conforms_to_it(stack):
    up, _, game = stack
    openapi, batter_id = up.get("/openapi.json").json(), game["hitters"][0]["batter_id"]
    # A value for every parameter that some route requires.
    values = {"game_id": game["game_id"], "batter_id": batter_id, "q": "ruth", "name": "paths"}
    values |= {"player": batter_id, "player_id": batter_id, "venue_id": 17, "day": game["date"]}
    ball = up.get(f"/api/v1/games/{game['game_id']}/contacts").json()["contacts"][0]
    values["at_bat_number"] = ball["at_bat_number"]
    asked_of = {"/api/v1/what-if": ["player"]}
    checked = 0
    for path, methods in openapi["paths"].items():
        route = methods["get"]
        if content := route["responses"]["200"]["content"].get("application/json"):
            assert "$ref" in content["schema"], f"{path} has no response_model"
            query = {
                each["name"]: values[each["name"]]
                for each in route.get("parameters", ())
                if each["in"] == "query"
                and (each["required"] or each["name"] in asked_of.get(path, ()))
            }
            reply = up.get(path.format(**values), **query)
            assert reply.status_code == 200, f"{path}: {reply.text}"
            check(reply.json(), content["schema"] | {"components": openapi["components"]})
            checked += 1
    assert checked > 10
