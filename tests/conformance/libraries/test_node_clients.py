"""Holds kafkalint against real KafkaJS, node-rdkafka and Confluent's client for JavaScript."""

import json
import re
import subprocess
import unittest
from concurrent.futures import ThreadPoolExecutor
from random import Random
from typing import Any, NamedTuple

from delivery_programs import HERE, VARIANT
from delivery_runs import PATIENCE, admin_api, confluent
from harness import SEED, broker, kafkalint, note_refused
from node_packages import CURRENT, environment

IMPORTS = {
    "kafkajs": 'const { Kafka, CompressionTypes } = require("kafkajs");',
    "node-rdkafka": 'const rdkafka = require("node-rdkafka");\n'
    "const connect = (client) => new Promise((ok, fail) => client.connect({}, (error) => error ? fail(error) : ok()));",
    "@confluentinc/kafka-javascript": 'const { KafkaJS } = require("@confluentinc/kafka-javascript");',
}
# The threads of an addon can hold up an orderly exit.
FRAME = """%s
async function main() {
%s}
const end = (text) => process.stdout.write(`${text}\\n`, () => process.kill(process.pid, "SIGKILL"));
main().then(() => end("went well"), (error) => end(`failed: ${error.name} ${error.message}`));
"""
# Its first connection may take no longer than a second, which a busy machine can miss.
ATTEMPTS = 3


class Script(NamedTuple):
    package: str
    body: str
    release: str = ""

    def packages(self) -> dict[str, str]:
        return {self.package: self.release or CURRENT[self.package]}

    def files(self) -> dict[str, str]:
        source = FRAME % (IMPORTS[self.package], self.body)
        return {"index.js": source, "package.json": json.dumps({"dependencies": self.packages()})}

    def findings(self, rule: str, more_files: dict[str, str] | None = None) -> list[dict[str, Any]]:
        report = kafkalint(self.files() | (more_files or {}), "check", f"--select={rule}")
        return list(json.loads(report)["diagnostics"])

    def run(self) -> str:
        """What it prints, with the suite's broker and with names of its own."""
        source = self.files()["index.js"].replace("kafka:9092", broker().plaintext).replace("kafka:9093", broker().sasl)
        source = re.sub(r'"(orders|stock|billing)"', r'"node-\1"', source)
        command = ["node", "-e", source]
        done = subprocess.run(
            command, env=environment(self.packages()), capture_output=True, text=True, timeout=3 * PATIENCE, check=False
        )
        return done.stdout + done.stderr


class Refusal(NamedTuple):
    rule: str
    words: str
    bad: Script
    good: Script


def refusals() -> list[Refusal]:
    found = []
    for case in re.split(r"^== ", (HERE / "node/refusals.txt").read_text(), flags=re.MULTILINE)[1:]:
        heading = re.match(r"(\S+) (@?[^@:]+)@?(\S*): (.*)\n", case)
        assert heading
        rule, package, release, words = heading.groups()
        bad, good = (Script(package, VARIANT.sub(side, case[heading.end() :]), release) for side in (r"\1", r"\2"))
        found.append(Refusal(rule, words, bad, good))
    return found


def printed_with(script: Script, pattern: str) -> None:
    outputs = []
    for _ in range(ATTEMPTS):
        outputs.append(script.run())
        if re.search(pattern, outputs[-1], re.MULTILINE):
            return
    raise AssertionError(f"{script.body} does not print {pattern}: {outputs[-1]}")


def prove(refusal: Refusal) -> None:
    found = refusal.bad.findings(refusal.rule)
    assert found, f"no finding in {refusal.bad.body}"
    report = json.loads(kafkalint(refusal.good.files(), "check"))["diagnostics"]
    assert not [each for each in report if each["severity"] == "error" or each["rule"] == refusal.rule], report
    printed_with(refusal.bad, f"^failed: .*{re.escape(refusal.words)}")
    printed_with(refusal.good, "^went well")
    note_refused(found)


def random_group(random: Random) -> dict[str, Any]:
    topics = {f"t{number}": random.randint(1, 12) for number in range(random.randint(1, 5))}
    are_alike = random.random() < 0.5
    members = [
        {
            "id": name,
            "topics": sorted(topics if are_alike else random.sample(sorted(topics), random.randint(1, len(topics)))),
        }
        for name in random.sample(
            [f"{first}{number}" for first in "aBé" for number in (1, 2, 10)], random.randint(1, 9)
        )
    ]
    return {"strategy": "kafkajs", "topics": topics, "members": members}


def random_key(random: Random) -> str:
    return "k" + "".join(random.choices("abcXYZ0189-_ÿé€漢😀", k=random.randint(0, 40))) + random.choice(["", "x"])


class NodeClientsTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls) -> None:
        for package, release in CURRENT.items():
            environment({package: release})
        environment({"kafkajs": "1.16.0"})
        admin = admin_api.AdminClient({"bootstrap.servers": broker().plaintext})
        counts = {
            "node-orders": 1,
            "node-stock": 1,
            "node-a": 4,
            "node-b": 4,
            "node-keys": 7,
            "node-snappy": 1,
            "node-sums": 1,
        }
        for made in admin.create_topics([admin_api.NewTopic(*each, 1) for each in counts.items()]).values():
            made.result()

    def test_assigner_and_partitioners(self) -> None:
        random = Random(SEED)
        groups = [random_group(random) for _ in range(500)]
        keys = [random_key(random) for _ in range(2000)]
        lines = "".join(json.dumps(each) + "\n" for each in groups)
        predicted = kafkalint({"in.jsonl": lines}, "assign", "--scenario=in.jsonl").splitlines()
        placed = {
            name: [each["partition"] for each in json.loads(answer)["keys"]]
            for name in ("murmur2", "kafkajs-legacy")
            for answer in [kafkalint({}, "partition", f"--partitioner={name}", "--partitions=1009", *keys)]
        }
        for release, default in (("1.16.0", "kafkajs-legacy"), (CURRENT["kafkajs"], "murmur2")):
            question = json.dumps({"groups": groups, "keys": keys, "partitions": 1009})
            command = ["node", str(HERE / "node/answers.js")]
            real = json.loads(
                subprocess.check_output(command, input=question, text=True, env=environment({"kafkajs": release}))
            )
            for group, dealt, line in zip(groups, real["groups"], predicted, strict=True):
                # A member drops the topics that it does not read; test_two_subscriptions shows that.
                kept = {
                    member["id"]: {
                        topic: numbers
                        for topic, numbers in dealt.get(member["id"], {}).items()
                        if topic in member["topics"]
                    }
                    for member in group["members"]
                }
                self.assertEqual(json.loads(line)["assignment"], kept, group)
            hashes = {"DefaultPartitioner": default, "LegacyPartitioner": "kafkajs-legacy"}
            for name, partitions in real["keys"].items():
                self.assertEqual(partitions, placed[hashes.get(name, "murmur2")], (release, name))
        print(f"KafkaJS: {len(groups)} groups and {len(keys)} keys on two releases")

    def test_refusals(self) -> None:
        with ThreadPoolExecutor(4) as pool:
            proofs = [pool.submit(prove, each) for each in refusals()]
        failures = [repr(error) for each in proofs if (error := each.exception())]
        self.assertFalse(failures, "\n".join(failures))
        print(f"Node: {len(proofs)} refusals")

    def test_two_subscriptions(self) -> None:
        script = Script(
            "kafkajs",
            """const kafka = new Kafka({ brokers: ["kafka:9092"], connectionTimeout: 30000, retry: { retries: 30 } });
const owned = {};
for (const topic of ["node-a", "node-b"]) {
  const consumer = kafka.consumer({ groupId: "node-mixed", heartbeatInterval: 100, maxWaitTimeInMs: 100, retry: {} });
  consumer.on(consumer.events.GROUP_JOIN, ({ payload }) => { owned[topic] = payload.memberAssignment[topic] ?? []; });
  await consumer.subscribe({ topic });
  await consumer.run({ eachMessage: async () => {} });
}
while (owned["node-a"].length === 4) await new Promise((resolve) => setTimeout(resolve, 50));
console.log(`owned ${Object.values(owned).flat().length}`);
""",
        )
        (finding,) = script.findings("mixed-subscriptions")
        self.assertIn("never read", finding["message"])
        flags = ["--strategy=kafkajs", "--topic=a:4", "--topic=b:4", "--member=x:a", "--member=y:b"]
        self.assertEqual(json.loads(kafkalint({}, "assign", *flags))["assignment"], {"x": {"a": [0, 2]}, "y": {}})
        printed_with(script, "^owned 2$")

    def test_a_group_with_another_library(self) -> None:
        script = Script(
            "kafkajs",
            """const consumer = new Kafka({ brokers: ["kafka:9092"] }).consumer({ groupId: "node-shared" });
await consumer.subscribe({ topic: "node-a" });
await consumer.run({ eachMessage: async () => {} });
""",
        )
        other = 'from confluent_kafka import Consumer\nConsumer({"bootstrap.servers": "kafka:9092", "group.id": "node-shared"}).subscribe(["node-a"])\n'
        found = script.findings("no-common-assignor", {"other.py": other})
        self.assertTrue(found)
        member = confluent.Consumer({"bootstrap.servers": broker().plaintext, "group.id": "node-shared"})
        member.subscribe(["node-a"])
        for _ in range(10 * PATIENCE):
            if member.poll(0.1) is None and member.assignment():
                break
        printed_with(script, "supported protocols are incompatible")
        member.close()
        note_refused(found, "index.js")

    def test_a_codec_that_is_not_registered(self) -> None:
        body = """<<||require("kafkajs").CompressionCodecs[CompressionTypes.Snappy] = require("kafkajs-snappy");>>
const consumer = new Kafka({ brokers: ["kafka:9092"] }).consumer({ groupId: "node-<<without||with>>-snappy" });
await consumer.subscribe({ topic: "node-snappy", fromBeginning: true });
await new Promise((resolve, reject) => {
  consumer.on(consumer.events.CRASH, ({ payload }) => reject(payload.error));
  consumer.run({ eachMessage: async () => resolve() });
});
"""
        producer = confluent.Producer({"bootstrap.servers": broker().plaintext, "compression.type": "snappy"})
        producer.produce("node-snappy", "paid " * 100)
        self.assertEqual(producer.flush(PATIENCE), 0)
        writer = """from confluent_kafka import Producer
Producer({"bootstrap.servers": "kafka:9092", "compression.type": "snappy"}).produce("node-snappy", "paid")
"""
        for side, outcome in ((r"\1", "^failed: .*Snappy compression not implemented"), (r"\2", "^went well")):
            script = Script("kafkajs", VARIANT.sub(side, body))
            self.assertEqual(bool(script.findings("unsupported-codec", {"writer.py": writer})), side == r"\1")
            printed_with(script, outcome)

    def test_a_topic_setting_in_the_first_argument(self) -> None:
        keys = [f"vehicle-{number}" for number in range(40)]
        body = f"""const producer = new %s.Producer({{ "bootstrap.servers": "kafka:9092", dr_cb: true%s);
await new Promise((resolve) => producer.connect({{}}, resolve));
producer.setPollInterval(10);
const placed = {{}};
producer.on("delivery-report", (error, report) => {{ placed[report.key] = report.partition; }});
const keys = {json.dumps(keys)};
for (const key of keys) producer.produce("node-keys", null, null, key);
while (Object.keys(placed).length < keys.length) await new Promise((resolve) => setTimeout(resolve, 20));
console.log(keys.map((key) => placed[key]).join(" "));
"""
        ours = 'require("@confluentinc/kafka-javascript")'
        first, second = ', partitioner: "murmur2" }', ' }, { partitioner: "murmur2" }'
        for package, module, arguments, is_lost in (
            ("node-rdkafka", "rdkafka", first, True),
            ("node-rdkafka", "rdkafka", second, False),
            ("@confluentinc/kafka-javascript", f"({ours})", first, False),
            ("@confluentinc/kafka-javascript", f"({ours})", first + ", {}", True),
        ):
            script = Script(package, body % (module, arguments))
            self.assertEqual(bool(script.findings("ineffective-setting")), is_lost, script.body)
            flags = [f"--partitioner={'crc32' if is_lost else 'murmur2'}", "--partitions=7", *keys]
            predicted = [str(each["partition"]) for each in json.loads(kafkalint({}, "partition", *flags))["keys"]]
            printed_with(script, f"^{' '.join(predicted)}$")
