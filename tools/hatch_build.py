"""Keep an editable install's .pth file in ASCII.

Python 3.11 and 3.12 read it in the locale's encoding, and do not start if it has a Chinese path in UTF-8.
"""

import zipfile
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class AsciiPath(BuildHookInterface):
    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if version != "editable" or self.root.isascii():
            return
        with zipfile.ZipFile(artifact_path) as wheel:
            files = {entry.filename: (entry, wheel.read(entry)) for entry in wheel.infolist()}
        (pth,) = (name for name in files if name.endswith(".pth"))
        with zipfile.ZipFile(artifact_path, "w") as wheel:
            for name, (entry, content) in files.items():
                if name == pth:
                    content = f"import sys; sys.path.append({self.root!a})\n".encode()
                elif name.endswith("RECORD"):  # the old checksum no longer holds
                    lines = content.decode().splitlines()
                    content = "".join(f"{pth},,\n" if s.startswith(pth) else f"{s}\n" for s in lines).encode()
                wheel.writestr(entry, content)
