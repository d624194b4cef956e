"""Run every module here that has a `main`, or the ones named, each in a process of its own."""

import subprocess
import sys
from pathlib import Path

known = [
    path.stem
    for path in sorted(Path(__file__).parent.glob("[a-z]*.py"))
    if "\ndef main(" in path.read_text()
]
chosen = sys.argv[1:] or known
if unknown := set(chosen) - set(known):
    sys.exit(f"No benchmark named {', '.join(unknown)}. There are: {', '.join(known)}.")
failed = False
for name in chosen:
    print(f"\n== {name}", flush=True)
    run = [sys.executable, "-c", f"from benchmarks.{name} import main; main()"]
    failed |= subprocess.run(run).returncode != 0
sys.exit(failed)
