"""The command's entry point, which ends every run without a traceback that a user caused."""

import atexit
import gc
import os
import sys

from longball.errors import LongballError


def main() -> None:
    atexit.register(gc.freeze)  # spares the exit a walk through every import
    try:
        from longball_services.cli.commands import app  # here, since Ctrl-C may come as it loads

        try:
            app(prog_name="longball")
        finally:
            print(end="", flush=True)  # or a closed pipe or a full disk is only met at exit
    except KeyboardInterrupt:
        sys.exit(130)
    except LongballError as error:
        sys.exit(f"longball: {error}")
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # what could not be written stays buffered
        cause = f"{error.filename}: {error.strerror}" if error.filename else error
        sys.exit(1 if isinstance(error, BrokenPipeError) else f"longball: {cause}")
