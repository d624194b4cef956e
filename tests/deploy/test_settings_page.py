import re
from pathlib import Path

from longball_services.runtime.settings import Settings
from tests.deploy.compose import ROOT


def as_documented(default):
    if isinstance(default, Path):
        return f"`~/{default.relative_to(Path.home())}`"
    if isinstance(default, bool):
        return f"`{str(default).lower()}`"
    return "unset" if default is None or not str(default) else f"`{default}`"


def test_the_page_has_every_setting_with_its_default_and_no_other(monkeypatch):
    monkeypatch.delenv("LONGBALL_HOME")
    page = (ROOT / "docs/settings.md").read_text()
    assert dict(re.findall(r"^\| `(LONGBALL_\w+)` \| (.+?) \| \w", page, re.MULTILINE)) == {
        f"LONGBALL_{name.upper()}": as_documented(field.get_default(call_default_factory=True))
        for name, field in Settings.model_fields.items()
    }
