"""docker-compose.yml's containers as processes on loopback, for want of a Docker engine.

Commands, variables and health checks are the file's own. Only addresses and paths are changed:
each container gets free ports, and a folder that shares nothing but its declared volumes.
"""

import json
import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

import httpx
import yaml

from longball_services.runtime.process.ports import free_port
from tests.stack.servers import running, wait_for

ROOT = Path(__file__).resolve().parents[2]


def read_compose(docker_compose, folder, settings=None):
    """The file as Compose understands it, beside a `.env` that holds `settings`."""
    shutil.copy(ROOT / "docker-compose.yml", folder)
    shutil.copytree(ROOT / "deploy", folder / "deploy")
    if settings:
        lines = (f"{name}='{value}'\n" for name, value in settings.items())
        (folder / ".env").write_text("".join(lines))
    command = [docker_compose, "config", "--format", "json"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)


class Container:
    """`port` is the one it listens on inside; `elsewhere` maps others' addresses to real ones."""

    def __init__(self, name, declared, port, project, elsewhere=None):
        self.name, self._declared, self.port = name, declared, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.root = project / "containers" / f"{name}-{self.port}"
        self.root.mkdir(parents=True)
        self._log = self.root.with_suffix(".log")
        self._local = {"0.0.0.0": "127.0.0.1", str(port): str(self.port), **(elsewhere or {})}
        for volume in declared.get("volumes", ()):
            source = project / "volumes" / volume["source"]  # a bind mount's path is absolute
            source.mkdir(parents=True, exist_ok=True)
            target = self.root / volume["target"].lstrip("/")
            target.parent.mkdir(parents=True, exist_ok=True)
            target.symlink_to(source)
        self.env = {
            "PATH": os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]]),
            "HOME": str(self.root),
            **{
                name: self._localized(value, paths=name == "LONGBALL_HOME")
                for name, value in declared.get("environment", {}).items()
            },
        }

    def start(self, exits, entrypoint=(), extra=()):
        words = [self._localized(word, paths=True) for word in self._declared["command"]]
        log = exits.enter_context(self._log.open("w"))
        self.process = exits.enter_context(
            running([*entrypoint, *words, *extra], env=self.env, stdout=log, stderr=log)
        )
        return self

    def is_healthy(self):
        assert self.process.poll() is None, self.log()
        form, *words = self._declared["healthcheck"]["test"]
        words = [self._localized(word, paths=form != "CMD") for word in words]
        command = words if form == "CMD" else ["sh", "-c", *words]
        return subprocess.run(command, env=self.env, capture_output=True).returncode == 0

    def wait_until_healthy(self):
        wait_for(self.is_healthy, f"{self.name} to be healthy", timeout_s=150)
        return self

    def get(self, path, **query):
        return httpx.get(self.url + path, params=query, timeout=60)

    def log(self):
        return self._log.read_text()

    def _localized(self, text, paths=False):
        inside = "|".join(rf"\b{re.escape(each)}\b" for each in self._local)
        text = re.sub(inside, lambda found: self._local[found[0]], text)
        return re.sub(r"(^|(?<=[=<]))/", f"{self.root}/", text) if paths else text


def start_redis(exits, declared, project):
    """After `logins`, as the file orders it."""
    assert declared["redis"]["depends_on"].keys() == {"logins"}
    logins = Container("logins", declared["logins"], 8000, project).start(exits, ["longball"])
    assert logins.process.wait() == 0, logins.log()
    redis = Container("redis", declared["redis"], 6379, project)
    image_defaults = ["--bind", "127.0.0.1", "--port", str(redis.port), "--dir"]
    return redis.start(exits, extra=[*image_defaults, redis.root / "data"]).wait_until_healthy()


def stand_in_for_dns(config_file, containers):
    """Answer the scrape job's DNS look-ups in its file, and have it work every second."""
    config = yaml.safe_load(config_file.read_text())
    (job,) = config["scrape_configs"]
    (lookup,) = job.pop("dns_sd_configs")
    job["static_configs"] = [
        {"targets": [f"127.0.0.1:{each.port}"], "labels": {"__meta_dns_name": each.name}}
        for each in containers
        if each.name in lookup["names"]
    ]
    config["global"] = {"scrape_interval": "1s", "evaluation_interval": "1s"}
    config_file.write_text(yaml.safe_dump(config))
