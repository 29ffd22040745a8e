"""Set the course up in .venv, then open it, test it or build its site.

python start.py [--edition en|zh] [JupyterLab options]
python start.py test [--all] [pytest options and paths]
python start.py site [--out FOLDER]
"""

import contextlib
import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "installed.txt"

CPU_ADVICE = """\
On Linux, pip takes PyTorch's CUDA build, which is several gigabytes. The course needs only the CPU build.
To get that instead, press Ctrl+C now and run:

    PIP_EXTRA_INDEX_URL=https://download.pytorch.org/whl/cpu python start.py
"""


def install() -> None:
    """Install, unless these very requirements were installed whole, in this very folder."""
    wanted = b"".join((ROOT / name).read_bytes() for name in ("requirements.txt", "pyproject.toml"))
    # An editable install points at the folder, so a move needs a new one.
    fingerprint = hashlib.sha256(wanted + os.fsencode(ROOT)).hexdigest()
    if PYTHON.exists() and STAMP.exists() and STAMP.read_text() == fingerprint:
        return
    if sys.platform == "linux" and "download.pytorch.org" not in os.environ.get("PIP_EXTRA_INDEX_URL", ""):
        print(CPU_ADVICE)
    print("Installing into .venv. The first time takes a few minutes.", flush=True)
    STAMP.unlink(missing_ok=True)
    if subprocess.call([sys.executable, "-m", "venv", VENV]):
        sys.exit("Could not make .venv. On Debian or Ubuntu, install the package python3-venv first.")
    if subprocess.call([PYTHON, "-m", "pip", "install", "-r", "requirements.txt"], cwd=ROOT):
        sys.exit("The installation did not finish; pip's message is above. Run this command again to go on.")
    STAMP.write_text(fingerprint)


def command(arguments: list[str]) -> list[str]:
    if arguments[:1] == ["test"]:
        return ["pytest", "-n", "2", *arguments[1:]]
    if arguments[:1] == ["site"]:
        return ["tools.site", *arguments[1:]]
    return ["tools.lab", *arguments]


def main(arguments: list[str]) -> int:
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    if sys.version_info < (3, 11):  # noqa: UP036 (any Python may run this file)
        sys.exit("The course needs Python 3.11 or newer. This is " + sys.version.split()[0])
    install()
    path = os.pathsep.join([str(PYTHON.parent), os.environ.get("PATH", "")])
    child = subprocess.Popen([PYTHON, "-m", *command(arguments)], cwd=ROOT, env={**os.environ, "PATH": path})
    while True:
        # Ctrl+C reaches the child too, and JupyterLab asks before it stops.
        with contextlib.suppress(KeyboardInterrupt):
            return child.wait()


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("Stopped. Run the command again to go on.")
