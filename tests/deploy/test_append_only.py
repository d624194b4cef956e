"""Redis's files, cut and corrupted, are loaded by a real Redis with every loss accounted for."""

import random
import shutil
import time

import pytest
import redis

from longball_services.runtime.store.append_only import files
from longball_services.runtime.store.append_only.mending import (
    damaged_files,
    mark_losses_told,
    mend,
    untold_losses,
)
from longball_services.runtime.store.append_only.seals import Sealer
from tests.stack.losses import said_lost
from tests.stack.servers import RedisServer, wait_for

TOPICS = ("longball.lineups", "longball.weather")
BASE, LOG = "appendonly.aof.2.base.aof", "appendonly.aof.2.incr.aof"


def client_of(server):
    client = redis.Redis("127.0.0.1", server.port)
    wait_for(lambda: not client.info()["loading"], "Redis to load")
    return client


def events_in(client):
    return {
        (topic, *entry[1].values(), entry[0]) for topic in TOPICS for entry in client.xrange(topic)
    }


def send(client, numbers, sealer):
    """As the stack does: an event, and then a transaction with what was derived from it."""
    for number in numbers:
        client.xadd(TOPICS[number % 2], {"event": f'{{"n": {number}}}'}, minid=1)
        client.pipeline().set("longball:last", number).set(f"board:{number}", "x" * 2000).execute()
        if number % 10 == 9:
            time.sleep(0.002)
            assert sealer.seal()


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    directory = tmp_path_factory.mktemp("redis")
    with RedisServer(directory) as server:
        client, sealer = client_of(server), Sealer(directory)
        send(client, range(100), sealer)
        client.bgrewriteaof()
        wait_for(lambda: files.listed(directory) == [BASE, LOG], "the rewrite")
        send(client, range(100, 200), sealer)
        return directory, events_in(client)


@pytest.fixture
def directory(written, tmp_path):
    return shutil.copytree(written[0], tmp_path / "redis")


def change(directory, name, edit):
    path = directory / files.FOLDER / name
    path.write_bytes(edit(path.read_bytes()))


def flipped(data, bit):
    data = bytearray(data)
    data[bit // 8] ^= 1 << bit % 8
    return data


def mended_and_loaded(directory, sent):
    """What was said and what was lost, having checked the one against the other."""
    sentence = mend(directory)
    assert sentence and damaged_files(directory) == [] and mend(directory) is None
    with RedisServer(directory) as server:
        client = client_of(server)
        kept = events_in(client)
        last = int(client.get("longball:last") or -1)
        assert sorted(int(key[6:]) for key in client.keys("board:*")) == list(range(last + 1))
    assert kept <= sent
    lost, said = sent - kept, said_lost(sentence)
    assert said.events in (len(lost), None)
    assert all(said.covers(int(event[-1].split(b"-")[0])) for event in lost)
    assert untold_losses(directory) == [sentence] * ("No event was lost" not in sentence)
    return sentence, lost


def test_sound_files_are_left_alone(directory):
    assert mend(directory) is None


@pytest.mark.parametrize("name", [BASE, LOG])
def test_any_flipped_bit_is_noticed_and_costs_only_the_events_beside_it(written, tmp_path, name):
    rng = random.Random(name)
    for trial in range(8):
        directory = shutil.copytree(written[0], tmp_path / str(trial))
        change(directory, name, lambda data: flipped(data, rng.randrange(len(data) * 8)))
        sentence, lost = mended_and_loaded(directory, written[1])
        assert said_lost(sentence).events == len(lost) <= (11 if name == LOG else 100)


@pytest.mark.parametrize(
    ("edit", "lost_count"),
    [
        pytest.param(lambda data: data[:-7], 0, id="within the last transaction"),
        pytest.param(lambda data: data[: data.rindex(b'"n"')], 1, id="within the last event"),
        pytest.param(lambda data: data[: data.rindex(b"EXEC", 0, -20) + 6], 1, id="between two"),
        pytest.param(lambda data: data[:-5000] + bytes(5000), 2, id="zeros over the end"),
        pytest.param(lambda data: data + bytes(4096), 0, id="zeros after the end"),
        pytest.param(lambda data: b"", 100, id="emptied"),
    ],
)
def test_a_cut_is_said_with_what_it_cost(written, directory, edit, lost_count):
    change(directory, LOG, edit)
    sentence, lost = mended_and_loaded(directory, written[1])
    assert len(lost) == lost_count
    assert not lost_count or f"At least {lost_count} event" in sentence
    assert (directory / "damaged" / LOG).exists()
    mark_losses_told(directory)
    assert untold_losses(directory) == []


@pytest.mark.parametrize(("names", "lost_count"), [([BASE], 100), ([LOG], 100), (["*"], 200)])
def test_a_missing_file_is_not_taken_for_an_empty_one(written, directory, names, lost_count):
    for name in names:
        for path in (directory / files.FOLDER).glob(name):
            path.unlink()
    assert len(mended_and_loaded(directory, written[1])[1]) == lost_count


@pytest.mark.parametrize("sealed", [True, False])
@pytest.mark.parametrize(
    "edit",
    [lambda text: b"", lambda text: text.splitlines(True)[0], lambda text: flipped(text, 99)],
)
def test_a_damaged_manifest_is_restored(written, directory, edit, sealed):
    if not sealed:
        shutil.rmtree(directory / "seals-1")
    change(directory, files.MANIFEST, edit)
    sentence, lost = mended_and_loaded(directory, written[1])
    assert "No event was lost" in sentence and not lost


@pytest.mark.parametrize(
    "edit",
    [
        lambda data: data[:-5000],
        lambda data: data + bytes(512),
        lambda data: data[:50_000] + bytes(5000) + data[55_000:],
    ],
)
def test_files_with_no_seal_are_judged_by_their_form(written, directory, edit):
    shutil.rmtree(directory / "seals-1")
    change(directory, LOG, edit)
    sentence, lost = mended_and_loaded(directory, written[1])
    assert "may be lost" in sentence and len(lost) <= 3


def test_a_damaged_seal_is_not_blamed_on_the_file(directory):
    seal = directory / "seals-1" / LOG
    seal.write_bytes(flipped(seal.read_bytes(), 1000))
    assert mend(directory) is None
    assert Sealer(directory).seal()
    change(directory, LOG, lambda data: flipped(data, len(data) * 8 - 1000))
    assert damaged_files(directory) == [LOG]
