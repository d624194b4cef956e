"""Things that go wrong with files and clocks, for the chaos tests."""

import shutil
import struct
import subprocess
import sys
from pathlib import Path

from longball_services.runtime.store.append_only import files


def flip_a_bit(path, rng, within_last=None):
    size = path.stat().st_size
    with path.open("r+b") as file:
        place = file.seek(size - 1 - rng.randrange(min(size, within_last or size)))
        (byte,) = file.read(1)
        file.seek(place)
        file.write(bytes([byte ^ 1 << rng.randrange(8)]))


def cut(path, by_bytes):
    with path.open("r+b") as file:
        file.truncate(max(0, path.stat().st_size - by_bytes))


def zero_the_end(path, count):
    size = path.stat().st_size
    cut(path, count)
    cut(path, path.stat().st_size - size)


def redis_file(directory, position):
    """The first or the last of the files that hold anything."""
    paths = [directory / files.FOLDER / name for name in files.listed(directory)]
    return [path for path in paths if path.stat().st_size][position]


class SteppedClock:
    """The wall clock of every process started with `variables`. The machine's own is left be."""

    def __init__(self, folder, need):
        library, self._path = folder / "stepped_clock.so", folder / "ahead"
        compiler = need(sys.platform == "linux" and shutil.which("cc"), "a C compiler on Linux")
        source = Path(__file__).with_name("stepped_clock.c")
        subprocess.run([compiler, "-shared", "-fPIC", "-o", library, source], check=True)
        self._path.write_bytes(bytes(8))
        self.variables = {"LD_PRELOAD": str(library), "STEPPED_CLOCK": str(self._path)}

    def step_to(self, days):
        with self._path.open("r+b") as file:
            file.write(struct.pack("q", days * 86_400))
