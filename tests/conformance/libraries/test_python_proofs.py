"""Errors of the Python clients that depend on a topic, a group or an old release. Each has a twin that works."""

import unittest
from typing import Any

from harness import broker, errors, findings, note_refused
from releases import install, releases
from test_python_clients import outcomes

FACTS = "[topics.pairs]\npartitions = 2\n"
CREATE_TOPIC = """from confluent_kafka.admin import AdminClient, NewTopic
admin = AdminClient({"bootstrap.servers": "BROKERS"})
admin.create_topics([NewTopic("pairs", 2, 1)])["pairs"].result()
"""
CONFLUENT_SEND = """from confluent_kafka import Producer
failures = []
producer = Producer({"bootstrap.servers": "BROKERS"})
producer.list_topics("pairs")
producer.produce("pairs", b"paid", partition=CHOICE, on_delivery=lambda error, _: failures.append(error))
producer.flush()
assert failures == [None]
"""
KAFKA_PYTHON_SEND = """from kafka import KafkaProducer
producer = KafkaProducer(bootstrap_servers="BROKERS", max_block_ms=5000)
producer.send("pairs", b"paid", partition=CHOICE).get(10)
"""
AIOKAFKA_SEND = """import asyncio
from aiokafka import AIOKafkaProducer
async def main():
    async with AIOKafkaProducer(bootstrap_servers="BROKERS") as producer:
        await producer.send_and_wait("pairs", b"paid", partition=CHOICE)
asyncio.run(main())
"""
SMALL_BUFFER = """from kafka import KafkaProducer
producer = KafkaProducer(bootstrap_servers="BROKERS", api_version=(2, 5), buffer_memory=CHOICE, max_block_ms=5000)
producer.send("pairs", b"paid").get(10)
"""
STATIC_MEMBER = """from kafka import KafkaConsumer
KafkaConsumer("pairs", bootstrap_servers="BROKERS", group_instance_id="one", group_id=CHOICE).close()
"""
TWO_MEMBERS = """from confluent_kafka import Consumer
shared = {"bootstrap.servers": "BROKERS", "group.id": "pair-CHOICE", "heartbeat.interval.ms": 100}
first = Consumer({**shared, "partition.assignment.strategy": "range"})
first.subscribe(["pairs"])
while not first.assignment():
    first.poll(0.1)
# Another program
from confluent_kafka import Consumer
shared = {"bootstrap.servers": "BROKERS", "group.id": "pair-CHOICE", "heartbeat.interval.ms": 100}
second = Consumer({**shared, "partition.assignment.strategy": "CHOICE"})
second.subscribe(["pairs"])
while not second.assignment():
    first.poll(0.1)
    message = second.poll(0.1)
    assert message is None or not message.error(), message.error()
"""


def findings_in(source: str, requirements: str) -> list[dict[str, Any]]:
    files = {f"program{index}/main.py": part for index, part in enumerate(source.split("# Another program\n"))}
    found = findings(files | {"requirements.txt": requirements, "kafkalint.toml": FACTS})
    return [finding for in_file in found.values() for finding in in_file]


class PythonProofsTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls) -> None:
        library = install("confluent-kafka", releases("confluent-kafka")[-1])
        assert outcomes([CREATE_TOPIC.replace("BROKERS", broker().plaintext)], library) == [None]

    def prove(self, pin: str, template: str, bad: str, good: str, failure: str) -> None:
        package, _, release = pin.partition("==")
        release = release or releases(package)[-1]
        programs = [template.replace("BROKERS", broker().plaintext).replace("CHOICE", each) for each in (bad, good)]
        raised, none = outcomes(programs, install(package, release))
        self.assertRegex(raised or "", failure)
        self.assertIsNone(none)
        refused, working = (findings_in(program, f"{package}=={release}\n") for program in programs)
        self.assertTrue(errors(refused), refused)
        self.assertEqual(errors(working), [])
        note_refused(refused)

    def test_partition_out_of_range(self) -> None:
        self.prove("confluent-kafka", CONFLUENT_SEND, "2", "1", "UNKNOWN_PARTITION")
        self.prove("kafka-python==2.2.21", KAFKA_PYTHON_SEND, "2", "1", "Unrecognized partition")
        self.prove("aiokafka==0.15.0", AIOKAFKA_SEND, "2", "1", "Unrecognized partition")

    def test_buffer_below_one_batch(self) -> None:
        self.prove("kafka-python==2.0.6", SMALL_BUFFER, "8192", "65536", "Failed to allocate memory")

    def test_static_member_needs_a_group(self) -> None:
        self.prove("kafka-python==3.0.13", STATIC_MEMBER, "None", '"static"', "group_instance_id requires group_id")

    def test_members_share_no_assignor(self) -> None:
        self.prove("confluent-kafka", TWO_MEMBERS, "roundrobin", "range", "Inconsistent group protocol")
