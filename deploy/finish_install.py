"""Slim a fresh environment, and compile what Longball will run so that its first start is quick."""

import importlib
import pkgutil
import shutil
import sys
import sysconfig
from pathlib import Path

NEVER_RUN = (
    *(f"{package}/**/tests" for package in ("matplotlib", "numba", "numpy", "scipy", "sklearn")),
    *(f"**/*.{kind}" for kind in ("pyx", "pyx.tp")),  # the sources of what is already compiled
    *(f"{package}/**/*.c" for package in ("faust", "fontTools")),
    "fontTools/**/*.so",  # optional speed-ups for editing fonts, each with its Python beside it
    "PIL/_avif.*",  # a picture format that no figure is saved in
    "pillow.libs/libavif*",
    "pip/**/__pycache__",
)


def remove_what_is_never_run() -> None:
    packages = Path(sysconfig.get_path("platlib"))
    for pattern in NEVER_RUN:
        for path in sorted(packages.glob(pattern), reverse=True):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()


def compile_what_is_imported() -> None:
    """Bytecode for every installed module would take several times the room."""
    sys.dont_write_bytecode = False
    for name in ("longball", "longball_services"):
        for module in pkgutil.walk_packages(importlib.import_module(name).__path__, f"{name}."):
            if not module.name.endswith("__main__"):
                try:
                    importlib.import_module(module.name)
                except ModuleNotFoundError as absent:
                    if absent.name not in ("apprise", "pymysql"):  # the extras
                        raise


def compile_the_evaluator() -> None:
    from longball.xwoba import release, scoring

    scoring.warm_up(release.load_release())


if __name__ == "__main__":
    remove_what_is_never_run()
    compile_what_is_imported()
    compile_the_evaluator()
