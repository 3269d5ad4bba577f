"""What the tests share: kafkalint itself, and a real broker on loopback."""

import atexit
import json
import os
import socket
import subprocess
import tempfile
import time
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from releases import ROOT

KAFKALINT = os.environ.get("KAFKALINT", str(ROOT / "build/kafkalint"))
SEED = int(os.environ.get("SEED", "1"))
REFUSED = ROOT / "build/conformance/refused.jsonl"
EVERY_RELEASE = "EVERY_RELEASE" in os.environ


def kafkalint(files: Mapping[str, str], *arguments: str) -> str:
    """What the program prints as JSON in a new folder that holds the files."""
    with tempfile.TemporaryDirectory() as folder:
        for name, text in files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_text(text)
        command = [KAFKALINT, *arguments, "--format=json"]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode in (0, 1), done.stderr
    return done.stdout


def findings(files: Mapping[str, str], *arguments: str) -> dict[str, list[dict[str, Any]]]:
    """The findings of `check` in each file."""
    by_file: dict[str, list[dict[str, Any]]] = {name: [] for name in files}
    for finding in json.loads(kafkalint(files, "check", *arguments))["diagnostics"]:
        by_file[finding["location"]["file"]].append(finding)
    return by_file


def findings_since(name: str, before: str, after: str, rule: str) -> list[dict[str, Any]]:
    """What one rule says of a change to one file."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, name).write_text(before)
        git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
        for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "before"]):
            subprocess.run([*git, *step], cwd=folder, check=True)
        Path(folder, name).write_text(after)
        command = [KAFKALINT, "--since=HEAD", f"--select={rule}", "--format=json"]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode in (0, 1), done.stderr
    return list(json.loads(done.stdout)["diagnostics"])


def errors(found: list[dict[str, Any]]) -> list[str]:
    return [finding["message"] for finding in found if finding["severity"] == "error"]


def note_refused(found: list[dict[str, Any]], file: str = "") -> None:
    """Records the errors in an input that the real software has refused; see every_error_is_proved.py."""
    REFUSED.parent.mkdir(parents=True, exist_ok=True)
    with REFUSED.open("a") as log:
        for finding in found:
            if finding["severity"] == "error":
                print(json.dumps([finding["rule"], file or finding["location"]["file"], finding["message"]]), file=log)


class Broker(NamedTuple):
    plaintext: str
    sasl: str
    """Takes the user app with the password app-secret, by PLAIN."""


def free_addresses(count: int) -> list[str]:
    listeners = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    addresses = [f"127.0.0.1:{listener.getsockname()[1]}" for listener in listeners]
    for listener in listeners:
        listener.close()
    return addresses


@cache
def class_path() -> str:
    """The jars of the newest release in the Java catalog."""
    release = (ROOT / "tests/conformance/catalog/releases.txt").read_text().split()[-1]
    return subprocess.check_output([ROOT / "tests/conformance/distribution/classpath", release], text=True)


@cache
def broker() -> Broker:
    """One KRaft node of that release for the whole run."""
    folder = tempfile.TemporaryDirectory()
    plaintext, sasl, controller = free_addresses(3)
    listeners = f"PLAINTEXT://{plaintext},SASL_PLAINTEXT://{sasl}"
    Path(folder.name, "server.properties").write_text(f"""
        process.roles=broker,controller
        node.id=1
        controller.quorum.voters=1@{controller}
        controller.listener.names=CONTROLLER
        listeners={listeners},CONTROLLER://{controller}
        advertised.listeners={listeners}
        listener.security.protocol.map=PLAINTEXT:PLAINTEXT,SASL_PLAINTEXT:SASL_PLAINTEXT,CONTROLLER:PLAINTEXT
        sasl.enabled.mechanisms=PLAIN
        listener.name.sasl_plaintext.plain.sasl.jaas.config=\\
          org.apache.kafka.common.security.plain.PlainLoginModule required user_app="app-secret";
        log.dirs=data
        log.cleaner.dedupe.buffer.size=2097152
        group.initial.rebalance.delay.ms=0
        group.min.session.timeout.ms=1000
        offsets.topic.num.partitions=1
        offsets.topic.replication.factor=1
        transaction.state.log.num.partitions=1
        transaction.state.log.replication.factor=1
        transaction.state.log.min.isr=1
    """)
    java = ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx512m", "-cp", class_path()]
    storage = ["kafka.tools.StorageTool", "format", "-t", "a2Fma2FsaW50LWNsdXN0ZQ", "-c", "server.properties"]
    formatted = subprocess.run([*java, *storage], cwd=folder.name, check=False, capture_output=True, text=True)
    assert formatted.returncode == 0, formatted.stdout + formatted.stderr
    log = Path(folder.name, "log")
    with log.open("w") as output:
        process = subprocess.Popen(
            [*java, "kafka.Kafka", "server.properties"], cwd=folder.name, stdout=output, stderr=output
        )
    # The last to be registered runs first.
    for step in (folder.cleanup, process.wait, process.kill):
        atexit.register(step)
    deadline = time.monotonic() + 180
    while "Kafka Server started" not in log.read_text():
        assert process.poll() is None and time.monotonic() < deadline, log.read_text()
        time.sleep(0.2)
    return Broker(plaintext, sasl)
