import shutil
import subprocess

import pytest


@pytest.fixture(scope="session")
def program(need):
    return lambda name: need(shutil.which(name), name)


@pytest.fixture(scope="session")
def certificate(program, tmp_path_factory):
    """Makes a self-signed certificate and its key for a subject, such as `IP:127.0.0.1`."""

    def make(subject="IP:127.0.0.1"):
        folder = tmp_path_factory.mktemp("tls")
        options = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
        files = f"-out cert.pem -keyout key.pem -addext subjectAltName={subject}"
        command = [program("openssl"), *options.split(), *files.split()]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        return folder / "cert.pem", folder / "key.pem"

    return make
