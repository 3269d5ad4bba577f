"""What the comparisons share: the real tools, kafkalint, and a folder to run both in."""

import json
import os
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

ROOT = Path(__file__).resolve().parents[3]
KAFKALINT = os.environ.get("KAFKALINT", str(ROOT / "build/kafkalint"))
SEED = int(os.environ.get("SEED", "1"))
PROJECTS = int(os.environ.get("PROJECTS", "300"))


@cache
def tool(name: str) -> str:
    return subprocess.check_output([ROOT / "scripts/conda-tools", "deployment"], text=True).strip() + "/" + name


@contextmanager
def project(files: Mapping[str, str]) -> Iterator[Path]:
    """A new folder that holds the files."""
    with TemporaryDirectory() as folder:
        for name, text in files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_text(text)
        yield Path(folder)


def kafkalint(folder: Path, *arguments: str) -> Any:
    """What the program prints as JSON in the folder."""
    done = subprocess.run([KAFKALINT, *arguments, "--format=json"], cwd=folder, capture_output=True, text=True)
    assert done.returncode in (0, 1), done.stderr
    return json.loads(done.stdout)
