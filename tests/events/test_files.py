"""Events as people save them."""

import io
import json

import pytest

from longball.errors import LongballError
from longball.events import files
from longball.events.codec import MAX_EVENT_BYTES, InvalidEventError, decode, encode
from longball.events.examples import EXAMPLES

OBJECTS = [json.loads(encode(example)) for example in EXAMPLES]
COMPACT = [json.dumps(each) for each in OBJECTS]
INDENTED = [json.dumps(each, indent=2) for each in OBJECTS]


def read(saved):
    """Each event, or the line and reason of what is not one."""

    def decoded(number, text):
        try:
            return decode(text)
        except InvalidEventError as error:
            return f"line {number}: {error}"

    return [decoded(*found) for batch in files.batches_in(io.BytesIO(saved)) for found in batch]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "text",
    [
        "\n".join(COMPACT),
        "\n" + "\n\n".join(COMPACT) + "\n",
        ",\n".join(COMPACT),
        "\n".join(INDENTED),
        json.dumps(OBJECTS),
        json.dumps(OBJECTS, indent=4),
    ],
    ids=["lines", "spaced", "commas", "indented", "array", "indented array"],
)
def test_every_form_gives_the_same_events(text, newline, encoding):
    assert read(text.replace("\n", newline).encode(encoding)) == list(EXAMPLES)


def test_lines_are_whole_wherever_a_read_ends(monkeypatch):
    monkeypatch.setattr(files, "_CHUNK_BYTES", 7)
    assert read("\n".join(COMPACT).encode()) == list(EXAMPLES)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('{"type": "roof.changed",', "Invalid JSON"),
        ('{"a":' + "[" * 5000, "recursion limit"),
        ('{"TYPE": "ROOF.CHANGED"}', "type: Field required (names are lower case)"),
        ("x" * 3 * MAX_EVENT_BYTES, "over the limit"),
    ],
    ids=["cut short", "deep", "upper case", "long"],
)
def test_a_broken_event_is_refused_once_and_the_next_is_read(text, reason):
    problem, following = read(f"\n{text}\n{COMPACT[1]}\n".encode())
    assert problem.startswith("line 2: ")
    assert reason in problem
    assert following == EXAMPLES[1]


def test_a_document_that_is_too_big_or_not_text_is_refused_whole(monkeypatch):
    with pytest.raises(LongballError, match="not UTF-8 or UTF-16"):
        read('[{"name": "Peña"}]'.encode("latin-1"))
    monkeypatch.setattr(files, "MAX_DOCUMENT_BYTES", 100)
    with pytest.raises(LongballError, match="must be UTF-8 JSON Lines"):
        read(json.dumps(OBJECTS).encode())


def test_indented_json_with_a_slip_in_it_is_refused_whole_and_the_line_is_named():
    broken = "\n".join(INDENTED).replace('"venue_id":', '"venue_id"')
    with pytest.raises(LongballError, match="not valid JSON: Expecting ':' delimiter: line 9"):
        read(broken.encode())
