"""Runs small programs on the real Python clients. kafkalint must report an error in exactly those that fail."""

import json
import subprocess
import sys
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import EVERY_RELEASE, broker, errors, findings, note_refused
from releases import install, releases

PROCESSES = 4
LOGIN = 'sasl_mechanism="PLAIN", sasl_plain_username="app", sasl_plain_password="app-secret"'
SASL = 'security_protocol="SASL_PLAINTEXT"'

PRODUCER_ARGUMENTS = f"""
    linger_ms=5
    lingerms=5
    retries=3
    batch_size=32768
    max_batch_size=32768
    buffer_memory=65536
    buffer_memory=8192, max_block_ms=2000
    group_id="g"
    value_deserializer=str
    acks=0
    acks="all"
    acks="1"
    compression_type="gzip"
    compression_type="GZIP"
    compression_type="none"
    compression_type=None
    enable_idempotence=True
    enable_idempotence=True, acks=1
    enable_idempotence=True, acks=-1
    enable_idempotence=True, retries=0
    enable_idempotence=True, max_in_flight_requests_per_connection=5
    enable_idempotence=True, max_in_flight_requests_per_connection=6
    transactional_id="tx", acks=0
    {SASL}, {LOGIN}
    {SASL}, sasl_mechanism="PLAIN", sasl_plain_username="app"
    {SASL}, sasl_plain_username="app", sasl_plain_password="app-secret"
    {LOGIN}
"""
CONSUMER_ARGUMENTS = """
    auto_offset_reset="smallest"
    auto_offset_reset="beginning"
    acks=1
    group_instance_id="one"
    session_timeout_ms=305000
    session_timeout_ms=40000, request_timeout_ms=40000
    session_timeout_ms=10000, heartbeat_interval_ms=10001
    session_timeout_ms=10000, heartbeat_interval_ms=10000
    request_timeout_ms=540000
    connections_max_idle_ms=30000
    fetch_max_wait_ms=305000
    isolation_level="read_committed"
    isolation_level="READ_COMMITTED"
    isolation_level="committed"
    security_protocol="plaintext"
    partition_assignment_strategy=[RoundRobinPartitionAssignor], auto_offset_reset="earliest"
    partition_assignment_strategy="roundrobin", auto_offset_reset="earliest"
    partition_assignment_strategy=["roundrobin"], auto_offset_reset="earliest"
"""
AIOKAFKA_ARGUMENTS = {"Producer": ["acks=2", 'security_protocol="SSL"'], "Consumer": ["max_poll_records=0"]}

KAFKA_PYTHON = {
    "Producer": """from kafka import KafkaProducer
producer = KafkaProducer(bootstrap_servers="{brokers}", {arguments})
try:
    producer.send("programs", b"paid").get(5)
finally:
    producer.close(1)
""",
    "Consumer": """from kafka import KafkaConsumer
from kafka.coordinator.assignors.roundrobin import RoundRobinPartitionAssignor
consumer = KafkaConsumer("programs", bootstrap_servers="{brokers}", group_id="{name}", {arguments})
if "partition_assignment" in '''{arguments}''':
    # One long poll: 3.0 can stay without partitions for good when a poll times out during the join.
    assert consumer.poll(25_000)
consumer.close()
""",
}
AIOKAFKA = {
    "Producer": """import asyncio
from aiokafka import AIOKafkaProducer
async def main():
    async with AIOKafkaProducer(bootstrap_servers="{brokers}", {arguments}) as producer:
        await producer.send_and_wait("programs", b"paid")
asyncio.run(main())
""",
    "Consumer": """import asyncio
from aiokafka import AIOKafkaConsumer
from aiokafka.coordinator.assignors.roundrobin import RoundRobinPartitionAssignor
async def main():
    async with AIOKafkaConsumer("programs", bootstrap_servers="{brokers}", group_id="{name}", {arguments}):
        pass
asyncio.run(main())
""",
}

# These have no brokers, and so connect to nothing.
CONFLUENT_CALLS = """
    Producer({"on_delivery": print, "error_cb": print, "stats_cb": print, "throttle_cb": print, "logger": None})
    Producer({"on_commit": print})
    Producer({"error_cb": "log"})
    Producer({"delivery.report.only.error": True})
    Producer({"delivery.report.only.error": "true"})
    Producer({"value.serializer": str})
    SerializingProducer({"value.serializer": str})
    SerializingProducer({"schema.registry.url": "registry"})
    Producer({"enable.idempotence": True, "linger.ms": 1e2, "batch.size": 1e4, "client.id": None})
    Producer({"linger.ms": None})
    Producer({"acks": True})
    Producer({"default.topic.config": {"acks": 1, "linger.ms": 5}})
    Producer({"linger_ms": 5})
    Producer({"linger.ms": 2000, "message.timeout.ms": 1000})
    Producer({"security.protocol": "SASL_PLAINTEXT", "sasl.mechanism": "PLAIN", "sasl.username": "app"})
    Consumer({"group.id": "g", "partition.assignment.strategy": "range,cooperative-sticky"})
    Consumer({"group.id": "g", "on_commit": print})
    Consumer({"group.id": "g", "on_delivery": print})
    Consumer({"auto.offset.reset": "earliest"})
    Consumer({"group.id": "g", "partition.assignment.strategy": ["range"]})
    Consumer({"group.id": "g", "rebalance_cb": "log"})
    Consumer({"group.id": "g", "value.deserializer": str})
    DeserializingConsumer({"group.id": "g", "value.deserializer": str})
    DeserializingConsumer({"group.id": "g", "schema.registry.url": "registry"})
"""


def lines(text: str) -> list[str]:
    return [line.strip() for line in text.strip().splitlines()]


def outcomes(programs: list[str], library: Path) -> list[str | None]:
    """What each program raised. Some wait until they are stopped, so neighbours go to different processes."""

    def run_share(first: int) -> list[str | None]:
        command: list[str | Path] = [sys.executable, "-B", Path(__file__).with_name("run_programs.py")]
        share = json.dumps(programs[first::PROCESSES])
        env = {"PYTHONPATH": str(library)}
        return list(
            json.loads(subprocess.check_output(command, input=share, env=env, stderr=subprocess.PIPE, text=True))
        )

    with ThreadPoolExecutor(PROCESSES) as pool:
        shares = list(pool.map(run_share, range(PROCESSES)))
    return [shares[index % PROCESSES][index // PROCESSES] for index in range(len(programs))]


class PythonClientsTest(unittest.TestCase):
    def compare(self, package: str, release: str, programs: dict[str, str]) -> None:
        files = {f"p{index}/main.py": source for index, source in enumerate(programs.values())}
        pins = {name.replace("main.py", "requirements.txt"): f"{package}=={release}\n" for name in files}
        found = findings(files | pins, ".")
        failures = outcomes(list(programs.values()), install(package, release))
        disagreements = [
            f"{title}: {failure} / {errors(found[name])}"
            for title, name, failure in zip(programs, files, failures, strict=True)
            if (failure is not None) != bool(errors(found[name]))
        ]
        for name, failure in zip(files, failures, strict=True):
            if failure is not None:
                note_refused(found[name])
        failed = sum(failure is not None for failure in failures)
        print(f"{package} {release}: {len(programs)} programs, {failed} fail, {len(disagreements)} disagreements")
        with self.subTest(release):
            self.assertEqual(len(disagreements), 0, "\n".join(["", *disagreements]))
            self.assertTrue(5 < failed < len(programs) - 5)

    def compare_arguments(self, package: str, release: str, templates: dict[str, str]) -> None:
        programs = {}
        for role, table in (("Producer", PRODUCER_ARGUMENTS), ("Consumer", CONSUMER_ARGUMENTS)):
            for index, arguments in enumerate(lines(table) + AIOKAFKA_ARGUMENTS[role] * (package == "aiokafka")):
                brokers = broker().sasl if SASL in arguments else broker().plaintext
                name = f"{package}-{release}-{index}"
                programs[f"{role}({arguments})"] = templates[role].format(
                    brokers=brokers, name=name, arguments=arguments
                )
        self.compare(package, release, programs)

    def test_kafka_python(self) -> None:
        for release in ["2.0.6", "2.1.6", "2.2.21", "2.3.3", "3.0.13"] if EVERY_RELEASE else ["2.2.21", "3.0.13"]:
            self.compare_arguments("kafka-python", release, KAFKA_PYTHON)

    def test_aiokafka(self) -> None:
        for release in ["0.12.0", "0.13.0", "0.14.0", "0.15.0"] if EVERY_RELEASE else ["0.15.0"]:
            self.compare_arguments("aiokafka", release, AIOKAFKA)

    def test_confluent_kafka(self) -> None:
        programs = {
            call: f"from confluent_kafka import {call.split('(')[0]}\n{call}\n" for call in lines(CONFLUENT_CALLS)
        }
        for release in ("2.3.0", releases("confluent-kafka")[-1]):
            self.compare("confluent-kafka", release, programs)
