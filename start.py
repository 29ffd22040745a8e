"""Set the course up in .venv, then open it or run one of its commands.

python start.py [--edition en|zh] [JupyterLab options]
python start.py download [en|zh|NAME ...]          the pretrained models of lesson 12
python start.py label MODEL FILE                   label a file with a model from lesson 10
python start.py grade FOLDER                       mark either assignment's submissions
python start.py site [--out FOLDER]
python start.py test [--all] [pytest options and paths]
python start.py update [LESSON ...] [--accept]     for authors, after editing a lesson
"""

from __future__ import annotations  # Python 3.7 must get as far as being told that it is too old

import contextlib
import hashlib
import os
import shlex
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "installed.txt"
CPU_INDEX = "https://download.pytorch.org/whl/cpu"
OLDEST, NEWEST = (3, 11), (3, 14)  # the Pythons for which the pinned packages exist
LONGEST_FOLDER = 67  # Windows allows a path 259 characters, and PyTorch's longest takes the rest
# Each command's extra in pyproject.toml, and the module that it runs.
COMMANDS = {
    "download": ("", ["tools.download"]),
    "label": ("", ["attention_lessons.launch.label"]),
    "grade": ("grade", ["tools.marking"]),
    "test": ("test", ["pytest", "-n", "2"]),
    "site": ("site", ["tools.site"]),
    "update": ("author", ["tools.update"]),
}
# Fails if the environment's Python does not start, or lacks one of the modules named after it.
PROBE = "import importlib.util as u, sys; sys.exit(not all(map(u.find_spec, sys.argv[1:])))"
NEEDED = ["pip", "helpers.toy_sets", "jupyterlab", "torch", "ipykernel", "matplotlib", "pandas", "sklearn"]

# In both languages at once, since an older Python cannot read the catalogue of messages.
WRONG_PYTHON = (
    "This is Python {0}.{1}, and the course needs 3.11 to 3.14: install one from python.org, and use that.\n"
    "当前是 Python {0}.{1}，而课程需要 3.11 到 3.14：请从 python.org 安装其中一个版本，再用它运行本命令。"
)


def say(key: str, **values: object) -> str:
    import attention_lessons  # noqa: F401 (it adds its messages)
    from helpers.messages import section

    edition = "zh" if "--edition zh" in " ".join(sys.argv).replace("=", " ") else "en"
    return section("start", edition)[key].format(**values)


def again_with(name: str, value: str) -> str:
    """This command with one environment variable set, as the user's shell writes it."""
    # The full path, since `py -3.12` or an alias leaves no trace of what was typed.
    words = [sys.executable, *sys.argv]
    if sys.platform != "win32" or "MSYSTEM" in os.environ:  # that is Git Bash
        return shlex.join(["env", f"{name}={value}", *words])
    if "PROMPT" in os.environ:  # only cmd defines it
        return f'set "{name}={value}" && ' + " ".join(f'"{word}"' for word in words)
    return f'$env:{name}="{value}"; & ' + " ".join("'" + word.replace("'", "''") + "'" for word in words)


def allows_long_paths() -> bool:
    if sys.platform != "win32":
        return True
    import winreg

    with contextlib.suppress(OSError):
        key = winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, r"SYSTEM\CurrentControlSet\Control\FileSystem")
        return bool(winreg.QueryValueEx(key, "LongPathsEnabled")[0])
    return False


def has(modules: list[str]) -> bool:
    with contextlib.suppress(OSError):
        return not subprocess.run([str(PYTHON), "-I", "-c", PROBE, *modules], capture_output=True).returncode
    return False


def install(extra: str = "") -> None:
    """Install what the lessons need, and `extra` of pyproject.toml, unless they are here already."""
    wanted = b"".join((ROOT / name).read_bytes() for name in ("requirements.txt", "pyproject.toml"))
    # An editable install points at the folder, so a move needs a new one.
    fingerprint = hashlib.sha256(wanted + os.fsencode(ROOT)).hexdigest()
    done = STAMP.read_text("ascii", "replace").split("\n") if STAMP.exists() else []  # then its extras
    if fingerprint not in done or not has(NEEDED):
        done = [fingerprint]
        make_environment(anew=not has(["pip"]) or not is_at_home())
    elif not extra or extra in done:
        return
    else:
        print(say("adding", extra=extra), flush=True)
    install_packages(extra)
    if not has(NEEDED):  # pip takes a package whose files are gone for installed
        make_environment(anew=True)
        install_packages(extra)
    STAMP.write_text("\n".join([*done, extra]))


def is_at_home() -> bool:
    """Whether .venv was made by this version of Python, in this place. Its scripts name the place."""
    with contextlib.suppress(OSError):
        settings = (VENV / "pyvenv.cfg").read_text("utf-8", "replace")
        return "version = {}.{}.".format(*sys.version_info) in settings and str(VENV) in settings
    return False


def make_environment(anew: bool) -> None:
    if len(str(ROOT)) > LONGEST_FOLDER and not allows_long_paths():
        sys.exit(say("long_path", length=len(str(ROOT)), most=LONGEST_FOLDER))
    print(say("mending" if anew and VENV.exists() else "installing"), flush=True)
    STAMP.unlink(missing_ok=True)
    outside = getattr(sys, "_base_executable", sys.executable)  # the user may have activated .venv
    if anew and subprocess.call([outside, "-m", "venv", "--clear", str(VENV)]):
        sys.exit(say("no_venv"))


def pip(*arguments: str) -> int:
    # Compiling every module would double the time, and most are never imported.
    return subprocess.call([PYTHON, "-m", "pip", "install", "--no-compile", *arguments], cwd=ROOT)


def install_torch(pin: str, last_pins: list[str]) -> bool:
    """On Linux, get PyTorch's CPU build. Returns False if .venv has a PyTorch that the user chose."""
    folders = [*VENV.glob("lib/*/site-packages"), VENV / "Lib/site-packages"]
    found = [path.stem.replace("-", "==") for folder in folders for path in folder.glob("torch-*.dist-info")]
    if found and found[0].removesuffix("+cpu") not in [pin, *last_pins]:
        print(say("own_torch", version=found[0].partition("==")[2]), flush=True)
        return False
    has_chosen = any("pytorch" in os.environ.get(f"PIP_{kind}INDEX_URL", "") for kind in ("", "EXTRA_"))
    if sys.platform == "linux" and not has_chosen and not {pin, f"{pin}+cpu"} & set(found):
        # PyPI's build brings gigabytes of CUDA. Only this one package is asked of PyTorch's own index.
        options = ["--no-deps", "--retries=0", "--timeout=20", "--extra-index-url", CPU_INDEX]
        if pip(*options, f"{pin}+cpu"):
            print(say("cpu"), flush=True)
    return True


def install_packages(extra: str) -> None:
    pins = [line for line in (ROOT / "requirements.txt").read_text().splitlines() if "==" in line]
    file, torch = VENV / "pins.txt", next(pin for pin in pins if pin.startswith("torch=="))
    if not install_torch(torch, file.read_text().split() if file.exists() else []):
        pins.remove(torch)
    file.write_text("\n".join(pins))
    if pip("-c", ".venv/pins.txt", "-e", f".[{extra}]" if extra else "."):
        sys.exit(say("unfinished", command=again_with("PIP_INDEX_URL", "https://MIRROR/simple")))


def command(arguments: list[str]) -> list[str]:
    if arguments and arguments[0] in COMMANDS:
        return [*COMMANDS[arguments[0]][1], *arguments[1:]]
    return ["tools.lab", *arguments]


def main(arguments: list[str]) -> int:
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    if not OLDEST <= sys.version_info[:2] <= NEWEST:
        sys.exit(WRONG_PYTHON.format(*sys.version_info))
    from attention_lessons.launch import print_anything

    print_anything()
    # pip compiles nothing here, so without Python's own cache every start would compile PyTorch again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    if arguments[:1] == ["--edition"] and set(arguments[2:3]) & COMMANDS.keys():
        arguments = [*arguments[2:], *arguments[:2]]
    name = arguments[0] if arguments else ""
    install(COMMANDS[name][0] if name in COMMANDS else "")
    path = os.pathsep.join([str(PYTHON.parent), os.environ.get("PATH", "")])
    # The paths of these two are the user's, and a file among them must not pass for a module.
    folder, safe = (None, ["-P"]) if name in ("label", "grade") else (ROOT, [])
    child = subprocess.Popen(
        [str(PYTHON), *safe, "-m", *command(arguments)], cwd=folder, env={**os.environ, "PATH": path}
    )
    while True:
        # Ctrl+C reaches the child too, and JupyterLab asks before it stops.
        with contextlib.suppress(KeyboardInterrupt):
            return child.wait()


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(say("stopped"))
