import json
import os
import re
import secrets
import subprocess
import sys
import time

import pytest

from tools.lessons import KERNEL_ENV, named


@pytest.fixture
def lab(tmp_path, request):
    """From a lesson's number to its address under `attention-lessons`, for a user with a setting."""
    token = secrets.token_hex()
    (tmp_path / ".jupyter").mkdir()
    settings = {"ServerApp": {"tornado_settings": {"headers": {"X-Mine": "kept"}}}}
    (tmp_path / ".jupyter" / "jupyter_server_config.json").write_text(json.dumps(settings))
    private = {name: str(tmp_path / ".jupyter") for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR")}
    learners = {name: value for name, value in os.environ.items() if name not in KERNEL_ENV}
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", f"--IdentityProvider.token={token}"]
    options += getattr(request, "param", [])
    options += ["--LabApp.news_url=", "--LabApp.extension_manager=readonly"]  # these two go online
    with (tmp_path / "log").open("w") as log:
        command = [
            sys.executable,
            "-c",
            "from attention_lessons.launch.command import main; main()",
            "lessons",
            *options,
        ]
        server = subprocess.Popen(command, cwd=tmp_path, env=learners | private, stderr=log)
    try:
        while not (found := re.search(r"http://127.0.0.1:\d+", (tmp_path / "log").read_text())):
            assert server.poll() is None, (tmp_path / "log").read_text()
            time.sleep(0.2)
        yield lambda lesson: f"{found[0]}/lab/tree/{named([lesson])[0].name}?token={token}"
    finally:
        server.terminate()
        server.wait(60)
