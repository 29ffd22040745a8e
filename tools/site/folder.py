"""Replace an earlier build without destroying anybody's work."""

import hashlib
import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

MANIFEST = ".site-manifest.json"
# File browsers and Jupyter leave these behind when somebody only looks.
LITTER = {MANIFEST, ".DS_Store", "Thumbs.db", "desktop.ini", ".ipynb_checkpoints"}


class NotOurs(Exception):
    """The output folder holds something that no build wrote."""


def _fingerprints(folder: Path) -> dict[str, str]:
    return {
        path.relative_to(folder).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest()
        for path in sorted(folder.rglob("*"))
        if path.is_file() and LITTER.isdisjoint(path.relative_to(folder).parts)
    }


def _require_ours(out: Path) -> None:
    if not out.exists() or (out.is_dir() and all(path.name in LITTER for path in out.iterdir())):
        return
    try:
        built = json.loads((out / MANIFEST).read_text(encoding="utf-8"))
    except (OSError, ValueError):
        raise NotOurs(
            f"{out} was not built by this command, so it was left alone. Give --out a new or empty folder."
        ) from None
    # Handouts run where they lie, so a learner's answers may be in here.
    if changed := [name for name, digest in _fingerprints(out).items() if built.get(name) != digest]:
        raise NotOurs(
            f"{out} was left alone, as files in it were added or changed since it was built: "
            f"{', '.join(changed[:5])}{', ...' if len(changed) > 5 else ''}. "
            "Move or delete them, or give --out another folder."
        )


@contextmanager
def replacing(out: Path) -> Iterator[Path]:
    """Yield an empty folder, whose contents replace those of `out` unless the build fails."""
    _require_ours(out)
    with TemporaryDirectory() as temporary:
        fresh = Path(temporary) / "site"
        fresh.mkdir()
        yield fresh
        (fresh / MANIFEST).write_text(json.dumps(_fingerprints(fresh), indent=0), encoding="utf-8")
        # `out` itself stays, since it may be somebody's working directory.
        for old in out.glob("*"):
            if old.is_dir() and not old.is_symlink():
                shutil.rmtree(old)
            elif old.name != MANIFEST:  # if a deletion fails, the next build still knows the folder
                old.unlink()
        shutil.copytree(fresh, out, dirs_exist_ok=True)
