"""A new librdkafka consumer meets two old ones on a real broker, as it does in a rolling restart."""

import importlib
import itertools
import sys
import time
import unittest
from concurrent.futures import ThreadPoolExecutor

from harness import broker, errors, findings_since, note_refused
from releases import install, releases

sys.path.append(str(install("confluent-kafka", releases("confluent-kafka")[-1])))
confluent = importlib.import_module("confluent_kafka")
admin_api = importlib.import_module("confluent_kafka.admin")

TOPIC = "rollouts"
PARTITIONS = 6
KINDS = {
    "default": {},
    "range": {"partition.assignment.strategy": "range"},
    "roundrobin": {"partition.assignment.strategy": "roundrobin"},
    "cooperative": {"partition.assignment.strategy": "cooperative-sticky"},
    "consumer": {"group.protocol": "consumer"},
}


def program(kind):
    settings = {"bootstrap.servers": "kafka:9092", "group.id": "billing"} | KINDS[kind]
    return f"from confluent_kafka import Consumer\n\nConsumer({settings}).subscribe(['orders'])\n"


def roll_out(old, new):
    """The broker's refusal of the new member, or nothing once it has partitions."""
    consumers = []
    refusals: list[str] = []
    try:
        for kind in (old, old, new):
            settings = {"bootstrap.servers": broker().plaintext, "group.id": f"{old}-to-{new}", "log_level": 0}
            quick = {} if kind == "consumer" else {"heartbeat.interval.ms": 100}
            consumers.append(confluent.Consumer(settings | quick | KINDS[kind]))
            consumers[-1].subscribe([TOPIC])
            deadline = time.monotonic() + 90
            while not refusals and {len(each.assignment()) for each in consumers} != {PARTITIONS // len(consumers)}:
                assert time.monotonic() < deadline, f"{old} to {new} did not settle"
                events = [each.poll(0.05) for each in consumers]
                refusals += [event.error().str() for event in events if event is not None and event.error()]
        return "".join(refusals)
    finally:
        for each in consumers:
            each.close()


class RolloutsTest(unittest.TestCase):
    def test_an_error_exactly_where_the_new_member_is_refused(self):
        admin = admin_api.AdminClient({"bootstrap.servers": broker().plaintext})
        admin.create_topics([admin_api.NewTopic(TOPIC, PARTITIONS, 1)])[TOPIC].result()
        pairs = list(itertools.permutations(KINDS, 2))
        with ThreadPoolExecutor(len(pairs)) as threads:
            refusals = list(threads.map(lambda pair: roll_out(*pair), pairs))
        for (old, new), refusal in zip(pairs, refusals, strict=True):
            with self.subTest(old=old, new=new):
                found = findings_since("worker.py", program(old), program(new), "unsafe-rollout")
                self.assertEqual(bool(refusal), bool(errors(found)), refusal)
                self.assertRegex(refusal, "^$|Inconsistent group protocol|The group id does not exist")
                note_refused(found)
        self.assertEqual(sum(map(bool, refusals)), 9)
