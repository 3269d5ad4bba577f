"""check_bench.py PROGRAM FOLDER: times `check` beside ripgrep and conftest.

The projects are written below FOLDER once. Rivals run in turns, so that both meet the same noise.
"""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

import projects
from mixed_monorepo import mixed_monorepo

POLICY = """package main

deny contains "the buffer is smaller than a batch" if input.spring.kafka.producer["buffer-memory"] == "8KB"
"""


def run_once(command, folder):
    start = time.perf_counter()
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
    if process.wait() > 1 or process.returncode < 0:
        sys.exit(f"{command} ended with {process.returncode}")
    return (time.perf_counter() - start) * 1000


def median_times(runs, *rivals):
    """In milliseconds, after one run of each that warms the cache."""
    rounds = [[run_once(*rival) for rival in rivals] for _ in range(runs + 1)]
    return [statistics.median(times) for times in zip(*rounds[1:], strict=True)]


def peak_megabytes(command, folder):
    result = subprocess.run(["/usr/bin/time", "-f", "%M", *command], cwd=folder, capture_output=True, text=True)
    return int(result.stderr.split()[-1]) * 1024 / 1e6


def written(folder, write, size):
    if not folder.exists():
        write(folder, size)
    return folder


def with_history(folder, services):
    """The monorepo as a git repository, in which ten services have changed since the last commit."""
    projects.monorepo(folder, services)
    git = ["git", "-c", "user.name=bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0"]
    for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "base"], ["gc", "-q"]):
        subprocess.run([*git, *step], cwd=folder, check=True)
    for file in sorted(folder.rglob("application.yml"))[:10]:
        file.write_text(file.read_text() + "\nspring.kafka.consumer.properties.max.poll.records: 7\n")


def main(program, scratch):
    check = [program, "check", "."]
    print(f"{os.cpu_count()} cores")

    hook = [program, "check", "services/svc500/src/main/resources/application.yml"]
    changed = written(scratch / "history", with_history, 1000)
    for name, command, folder in (
        ("monorepo", check, written(scratch / "monorepo", projects.monorepo, 1000)),
        ("mixed monorepo", check, written(scratch / "mixed", mixed_monorepo, 40)),
        ("a hook with one file", hook, changed),
    ):
        ours, theirs = median_times(15, (command, folder), (["rg", "-il", "kafka", "."], folder))
        memory = peak_megabytes(command, folder)
        print(f"{name}: {ours:.0f} ms and {memory:.0f} MB; ripgrep {theirs:.0f} ms; ratio {ours / theirs:.2f}")

    since = [*check, "--since", "HEAD"]
    plain, *others = median_times(15, *((command, changed) for command in (check, since, [*since, "--new-only"])))
    for flags, ours in zip(("--since", "--since --new-only"), others, strict=True):
        print(f"{flags}: {ours:.0f} ms; a plain run {plain:.0f} ms; ratio {ours / plain:.2f}")
    print(f"--since: {peak_megabytes(since, changed):.0f} MB")

    shop = Path(__file__).parents[2] / "fixtures/shop"
    projects.write(scratch / "policy/main.rego", POLICY)
    conftest = ["conftest", "test", "--policy", scratch / "policy", "src/main/resources/application.yml"]
    ours, theirs = median_times(100, (check, shop), (conftest, shop))
    print(f"one service: {ours:.1f} ms; conftest on one file {theirs:.1f} ms; ratio {ours / theirs:.2f}")

    linked = written(scratch / "facts", lambda folder, size: projects.facts_files(folder, program, size), 1000)
    with_facts, with_sources = ([program, "check", "topics", "--context", context] for context in ("facts", "sources"))
    ours, theirs = median_times(15, (with_facts, linked), (with_sources, linked))
    memory = peak_megabytes(with_facts, linked)
    print(
        f"1000 facts files: {ours:.0f} ms and {memory:.0f} MB; their sources {theirs:.0f} ms; ratio {ours / theirs:.2f}"
    )


if __name__ == "__main__":
    main(*(Path(argument).resolve() for argument in sys.argv[1:]))
