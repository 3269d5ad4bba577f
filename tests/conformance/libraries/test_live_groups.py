"""Holds kafkalint's assignments and partitions against live librdkafka clients on a real broker."""

import importlib
import json
import sys
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from random import Random
from typing import Any

from harness import SEED, broker, kafkalint
from releases import install, releases

sys.path += [str(install(package, releases(package)[-1])) for package in ("confluent-kafka", "kafka-python")]
confluent = importlib.import_module("confluent_kafka")
admin_api = importlib.import_module("confluent_kafka.admin")

TOPICS = {"t0": 1, "t1": 3, "t2": 4, "t3": 7}
GROUPS = 8
Assignment = dict[str, dict[str, list[int]]]


def scenario(random: Random, strategy: str) -> dict[str, Any]:
    common = random.sample(sorted(TOPICS), random.randint(1, 4))
    alike = random.random() < 0.5
    members = [
        {"id": f"c{index}", "topics": common if alike else random.sample(sorted(TOPICS), random.randint(1, 3))}
        for index in range(random.randint(2, 4))
    ]
    return {"strategy": strategy, "topics": TOPICS, "members": members}


def loads(assignment: Assignment) -> list[int]:
    return sorted(sum(map(len, topics.values())) for topics in assignment.values())


class LiveGroupsTest(unittest.TestCase):
    admin: Any

    @classmethod
    def setUpClass(cls) -> None:
        cls.admin = admin_api.AdminClient({"bootstrap.servers": broker().plaintext})
        for made in cls.admin.create_topics([admin_api.NewTopic(*topic, 1) for topic in TOPICS.items()]).values():
            made.result()

    @classmethod
    def tearDownClass(cls) -> None:
        del cls.admin

    def settled(self, group: str, wanted: dict[str, Any]) -> Assignment | None:
        """The coordinator's view, once every member has joined and every partition has an owner."""
        # A question that comes before the broker has a coordinator waits out its whole timeout.
        found = self.admin.describe_consumer_groups([group], request_timeout=2)[group]
        if found.exception() or found.result().state != confluent.ConsumerGroupState.STABLE:
            return None
        assignment: Assignment = {member.client_id: {} for member in found.result().members}
        for member in found.result().members:
            for owned in sorted(member.assignment.topic_partitions, key=lambda each: each.partition):
                assignment[member.client_id].setdefault(owned.topic, []).append(owned.partition)
        partitions = sum(TOPICS[topic] for topic in {topic for each in wanted["members"] for topic in each["topics"]})
        is_whole = len(assignment) == len(wanted["members"]) and sum(loads(assignment)) == partitions
        return assignment if is_whole else None

    def run_group(self, group: str, wanted: dict[str, Any], settings: dict[str, str]) -> Assignment:
        common = {"bootstrap.servers": broker().plaintext, "group.id": group, "heartbeat.interval.ms": 100}
        consumers = [
            confluent.Consumer(common | settings | each.get("own", {}) | {"client.id": each["id"]})
            for each in wanted["members"]
        ]
        for consumer, member in zip(consumers, wanted["members"], strict=True):
            consumer.subscribe(member["topics"])
        deadline = time.monotonic() + 120
        while not (assignment := self.settled(group, wanted)):
            self.assertLess(time.monotonic(), deadline, wanted)
            for consumer in consumers:
                consumer.poll(0.03)
        for consumer in consumers:
            consumer.close()
        return assignment

    def test_assignors(self) -> None:
        random = Random(SEED)
        for strategy in ("range", "roundrobin", "cooperative-sticky"):
            scenarios = [scenario(random, strategy) for _ in range(GROUPS)]
            lines = "".join(json.dumps(each) + "\n" for each in scenarios)
            predictions = kafkalint({"in.jsonl": lines}, "assign", "--scenario=in.jsonl").splitlines()
            # Range is left to the default list, so that the coordinator's choice is tested too.
            settings = {} if strategy == "range" else {"partition.assignment.strategy": strategy}
            # A group spends its time waiting for rebalances.
            with ThreadPoolExecutor(GROUPS) as pool:
                runs = [
                    pool.submit(self.run_group, f"{strategy}-{i}", each, settings) for i, each in enumerate(scenarios)
                ]
            for wanted, run, line in zip(scenarios, runs, predictions, strict=True):
                real, predicted = run.result(), json.loads(line)["assignment"]
                with self.subTest(wanted):
                    if strategy != "cooperative-sticky":
                        self.assertEqual(real, predicted)
                    elif all(each["topics"] == wanted["members"][0]["topics"] for each in wanted["members"]):
                        self.assertEqual(loads(real), loads(predicted))
                    else:
                        # With unlike subscriptions the result depends on the order in which the members joined.
                        self.assertLessEqual(abs(loads(real)[-1] - loads(predicted)[-1]), 1)
            print(f"librdkafka {confluent.libversion()[0]}: {len(scenarios)} live groups under {strategy}")

    def test_the_assignor_fix_survives_a_rolling_restart(self) -> None:
        files = {
            "consumer.properties": "group.id=shop\npartition.assignment.strategy=range\n",
            "kafkalint.toml": "topics.t1.partitions = 3\ntopics.t3.partitions = 7\n"
            'groups.shop = { members = 2, topics = ["t1", "t3"] }\n',
        }
        (finding,) = json.loads(kafkalint(files, "check", "--client=librdkafka"))["diagnostics"]
        (edit,) = finding["fix"]["edits"]

        def run(*lists: str) -> Assignment:
            members = [
                {"id": f"c{index}", "topics": ["t1", "t3"], "own": {"partition.assignment.strategy": names}}
                for index, names in enumerate(lists)
            ]
            return self.run_group("rolling " + " ".join(lists), {"members": members}, {})

        self.assertEqual(loads(run("range", edit["text"])), [4, 6])
        self.assertEqual(loads(run(edit["text"], edit["text"])), [5, 5])

    def test_partitioners(self) -> None:
        keys = [f"vehicle-{number}" for number in range(200)]

        def predicted(partitioner: str) -> list[int]:
            answer = kafkalint({}, "partition", f"--partitioner={partitioner}", "--partitions=7", *keys)
            return [each["partition"] for each in json.loads(answer)["keys"]]

        for settings, partitioner in (
            ({}, "crc32"),
            ({"partitioner": "murmur2_random"}, "murmur2"),
            ({"partitioner": "fnv1a_random"}, "fnv1a"),
        ):
            producer = confluent.Producer({"bootstrap.servers": broker().plaintext} | settings)
            reports: dict[bytes, Any] = {}
            for key in keys:
                producer.produce("t3", key=key, on_delivery=lambda _, sent, to=reports: to.update({sent.key(): sent}))
            producer.flush()
            self.assertEqual([reports[key.encode()].partition() for key in keys], predicted(partitioner))

        producer = importlib.import_module("kafka").KafkaProducer(bootstrap_servers=broker().plaintext)
        sends = [producer.send("t3", b"", key.encode()) for key in keys]
        self.assertEqual([send.get(60).partition for send in sends], predicted("murmur2"))
        producer.close()
