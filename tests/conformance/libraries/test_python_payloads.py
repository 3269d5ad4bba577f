"""Payloads and codecs on the real Python clients. kafkalint must report an error in exactly the programs that fail."""

import json
import subprocess
import sys
import unittest
from pathlib import Path

from harness import broker, errors, findings, kafkalint, note_refused
from releases import install, releases

TEXT = "value_serializer=lambda value: value.encode()"
JSON = "value_serializer=lambda value: json.dumps(value).encode('utf-8')"
# What the producer is made with, and what is sent.
SENDS = [
    ("", "b'paid'"),
    ("", "'paid'"),
    ("", "'paid'.encode()"),
    ("", "'paid %d' % 1 + str(2)"),
    ("", "b'paid %d' % 1 + b'2'"),
    ("", "{'id': 1}"),
    ("", "json.dumps({'id': 1})"),
    ("", "b'paid', key='a'"),
    ("", "b'paid', key=7"),
    (TEXT, "'paid'"),
    (TEXT, "b'paid'"),
    (TEXT, "{'id': 1}"),
    ("key_serializer=str.encode", "b'paid', key=7"),
    (JSON, "{'id': 1}"),
    (JSON, "json.dumps({'id': 1}).encode()"),
    (JSON, "Order()"),
    ("value_serializer=json.dumps", "{'id': 1}"),
]
PRELUDE = "import asyncio, json\nclass Order:\n    pass\n"
SENDERS = {
    "kafka-python": """from kafka import KafkaProducer
producer = KafkaProducer(bootstrap_servers="BROKERS", SETTINGS)
try:
    producer.send("payloads", SENT).get(20)
finally:
    producer.close(1)
""",
    "aiokafka": """from aiokafka import AIOKafkaProducer
async def main():
    async with AIOKafkaProducer(bootstrap_servers="BROKERS", SETTINGS) as producer:
        await producer.send_and_wait("payloads", SENT)
asyncio.run(main())
""",
    "confluent-kafka": """from confluent_kafka import Producer
producer = Producer({"bootstrap.servers": "BROKERS"})
producer.produce("payloads", SENT)
assert producer.flush(20) == 0
""",
}
CODECS = ["gzip", "snappy", "lz4", "zstd"]
WRITER = """from confluent_kafka import Producer
producer = Producer({"bootstrap.servers": "BROKERS", "compression.type": "CODEC"})
producer.produce("in-CODEC", b"paid " * 100)
assert producer.flush(20) == 0
"""
READERS = {
    "kafka-python": """from kafka import KafkaConsumer
consumer = KafkaConsumer("in-CODEC", bootstrap_servers="BROKERS", auto_offset_reset="earliest")
next(consumer)
""",
    "aiokafka": """import asyncio
from aiokafka import AIOKafkaConsumer
async def main():
    async with AIOKafkaConsumer("in-CODEC", bootstrap_servers="BROKERS", auto_offset_reset="earliest") as consumer:
        await consumer.getone()
asyncio.run(main())
""",
}
CREATE_TOPICS = """from confluent_kafka.admin import AdminClient, NewTopic
admin = AdminClient({"bootstrap.servers": "BROKERS"})
topics = [NewTopic(name, 1, 1) for name in ["payloads", "in-gzip", "in-snappy", "in-lz4", "in-zstd"]]
topics.append(NewTopic("clicks", 1, 1, config={"compression.type": "snappy"}))
for created in admin.create_topics(topics).values():
    created.result()
"""


def run(programs: list[str], *packages: Path) -> list[str | None]:
    """What each program raised, with only these packages installed."""
    command: list[str | Path] = [sys.executable, "-B", "-S", Path(__file__).with_name("run_programs.py")]
    local = json.dumps([program.replace("BROKERS", broker().plaintext) for program in programs])
    env = {"PYTHONPATH": ":".join(map(str, packages))}
    return list(json.loads(subprocess.check_output(command, input=local, env=env, stderr=subprocess.PIPE, text=True)))


def lock(pins: dict[str, str]) -> str:
    return "".join(f'[[package]]\nname = "{name}"\nversion = "{release}"\n\n' for name, release in pins.items())


class PythonPayloadsTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls) -> None:
        writers = [WRITER.replace("CODEC", codec) for codec in CODECS]
        programs = [CREATE_TOPICS, *writers, writers[0].replace("in-gzip", "clicks")]
        assert not any(run(programs, install("confluent-kafka", releases("confluent-kafka")[-1])))

    def compare(self, programs: list[str], pins: dict[str, str], others: dict[str, str], pattern: str) -> None:
        raised = run(programs, *(install(*pin) for pin in pins.items()))
        for program, failure in zip(programs, raised, strict=True):
            files = {"app/main.py": program, "app/poetry.lock": lock(pins), **others}
            files = {name: text.replace("BROKERS", "kafka.example.com:9092") for name, text in files.items()}
            found = [each for in_file in findings(files).values() for each in in_file]
            with self.subTest(program, pins=pins):
                self.assertEqual(bool(errors(found)), failure is not None, (failure, found))
                if failure is not None:
                    self.assertRegex(failure, pattern)
                    note_refused(found)

    def test_payload_types(self) -> None:
        for pin in ["kafka-python==2.2.21", "kafka-python==3.0.13", "aiokafka==0.15.0", "confluent-kafka==2.16.2"]:
            package, release = pin.split("==")
            sends = [send for send in SENDS if "SETTINGS" in SENDERS[package] or not send[0]]
            sender = PRELUDE + SENDERS[package]
            programs = [sender.replace("SETTINGS", settings).replace("SENT", sent) for settings, sent in sends]
            self.compare(programs, {package: release}, {}, "TypeError|AssertionError|AttributeError")

    def test_codecs_of_consumers(self) -> None:
        writers = {f"writer/{codec}.py": WRITER.replace("CODEC", codec) for codec in CODECS}
        for pins in [
            {"kafka-python": "3.0.13"},
            {"kafka-python": "2.2.21", "python-snappy": "0.7.3", "lz4": "4.4.4", "zstandard": "0.23.0"},
            {"aiokafka": "0.12.0", "lz4": "4.4.4"},
            {"aiokafka": "0.12.0", "cramjam": "2.10.0"},
            {"aiokafka": "0.10.0", "cramjam": "2.10.0"},
        ]:
            readers = [READERS[next(iter(pins))].replace("CODEC", codec) for codec in CODECS]
            self.compare(readers, pins, writers, "UnsupportedCodec")

    def test_codec_of_a_producer(self) -> None:
        for package, release in [("kafka-python", "2.2.21"), ("aiokafka", "0.15.0")]:
            sender = PRELUDE + SENDERS[package].replace("SENT", "b'paid'")
            programs = [sender.replace("SETTINGS", f"compression_type='{codec}'") for codec in ["gzip", "lz4"]]
            self.compare(programs, {package: release}, {}, "lz4.* not found")

    def test_examples_of_unsupported_codec(self) -> None:
        page = next(rule for rule in json.loads(kafkalint({}, "rules")) if rule["id"] == "unsupported-codec")
        program = page["bad"]["audit.py"].replace("kafka.example.com:9092", "BROKERS").replace("print", "len")
        library = install("kafka-python", "2.2.21")
        self.assertIn(page["exception"], run([program], library)[0] or "")
        self.assertEqual(run([program], library, install("python-snappy", "0.7.3")), [None])
        note_refused(findings(page["bad"])["poetry.lock"])
