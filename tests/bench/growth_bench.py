"""growth_bench.py PROGRAM FOLDER [WORD...]: grows a project tenfold along each axis of each reader.

It fails where the time grows much faster than the project. Only the axes whose names hold a WORD run, if any is given.
"""

import os
import subprocess
import sys
from pathlib import Path

import code_axes
import file_axes
import projects
from check_bench import written

# Linear work grows 10 times, and quadratic work 100 times. Larger data also misses the processor's caches more often.
WORST_FACTOR = 20
RUNS = 3


def cost(command, folder):
    """The processor's time in milliseconds, and the peak of memory in megabytes."""
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        sys.exit(f"{command} ended with status {status} in {folder}")
    return (usage.ru_utime + usage.ru_stime) * 1000, usage.ru_maxrss / 1000


def main(program, scratch, words):
    too_slow = []
    for axis, (usual, write) in (projects.AXES | file_axes.AXES | code_axes.AXES).items():
        if words and not any(word in axis for word in words):
            continue
        command = [program, "check", ".", *file_axes.FLAGS.get(axis, [])]
        folders = [written(scratch / f"{axis}-{size}", write, size) for size in (usual, usual * 10)]
        (small, less), (large, more) = (min(cost(command, folder) for _ in range(RUNS)) for folder in folders)
        print(
            f"{axis:<24}{usual:>5} to {usual * 10:<6}{small:>6.0f} to {large:>5.0f} ms (x{large / small:4.1f})"
            f"{less:>5.0f} to {more:>4.0f} MB",
            flush=True,
        )
        if large > WORST_FACTOR * small:
            too_slow.append(axis)
    if too_slow:
        sys.exit(f"more than {WORST_FACTOR} times slower: {', '.join(too_slow)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve(), sys.argv[3:])
