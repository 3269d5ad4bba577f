"""Runs a bad and a good program for each rule on delivery and each library, and looks for the harm itself.

kafkalint must report the rule in exactly the programs that show it.
"""

import json
import os
import time
import unittest
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from delivery_programs import Program, build, examples, written_programs
from delivery_runs import ORDERS, PATIENCE, Run, prepare
from harness import kafkalint, note_refused

# How long something that would happen at once is given, before it counts as not happening.
GRACE = 3
# Many harms are races, which a busy machine can decide the other way.
ATTEMPTS = 3


def loses_sends(run: Run) -> bool:
    run.process.wait(PATIENCE)
    return run.written() < 10


def connects_for_each_record(run: Run) -> bool:
    assert run.gate and run.wait_for(lambda: run.written() == ORDERS)
    return run.gate.connections > ORDERS


def stops_sending(run: Run) -> bool:
    """The lines come no faster than they are delivered, so only reports can fill a queue."""
    at_once = 10_000 if run.program.name == "page" else 100
    assert run.process.stdin
    for rounds in range(1, 12):
        with suppress(BrokenPipeError):
            run.process.stdin.write(b"line\n" * at_once)
            run.process.stdin.flush()
        goal = rounds * at_once
        if not run.wait_for(lambda goal=goal: run.written() >= goal, GRACE * 3 if run.program.is_bad else PATIENCE):  # type: ignore[misc]
            return "Queue full" in run.printed() or "sarama" in run.program.name
    return False


def waits_for_each_timer(run: Run) -> bool:
    assert run.process.wait(PATIENCE) == 0 and run.written() == 20
    return run.milliseconds_of_writing() >= 18 * 200


def fails_to_close(run: Run) -> bool:
    assert run.wait_for(lambda: f"order {ORDERS - 1}" in run.printed())
    time.sleep(0.5)
    run.process.terminate()
    run.process.wait(PATIENCE)
    return "ConcurrentModificationException" in run.printed()


def commits_unfinished_work(run: Run) -> bool:
    assert run.wait_for(lambda: "started" in run.printed())
    return run.wait_for(run.committed, PATIENCE if run.program.is_bad else GRACE) and "done" not in run.printed()


def last_commit(run: Run) -> int:
    assert run.wait_for(lambda: run.lines("done") == ORDERS)
    run.wait_for(lambda: run.committed() == ORDERS, GRACE if run.program.is_bad else PATIENCE)
    return run.committed()


def commits_one_short(run: Run) -> bool:
    assert run.wait_for(lambda: run.committed() >= ORDERS - 1)
    return last_commit(run) == ORDERS - 1


def refuses_the_store(run: Run) -> bool:
    run.wait_for(lambda: run.lines("done") == ORDERS)
    return "Local: Invalid argument or configuration" in run.printed()


def loses_its_place(run: Run) -> bool:
    """The work is done, and the commit after it is refused."""
    return not run.wait_for(run.committed) and run.lines("done") > 0 and run.process.poll() is not None


def stalls_the_loop(run: Run) -> bool:
    assert run.wait_for(lambda: run.lines("stalled") + run.lines("free") >= 2)
    return run.lines("stalled") > 0


def passes_a_failure(run: Run) -> bool:
    return run.wait_for(lambda: run.committed() == ORDERS) and run.lines("done") < ORDERS


def stops_unnoticed(run: Run) -> bool:
    """A second member makes a rebalance, and goes. The program then neither works nor says why."""
    assert run.wait_for(lambda: run.lines("started"))
    goal = ORDERS
    if run.program.path.endswith(".go"):
        run.rebalance()
        goal += ORDERS
    works = run.wait_for(lambda: run.lines("done") >= goal - 1, GRACE if run.program.is_bad else PATIENCE)
    return not works and run.process.poll() is None and "no such customer" not in run.printed()


def ends_on_a_missing_topic(run: Run) -> bool:
    run.wait_for(lambda: run.lines("done") == ORDERS)
    run.wait_for(lambda: False, PATIENCE if run.program.is_bad else GRACE)
    return "UNKNOWN_TOPIC" in run.printed()


def skips_earlier_records(run: Run) -> bool:
    assert run.wait_for(lambda: run.committed() == ORDERS)
    return run.lines("done") == 0


def sees_no_records(run: Run) -> bool:
    return run.process.wait(PATIENCE) == 0 and run.lines("done") == 0


def hides_a_refusal(run: Run) -> bool:
    return run.process.wait(PATIENCE) == 0 and run.written() == 0


class Harm(NamedTuple):
    shows_in: Callable[[Run], bool]
    work: str = ""


HARMS = {
    "unflushed-producer": Harm(loses_sends),
    "producer-per-record": Harm(connects_for_each_record),
    "unpolled-producer": Harm(stops_sending),
    "slow-synchronous-send": Harm(waits_for_each_timer),
    "consumer-shared-between-threads": Harm(fails_to_close),
    "commit-before-processing": Harm(commits_unfinished_work, "hang"),
    "offset-never-committed": Harm(lambda run: last_commit(run) == 0),
    "commit-off-by-one": Harm(commits_one_short),
    "offset-store-conflict": Harm(refuses_the_store),
    "retry-outlasts-poll-interval": Harm(loses_its_place),
    "remote-call-per-record": Harm(loses_its_place),
    "full-queue-drops-record": Harm(loses_sends),
    "send-outside-transaction": Harm(loses_sends),
    "consumer-stops-unnoticed": Harm(stops_unnoticed, "fail-first"),
    "error-ends-poll-loop": Harm(ends_on_a_missing_topic),
    "starts-at-latest": Harm(skips_earlier_records),
    "single-short-poll": Harm(sees_no_records),
    "producer-made-before-fork": Harm(loses_sends),
    "send-after-close": Harm(loses_sends),
    "blocking-on-event-loop": Harm(stalls_the_loop, "watch-loop"),
    "failed-record-skipped": Harm(passes_a_failure, "fail-first"),
    "send-result-ignored": Harm(hides_a_refusal),
}
GATED = {"producer-per-record", "unflushed-producer"}
# Its page has an example for Spring, which is run with the other tests of Spring.
PAGES = set(HARMS) - {"retry-outlasts-poll-interval"}


def topic_settings(run: Run) -> dict[str, str]:
    refuses = {"max.message.bytes": "10"} if run.program.rule == "send-result-ignored" else {}
    return {"message.timestamp.type": "LogAppendTime"} | refuses


def observe(run: Run, command: list[str]) -> None:
    program = run.program
    report = kafkalint(program.files(), "check", "--preset=production", f"--select={program.rule}")
    found = json.loads(report)["diagnostics"]
    assert bool(found) == program.is_bad, f"the finding: {found}"
    run.start(command, HARMS[program.rule].work)
    try:
        assert HARMS[program.rule].shows_in(run) == program.is_bad, "the harm"
        if any("pile up" in finding["message"] for finding in found):
            assert run.sockets() > ORDERS, "the sockets do not pile up"
    finally:
        run.stop()
    note_refused(found)


def failures_of(programs: list[Program], attempt: int) -> dict[Program, str]:
    with TemporaryDirectory() as folder, ThreadPoolExecutor(10) as pool:
        runs = [Run(each, Path(folder), each.rule in GATED, attempt) for each in programs]
        commands = build({run.program: run.source() for run in runs}, Path(folder))
        prepare(runs, topic_settings)
        outcomes = [(run, pool.submit(observe, run, commands[run.program])) for run in runs]
        return {
            run.program: f"{run.program.id}: {error!r}\n{run.printed()[-1000:] if run.log.exists() else ''}"
            for run, outcome in outcomes
            if (error := outcome.exception())
        }


class DeliveryTest(unittest.TestCase):
    def test_the_harm_shows_where_it_is_reported(self) -> None:
        programs = [each for each in (*examples(PAGES), *written_programs()) if os.environ.get("ONLY", "") in each.id]
        print(f"{len(programs)} programs for {len(HARMS)} rules")
        failures = failures_of(programs, 0)
        for attempt in range(1, ATTEMPTS):
            if failures:
                print("These are run again:", *failures.values(), sep="\n")
                failures = failures_of(list(failures), attempt)
        self.assertEqual(list(failures.values()), [])
