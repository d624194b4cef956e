"""The Dockerfile's own steps, each carried out in a clean root, for want of a Docker engine.

A `FROM python:X-RELEASE` becomes that Debian release's smallest system, with conda-forge's build
of Python X and the pip that it bundles. Nothing of this machine gets in, except how it resolves
names and which authorities it trusts.
"""

import json
import re
import shlex
import shutil
import subprocess
from dataclasses import dataclass, field
from fnmatch import fnmatch
from pathlib import Path
from string import Template

AUTHORITIES = "/etc/ssl/certs/ca-certificates.crt"
NETWORK_FILES = ("/etc/hosts", "/etc/resolv.conf", AUTHORITIES)
BASE_PATH = "/usr/local/bin:/usr/local/sbin:/usr/sbin:/usr/bin:/sbin:/bin"


def run(*command):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    assert done.returncode == 0, f"{shlex.join(map(str, command))}\n{done.stdout}{done.stderr}"
    return done.stdout


@dataclass
class Stage:
    root: Path
    env: dict = field(default_factory=lambda: {"PATH": BASE_PATH})
    workdir: str = "/"
    user: str = "0:0"
    entrypoint: list = field(default_factory=list)
    cmd: list = field(default_factory=list)

    def path(self, inside):
        return self.root / Path(self.workdir, inside).relative_to("/")

    def command(self, *words, **env):
        """What runs `words` inside, as the stage's user. Its mounts and children end with it."""
        uid, gid = self.user.split(":")
        accounts = (line.split(":") for line in self.path("/etc/passwd").read_text().splitlines())
        home = next(account[5] for account in accounts if account[2] == uid)
        trust = {"SSL_CERT_FILE": AUTHORITIES, "PIP_CERT": AUTHORITIES}
        variables = {"HOME": home, **trust, **self.env, **env}
        return [
            *("unshare", "--pid", "--kill-child", "--mount-proc", f"--root={self.root}"),
            # A change of user cancels --kill-child, so a shell that stays root comes first.
            *(f"--wd={self.workdir}", "/bin/sh", "-c", '"$@"; exit', "sh"),
            *("/usr/bin/setpriv", f"--reuid={uid}", f"--regid={gid}", "--clear-groups"),
            *("/usr/bin/env", "-i", *(f"{name}={value}" for name, value in variables.items())),
            *words,
        ]


def build(dockerfile, context, folder):
    """The last stage. An instruction that is not understood here fails, and is never skipped."""
    stages = {}
    for instruction, argument in _instructions(dockerfile):
        if instruction == "FROM":
            image, _, name = argument.partition(" AS ")
            stage = stages[name] = Stage(folder / f"stage-{len(stages)}")
            run("cp", "--archive", _base(image, folder), stage.root)
        else:
            _carry_out(instruction, argument, stage, stages, context)
    return stage


def _instructions(dockerfile):
    text = re.sub(r"^\s*#.*\n", "", dockerfile.read_text(), flags=re.MULTILINE)
    return [line.split(maxsplit=1) for line in text.replace("\\\n", "").splitlines() if line]


def _carry_out(instruction, argument, stage, stages, context):
    match instruction, argument.split():
        case "RUN", _:
            run(*stage.command("/bin/sh", "-c", argument))
        case "ENV", _:
            pairs = (pair.split("=", 1) for pair in shlex.split(argument))
            stage.env |= {name: Template(value).substitute(stage.env) for name, value in pairs}
        case "WORKDIR", [workdir]:
            stage.path(workdir).mkdir(parents=True, exist_ok=True)
            stage.workdir = workdir
        case "COPY", [option, source, target] if option.startswith("--from="):
            earlier = stages[option.removeprefix("--from=")]
            run("cp", "--archive", "--link", earlier.path(source), stage.path(target))
        case "COPY", [*sources, target]:
            for source in sources:
                _copy_from_context(context, Path(source), stage.path(target))
        case "USER", [user]:
            stage.user = user
        case "ENTRYPOINT" | "CMD", _:
            setattr(stage, instruction.lower(), json.loads(argument))
        case _:
            assert instruction == "EXPOSE", f"{instruction} {argument} is not understood"


def _copy_from_context(context, source, target):
    rules = re.findall(r"^(!?)([^#\n]+)$", (context / ".dockerignore").read_text(), re.MULTILINE)

    def is_ignored(path):
        within = [path, *path.parents[:-1]]
        matching = [
            negated
            for negated, pattern in rules
            if any(fnmatch(each, pattern) for each in map(str, within))
        ]
        return bool(matching) and not matching[-1]

    def ignored(folder, names):
        return [name for name in names if is_ignored(Path(folder, name).relative_to(context))]

    if (context / source).is_dir():
        shutil.copytree(context / source, target, ignore=ignored, dirs_exist_ok=True)
    else:
        assert not is_ignored(source), f".dockerignore leaves out {source}"
        shutil.copy(context / source, target)


def _base(image, folder):
    version, release = re.fullmatch(r"python:([\d.]+)(?:-slim)?-(\w+)", image).groups()
    base = Stage(folder / f"python-{version}-{release}")
    if base.root.exists():
        return base.root
    run("mmdebstrap", "--variant=apt", "--include=netbase,passwd", release, base.root)
    for name in NETWORK_FILES:
        base.path(name).parent.mkdir(parents=True, exist_ok=True)
        base.path(name).write_bytes(Path(name).read_bytes())
    prefix = base.path("/usr/local")
    shutil.rmtree(prefix)
    run(
        *("micromamba", "create", "--yes", "--always-copy", "--channel", "conda-forge"),
        *("--prefix", prefix, "--relocate-prefix", "/usr/local", f"python={version}"),
    )
    # conda-forge adds its own pip, and an OpenMP library that the slim image does not have.
    run("rm", "-rf", *prefix.glob("lib/python*.*/site-packages/pip*"), *prefix.glob("lib/libgomp*"))
    run(*base.command("python", "-m", "ensurepip", "--default-pip"))
    return base.root
