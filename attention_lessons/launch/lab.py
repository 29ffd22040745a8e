"""Run JupyterLab on the first lesson."""

import os
import sys
from importlib import resources
from pathlib import Path
from typing import Any

_FIRST = "00_start_here.ipynb"


def open_lab(root: Path, lessons: Path, options: list[str], edition: str = "en") -> None:
    """Run JupyterLab in `root`, on the first lesson in `lessons`."""
    if edition == "zh":  # only a default: a language chosen under Settings wins
        folders = [os.environ.get("JUPYTER_CONFIG_PATH"), str(Path(__file__).parent / "chinese_lab")]
        os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, folders))
    from jupyterlab import labapp

    ours = [f"--LabApp.default_url=/lab/tree/{(lessons / _FIRST).relative_to(root).as_posix()}"]
    if sys.platform == "linux":  # Windows and macOS have Chinese fonts
        labapp.LabApp.serverapp_class = _server_with_font()
        ours.append("--LabApp.custom_css=True")
    os.chdir(root)
    labapp.main([*ours, *options])


def _server_with_font() -> Any:
    """A server that gives the browser the figures' font. An option would replace the user's settings."""
    from jupyter_server.serverapp import ServerApp
    from traitlets import default

    class Server(ServerApp):
        @default("static_custom_path")
        def _with_font(self) -> list[str]:
            users_own = Path(self.config_dir, "custom")  # first, so that their custom.css wins
            folders = [users_own, Path(__file__).parent / "lab_style", resources.files("pylopdf_fonts_zh_cn")]
            return list(map(str, folders))

    return Server
