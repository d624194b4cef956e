"""Reading events, and the schemas that describe them."""

import json
from datetime import timedelta
from pathlib import Path
from typing import get_args

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from longball.events.codec import MAX_EVENT_BYTES, InvalidEventError, decode, encode
from longball.events.examples import EXAMPLES
from longball.events.models import Event
from longball.events.schemas import generated_files
from tests.events.made import CUBS, START, any_event, lineup, scheduled, weather

SCHEMAS = Path(__file__).parents[2] / "schemas"
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3)
    ),
    max_leaves=4,
)


def changed(event, /, **fields):
    return json.dumps(json.loads(encode(event)) | fields)


@given(any_event)
def test_an_event_survives_the_wire(event):
    assert decode(encode(event)) == event


def test_spellings_of_one_event_encode_alike():
    spelled = changed(
        weather(0), game_id=900001, observed_at="2026-06-13T13:20:00-05:00", note="hi"
    )
    assert encode(decode(spelled)) == encode(weather(0))


@pytest.mark.parametrize(
    ("payload", "reason"),
    [
        (b"", "Invalid JSON"),
        (b"\xff\xfe", "Invalid JSON"),
        (b"[" * 100_000, "recursion limit"),
        (b" " * (MAX_EVENT_BYTES + 1), "over the limit"),
        (b'{"type":"hail.fell"}', "hail.fell"),
        (changed(weather(0), observed_at="2026-06-13T13:20:00"), "observed_at: .*timezone"),
        (changed(weather(0), observed_at="0001-01-01T00:00:00+09:00"), "observed_at: .*1871"),
        (changed(weather(0), observed_at=20260613), "observed_at: .*ISO"),
        (changed(weather(6)), "more than five minutes in the future"),
        (changed(weather(0), temperature_f=700), "temperature_f: .*135"),
        (changed(weather(0), temperature_f=float("nan")), "temperature_f"),
        (changed(weather(0), wind_mph=True), "wind_mph: .*not true or false"),
        (changed(weather(0), game_id="a b"), "game_id"),
        (changed(lineup(0), batter_ids=CUBS[:8]), "batter_ids: .*9"),
        (changed(lineup(0), batter_ids=[*CUBS[:8], "Happ"]), "^batter_ids.8: [^;]*$"),
        (changed(lineup(0), batter_ids=[1] * 9), "batter_ids: .*listed twice"),
        (changed(scheduled(), home={"team_id": 138}), "the same team"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_refusal_names_its_cause(payload, reason):
    with pytest.raises(InvalidEventError, match=reason):
        decode(payload, now=START)


def test_a_clock_slightly_ahead_is_tolerated():
    assert decode(encode(weather(4)), now=START).observed_at == START + timedelta(minutes=4)


@settings(max_examples=400)
@given(st.sampled_from(EXAMPLES), st.data())
def test_a_damaged_event_is_refused_or_read_but_never_crashes(example, data):
    field = data.draw(st.sampled_from(sorted(type(example).model_fields)))
    payload = changed(example, **{field: data.draw(json_values)}).encode()
    if data.draw(st.booleans()):
        cut = data.draw(st.integers(0, len(payload)))
        payload = payload[:cut] + data.draw(st.binary(max_size=3)) + payload[cut + 1 :]
    try:
        event = decode(payload, now=START)
    except InvalidEventError as error:
        assert 0 < len(str(error)) < 1500
    else:
        assert decode(encode(event)) == event


def test_the_committed_schemas_have_not_drifted():
    committed = {
        path.relative_to(SCHEMAS).as_posix(): path.read_text()
        for path in SCHEMAS.rglob("*.json*")
        if path.parent.name != "documents"
    }
    assert committed == generated_files(), "run `make schemas`"


def test_every_type_has_an_example_that_its_schema_accepts():
    assert {type(example) for example in EXAMPLES} == set(get_args(Event))
    for example in EXAMPLES:
        schema = json.loads((SCHEMAS / "events" / f"{example.type}.json").read_text())
        jsonschema.validate(json.loads(encode(example)), schema)
        with pytest.raises(jsonschema.ValidationError):
            jsonschema.validate(json.loads(changed(example, game_id=[])), schema)
