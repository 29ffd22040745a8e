"""A Jupyter server extension: save the course's widgets as their snapshots.

A saved widget is only a reference to its kernel, and shows "model not found" once that kernel is gone.
"""

import re
from typing import Any

WIDGET = "application/vnd.jupyter.widget-view+json"


def keep_snapshots(model: dict[str, Any], **_: Any) -> None:
    """A hook that runs before a file is saved. Other people's widgets are left as they are."""
    if model.get("type") != "notebook":
        return
    for cell in model.get("content", {}).get("cells", []):
        for output in list(cell.get("outputs", [])):
            data = output.get("data", {})
            text = "".join(data.get("text/plain", "")) if WIDGET in data else ""
            if text == "<Live>":
                del data[WIDGET]
            elif re.search(r"^.{0,30}: +\d+%\|", text):  # a progress bar, which has gone from the screen too
                cell["outputs"].remove(output)


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(keep_snapshots)
