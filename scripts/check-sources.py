#!/usr/bin/env python3
"""Runs clang-tidy on each unit of build/compile_commands.json, and compiles each C++ source alone.

The build compiles a folder as one unity file, where a source may lean on its neighbour's includes. Alone, it cannot.
The most common standard headers are precompiled to save time, so a source may still omit those.
"""

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
# The build's flags are GCC's, and Clang reports a deprecated call inside libstdc++ 12.
CLANG_FLAGS = ["-Wno-unknown-warning-option", "-Wno-deprecated-declarations", "-fno-caret-diagnostics"]
PRECOMPILED = "algorithm array cstdint deque functional map memory optional set span string string_view vector"


@cache
def precompiled_header(flags: tuple[str, ...], folder: Path) -> str:
    header = folder / f"{abs(hash(flags))}.h"
    header.write_text("".join(f"#include <{name}>\n" for name in PRECOMPILED.split()))
    subprocess.run(
        ["clang++-19", *flags, "-fpch-instantiate-templates", "-xc++-header", header, "-o", f"{header}.pch", "-w"],
        check=True,
    )
    return f"{header}.pch"


def sources_of(unit: Path) -> list[Path]:
    if unit.is_relative_to(BUILD / "unity"):
        return [ROOT / name for name in re.findall(r'#include "(.*?)"', unit.read_text())]
    return [] if unit.is_relative_to(BUILD) or unit.is_relative_to(ROOT / "cmake") else [unit]


def commands(wanted: set[Path], folder: Path) -> list[list[str]]:
    """The slow ones first, so that all cores stay busy to the end."""
    tidy = []
    alone: dict[Path, list[str]] = {}
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        sources = [source for source in sources_of(Path(entry["file"])) if not wanted or source in wanted]
        if not sources:
            continue
        words = shlex.split(entry["command"])
        flags = [*words[1 : words.index("-o")], *CLANG_FLAGS]
        tidy.append(["clang-tidy-22", "--quiet", f"--config-file={ROOT}/.clang-tidy", entry["file"], "--", *flags])
        header = precompiled_header(tuple(flag for flag in flags if re.match("-(std|O|f|pthread)", flag)), folder)
        for source in sources:
            alone.setdefault(
                source, ["clang++-19", "-fsyntax-only", "-Wshadow", "-include-pch", header, *flags, str(source)]
            )
    return [*tidy, *alone.values()]


def passes(command: list[str]) -> bool:
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if done.returncode != 0:
        print(re.sub(rf"{re.escape(str(BUILD))}/layers/\w+/", "", done.stdout), end="", flush=True)
    return done.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", nargs="*", type=Path, help="only these")
    wanted = {source.resolve() for source in parser.parse_args().sources}
    with TemporaryDirectory() as folder, ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(passes, commands(wanted, Path(folder))))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
