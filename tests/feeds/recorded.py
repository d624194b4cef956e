"""The recorded replies in ../shared/data/responses."""

import gzip
import json


def body(real_data, pattern):
    (path,) = (real_data / "responses").glob(pattern)
    return read(path)


def read(path):
    return gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()


def feed(real_data, game_pk):
    return json.loads(body(real_data, f"mlb/feed_*/*_{game_pk}_*"))


def of_type(events, name):
    return [event for event in events if event.type == name]
