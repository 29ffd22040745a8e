"""Run a submission's steps in a scratch folder, within limits of time and memory. This is not a sandbox."""

import json
import os
import queue
import shutil
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import psutil
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager

from .course import about
from .handed_in import HandedIn
from .names import read

# `passed`: each test that said so, with its last value. `errors`: by cell. `stopped`: why, and where.
Result = dict[str, Any]
_MARK = "ATTENTION_MARKING"  # in the environment of every process that a submission starts
_ONE = ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "TQDM_DISABLE", "PIP_NO_INDEX"]
# All that a submission sees of the teacher's environment: what Python needs to start and to find its files.
_PASSED_ON = """PATH HOME USER LANG LC_ALL LC_CTYPE TZ LD_LIBRARY_PATH PYTHONPATH PYTHONUTF8 HF_HOME
HF_HUB_CACHE SYSTEMROOT SYSTEMDRIVE WINDIR COMSPEC PATHEXT USERNAME USERPROFILE APPDATA LOCALAPPDATA"""
_INSIDE = "__import__('sys').modules['marking_inside']"
_LOAD = f"""import importlib.util as u, sys
spec = u.spec_from_file_location("marking_inside", {str(Path(__file__).with_name("inside.py"))!r})
spec.loader.exec_module(sys.modules.setdefault(spec.name, u.module_from_spec(spec)))"""


class Limits(NamedTuple):
    cell_seconds: int = 180  # twice what students are told, for a slower computer
    seconds: int = 600
    megabytes: int = 3000


class Stopped(Exception):
    """The whole notebook ends here, for the reason that its message's key gives."""


def _family(scratch: str) -> list[psutil.Process]:
    """Also the processes that have left their parent."""
    return [p for p in psutil.process_iter(["environ"]) if (p.info["environ"] or {}).get(_MARK) == scratch]


class Kernel:
    def __init__(self, manager: KernelManager, limits: Limits, stop: threading.Event) -> None:
        self.manager, self.limits, self.stop = manager, limits, stop
        self.client, self.deadline = manager.client(), time.monotonic() + limits.seconds
        self.process = psutil.Process(manager.provisioner.pid)  # type: ignore[union-attr]

    def error_of(self, code: str, seconds: float) -> str:
        """Run the code. Outputs are never listened to, so they cannot earn points or fill the memory."""
        self.client.execute(code, allow_stdin=False, stop_on_error=False)
        interrupt_at = time.monotonic() + seconds
        while True:
            self._watch()
            with suppress(queue.Empty):
                reply = self.client.get_shell_msg(timeout=0.2)["content"]
                return "" if reply["status"] == "ok" else f"{reply.get('ename')}: {reply.get('evalue')}"[:400]
            if time.monotonic() > interrupt_at:
                self.manager.interrupt_kernel()
                interrupt_at += 5

    def _watch(self) -> None:
        if self.stop.is_set() or not self.manager.is_alive():
            raise Stopped("crashed")
        if time.monotonic() > self.deadline:
            raise Stopped("time")
        with suppress(psutil.Error):
            family = [self.process, *self.process.children(recursive=True)]
            if sum(process.memory_info().rss for process in family) > self.limits.megabytes * 1e6:
                raise Stopped("memory")


@contextmanager
def _kernel(name: str, scratch: str, limits: Limits, stop: threading.Event) -> Iterator[Kernel]:
    """The kernel that the teacher's notebook names, if they have it installed. Otherwise this Python."""
    is_installed = name != "python3" and name in KernelSpecManager().find_kernel_specs()
    ours = {"kernel_name": "python3", "kernel_spec_manager": KernelSpecManager(kernel_dirs=[])}
    manager = KernelManager(**({"kernel_name": name} if is_installed else ours))
    manager.connection_file = str(Path(scratch, "kernel.json"))
    env = {name: os.environ[name] for name in _PASSED_ON.split() if name in os.environ}
    env |= dict.fromkeys(_ONE, "1") | dict.fromkeys([_MARK, "TMPDIR", "TEMP", "TMP", "IPYTHONDIR"], scratch)
    manager.start_kernel(cwd=Path(scratch, "work"), env=env, stdout=DEVNULL, stderr=DEVNULL)
    kernel = Kernel(manager, limits, stop)
    try:
        yield kernel
    finally:
        kernel.client.stop_channels()
        manager.shutdown_kernel(now=True)
        for process in (family := _family(scratch)):
            with suppress(psutil.Error):
                process.kill()
        psutil.wait_procs(family, timeout=1)


def run(work: HandedIn, kernel_name: str, files: list[Path], limits: Limits, stop: threading.Event) -> Result:
    result: Result = {"passed": {}, "errors": {}}
    # A test may set a name for the answers to read, if the teacher's own answers read it.
    shared = sorted(set().union(*(read(c.source) for c in work.master if about(c).get("solution"))))
    with TemporaryDirectory(prefix="marking-", ignore_cleanup_errors=True) as scratch:
        (folder := Path(scratch, "work")).mkdir()
        for path in files:
            (shutil.copytree if path.is_dir() else shutil.copy)(path, folder / path.name)
        with _kernel(kernel_name, scratch, limits, stop) as kernel:
            name = "#1"  # if the kernel ends before any step
            try:
                if kernel.error_of(f"exec({_LOAD!r}, {{}}); {_INSIDE}.limit_memory({limits.megabytes})", 600):
                    raise Stopped("crashed")
                for at, (kind, name, code, lends) in enumerate(work.steps):
                    report = Path(scratch, f"{at}.json")
                    if kind in ("given", "test"):
                        names = sorted(work.answers), shared if kind == "test" else None, list(lends)
                        code = f"{_INSIDE}.run(*{(code, *names, str(report))!r})"
                    error = kernel.error_of(code, limits.cell_seconds)
                    if kind == "test" and report.exists():
                        result["passed"][name] = json.loads(report.read_bytes())
                    elif error or kind == "test":
                        result["errors"][name] = error or "RuntimeError: no report"
            except Stopped as problem:
                result["stopped"] = [str(problem), name]
    return result
