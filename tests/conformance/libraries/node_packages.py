"""The releases of Node's clients that kafkalint is held against, and how to get and run them."""

import os
import re
import shutil
import subprocess
from functools import cache
from pathlib import Path

from releases import ROOT

# Oldest first.
KAFKAJS_RELEASES = ["1.12.0", "1.13.0", "1.14.0", "1.15.0", "1.16.0", "2.0.2", "2.1.0", "2.2.4"]
# The name of each one's addon. Both are built against the librdkafka of scripts/conda-tools.
ADDONS = {"node-rdkafka": "node-librdkafka", "@confluentinc/kafka-javascript": "confluent-kafka-javascript"}
CURRENT = {"kafkajs": "2.2.4", "node-rdkafka": "3.6.1", "@confluentinc/kafka-javascript": "1.9.0"}


def compile_addon(modules: Path, package: str) -> None:
    """As one unoptimised file, which takes seconds where the package's own build takes minutes."""
    prefix = Path(subprocess.check_output([ROOT / "scripts/conda-tools", "librdkafka"], text=True).strip()).parent
    node_headers = Path(shutil.which("node") or "node").resolve().parents[1] / "include/node"
    folder = modules / package
    # It specialises templates that the other files use.
    sources = sorted(folder.glob("src/*.cc"), key=lambda file: (file.name != "common.cc", file.name))
    includes = [folder, modules / "nan", node_headers, prefix / "include/librdkafka"]
    (folder / "build").mkdir(exist_ok=True)
    command = ["g++", "-x", "c++", "-", "-std=c++20", "-w", "-shared", "-fPIC", *(f"-I{each}" for each in includes)]
    command += [f"-L{prefix}/lib", f"-Wl,-rpath,{prefix}/lib", "-lrdkafka++", "-lrdkafka"]
    command += ["-o", str(folder / "build" / f"{ADDONS[package]}.node")]
    subprocess.run(command, input="".join(f'#include "{file}"\n' for file in sources), text=True, check=True)


@cache
def install(package: str, release: str) -> Path:
    """The node_modules that holds the release, which is fetched on first use."""
    folder = ROOT / "build/conformance/node" / f"{Path(package).name}-{release}"
    if not (folder / "done").exists():
        folder.mkdir(parents=True, exist_ok=True)
        codecs = ["kafkajs-snappy@1.1.0"] if (package, release) == ("kafkajs", CURRENT["kafkajs"]) else []
        flags = ["--ignore-scripts", "--no-audit", "--no-fund", "--silent", f"--prefix={folder}"]
        subprocess.run(["npm", "install", *flags, f"{package}@{release}", *codecs], check=True)
        if package in ADDONS:
            compile_addon(folder / "node_modules", package)
        (folder / "done").touch()
    return folder / "node_modules"


def environment(packages: dict[str, str]) -> dict[str, str]:
    """For a program that requires these releases."""
    paths = os.pathsep.join(str(install(*each)) for each in packages.items())
    return os.environ | {"NODE_PATH": paths, "KAFKAJS_NO_PARTITIONER_WARNING": "1"}


def bundled_librdkafka(package: str) -> dict[str, str]:
    """By each release of the package that says so."""
    listing = subprocess.check_output(["npm", "view", f"{package}@>=0.1.0", "librdkafka"], text=True)
    return dict(re.findall(r"@([\d.]+) '([\d.]+)'", listing))
