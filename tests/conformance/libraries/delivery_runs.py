"""One run of a program against the broker, seen from outside: its output, its topics and its group's offset."""

import importlib
import os
import re
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from delivery_programs import Program
from harness import broker
from releases import install, releases

sys.path.append(str(install("confluent-kafka", releases("confluent-kafka")[-1])))
confluent = importlib.import_module("confluent_kafka")
admin_api = importlib.import_module("confluent_kafka.admin")

ORDERS = 5
PATIENCE = 60
# On loopback a client can connect and send while its process is still ending.
SECONDS_TO_CONNECT = 0.2


def pipe(source: socket.socket, target: socket.socket) -> None:
    with suppress(OSError):
        while data := source.recv(65536):
            target.sendall(data)
    with suppress(OSError):
        target.shutdown(socket.SHUT_RDWR)
    source.close()


class Gate:
    """An address that leads to the broker. Each new client comes through it, is counted, and waits a moment."""

    def __init__(self) -> None:
        self.server = socket.create_server(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self.server.getsockname()[1]}"
        self.connections = 0
        threading.Thread(target=self.serve, args=broker().plaintext.split(":"), daemon=True).start()

    def serve(self, host: str, port: str) -> None:
        while True:
            client, _ = self.server.accept()
            self.connections += 1
            time.sleep(SECONDS_TO_CONNECT)
            upstream = socket.create_connection((host, int(port)))
            for ends in ((client, upstream), (upstream, client)):
                threading.Thread(target=pipe, args=ends, daemon=True).start()


class Run:
    """The program reads the topic "orders" in one group, and writes one other topic. It gets its own of each."""

    process: subprocess.Popen[bytes]
    observer: Any

    def __init__(self, program: Program, folder: Path, is_gated: bool, attempt: int) -> None:
        self.program = program
        self.input, self.output, self.group = (f"{program.id}_{part}{attempt}" for part in ("in", "out", "group"))
        self.log = folder / f"{program.id}.log"
        self.gate = Gate() if is_gated else None

    def source(self) -> str:
        source = self.program.source.replace("kafka:9092", self.gate.address if self.gate else broker().plaintext)
        source = re.sub(r'(group(\.id", |\.id": |_id=))"\w+"|"billing"', rf'\1"{self.group}"', source)
        source = source.replace('"stock-import"', f'"{self.group}"')
        return re.sub(r'"(stock|audit|logs)"', f'"{self.output}"', source.replace('"orders"', f'"{self.input}"'))

    def start(self, command: list[str], work: str) -> None:
        environment = os.environ | {
            "WORK": work,
            "PYTHONPATH": self.program.python_path(),
            "PYTHONDONTWRITEBYTECODE": "",
        }
        environment["PYTHONPYCACHEPREFIX"] = str(self.log.parent / "compiled")
        settings = {"bootstrap.servers": broker().plaintext, "group.id": self.group, "enable.auto.commit": False}
        self.observer = confluent.Consumer(settings)
        with self.log.open("wb") as log:
            self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=log, stderr=log, env=environment)

    def stop(self) -> None:
        self.process.kill()
        self.process.communicate()
        self.observer.close()

    def wait_for(self, condition: Callable[[], object], seconds: float = PATIENCE) -> bool:
        """False where the program ends or the time passes first."""
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline and self.process.poll() is None:
            if condition():
                return True
            time.sleep(0.2)
        return bool(condition())

    def printed(self) -> str:
        return self.log.read_text(errors="replace")

    def lines(self, word: str) -> int:
        return self.printed().splitlines().count(word)

    def written(self) -> int:
        return int(self.observer.get_watermark_offsets(confluent.TopicPartition(self.output, 0), PATIENCE)[1])

    def milliseconds_of_writing(self) -> int:
        self.observer.assign([confluent.TopicPartition(self.output, 0, 0)])
        records = self.observer.consume(self.written(), PATIENCE)
        return int(records[-1].timestamp()[1] - records[0].timestamp()[1])

    def committed(self) -> int:
        try:
            (place,) = self.observer.committed([confluent.TopicPartition(self.input, 0)], PATIENCE)
        except confluent.KafkaException as error:
            # A new broker has no coordinator yet, and so no commit either.
            if "COORDINATOR" not in error.args[0].name():
                raise
            return 0
        return max(0, int(place.offset))

    def rebalance(self) -> None:
        """Joins the group and leaves it, and then sends more orders."""
        joined = []
        self.observer.subscribe([self.input], on_assign=lambda *_: joined.append(True))
        assert self.wait_for(lambda: self.observer.poll(0.1) is None and joined)
        self.observer.unsubscribe()
        self.observer.poll(0.1)
        send_orders([self.input])

    def sockets(self) -> int:
        count = 0
        for descriptor in Path(f"/proc/{self.process.pid}/fd").iterdir():
            with suppress(OSError):
                count += str(descriptor.readlink()).startswith("socket:")
        return count


def prepare(runs: list[Run], settings: Callable[[Run], dict[str, str]]) -> None:
    """Makes their topics, and fills those that they read."""
    topics = [admin_api.NewTopic(run.input, 1, 1) for run in runs if run.input in run.source()]
    readable = [topic.topic for topic in topics]
    topics += [admin_api.NewTopic(run.output, 1, 1, config=settings(run)) for run in runs if run.output in run.source()]
    admin = admin_api.AdminClient({"bootstrap.servers": broker().plaintext})
    for made in admin.create_topics(topics, request_timeout=PATIENCE).values():
        made.result()
    send_orders(readable)


def send_orders(topics: list[str]) -> None:
    producer = confluent.Producer({"bootstrap.servers": broker().plaintext})
    for topic in topics:
        for number in range(ORDERS):
            producer.produce(topic, f"order {number}")
    assert producer.flush(PATIENCE) == 0
