"""Runs small programs on the real Go clients. kafkalint must report an error in exactly those that fail."""

import importlib
import sys
import unittest
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from string import Template
from typing import Any, NamedTuple

from go_programs import GO_MOD, build, panics
from harness import broker, errors, findings, note_refused
from releases import install, releases

sys.path.append(str(install("confluent-kafka", releases("confluent-kafka")[-1])))
confluent = importlib.import_module("confluent_kafka")
admin_api = importlib.import_module("confluent_kafka.admin")

IMPORTS = {
    "confluent-kafka-go": "github.com/confluentinc/confluent-kafka-go/v2/kafka",
    "sarama": "github.com/IBM/sarama",
    "kafka-go": "github.com/segmentio/kafka-go",
    "franz-go": "github.com/twmb/franz-go/pkg/kgo",
}
PROGRAM = Template("""package main

import (
    "context"
    "time"
    "$library"
)

func check(err error) {
    if err != nil {
        panic(err)
    }
}

func main() {
    ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
    defer cancel()
    $body
    _ = ctx
}
$declarations
""")

# These have no brokers, and so connect to nothing.
CONFLUENT_SETTINGS = """
    Producer "linger.ms": 5, "go.delivery.reports": false, "go.events.channel.size": 10
    Producer "go.logs.channel.enable": false, "go.batch.producer": false, "go.produce.channel.size": 10
    Producer "go.delivery.report.fields": "key"
    Producer "default.topic.config": kafka.ConfigMap{"acks": 1}
    Producer "lingr.ms": 5
    Producer "buffer.memory": 1024
    Producer "go.events.channel.enable": true
    Producer "go.delivery.reports": "false"
    Producer "go.events.channel.size": "10"
    Producer "delivery.report.only.error": true
    Producer "delivery.report.only.error": false
    Producer "compression.type": "zip"
    Producer "enable.idempotence": true, "acks": 1
    Producer "enable.idempotence": true, "acks": "all"
    Producer "transactional.id": "tx", "acks": 0
    Producer "linger.ms": 2000, "message.timeout.ms": 1000
    Producer "security.protocol": "SASL_PLAINTEXT", "sasl.mechanism": "PLAIN", "sasl.username": "app"
    Consumer "group.id": "g", "go.application.rebalance.enable": true, "go.events.channel.size": 10
    Consumer "auto.offset.reset": "earliest"
    Consumer "group.id": "g", "go.delivery.reports": false
    Consumer "group.id": "g", "auto.offset.reset": "none"
    Consumer "group.id": "g", "max.poll.interval.ms": 10000, "session.timeout.ms": 20000
    Consumer "group.id": "g", "partition.assignment.strategy": "range,cooperative-sticky"
    AdminClient "go.logs.channel.enable": true
    AdminClient "go.events.channel.size": 10
"""
CONFLUENT_CLIENT = Template("""client, err := kafka.New$role(&kafka.ConfigMap{$settings})
    check(err)
    client.Close()""")

SENDS = {
    "confluent-kafka-go": """producer, err := kafka.NewProducer(&kafka.ConfigMap{"bootstrap.servers": "$brokers",
        "topic.metadata.propagation.max.ms": 1000})
    check(err)
    defer producer.Close()
    topic := "$topic"
    reports := make(chan kafka.Event, 1)
    place := kafka.TopicPartition{Topic: &topic, Partition: $partition}
    check(producer.Produce(&kafka.Message{TopicPartition: place, Key: $key, Value: []byte("paid")}, reports))
    check((<-reports).(*kafka.Message).TopicPartition.Error)""",
    "sarama": """config := sarama.NewConfig()
    config.Producer.Return.Successes = true
    config.Producer.Partitioner = sarama.NewManualPartitioner
    producer, err := sarama.NewSyncProducer([]string{"$brokers"}, config)
    check(err)
    defer producer.Close()
    _, _, err = producer.SendMessage(&sarama.ProducerMessage{Topic: "$topic", Partition: $partition,
        Key: sarama.ByteEncoder($key), Value: sarama.StringEncoder("paid")})
    check(err)""",
    "kafka-go": """writer := &kafka.Writer{Addr: kafka.TCP("$brokers"), Topic: "$topic", RequiredAcks: kafka.RequireAll,
        MaxAttempts: 3}
    defer writer.Close()
    check(writer.WriteMessages(ctx, kafka.Message{Partition: $partition, Key: $key, Value: []byte("paid")}))""",
    "franz-go": """client, err := kgo.NewClient(kgo.SeedBrokers("$brokers"), kgo.RecordPartitioner(kgo.ManualPartitioner()))
    check(err)
    defer client.Close()
    record := &kgo.Record{Topic: "$topic", Partition: $partition, Key: $key, Value: []byte("paid")}
    check(client.ProduceSync(ctx, record).FirstErr())""",
}
KEY = '[]byte("k")'
RECORDS = [
    ("go-orders", 1, KEY),
    ("go-orders", 2, KEY),
    ("go orders", 0, KEY),
    ("go-prices", 0, KEY),
    ("go-prices", 0, "nil"),
]

READS = {
    "confluent-kafka-go": """consumer, err := kafka.NewConsumer(&kafka.ConfigMap{"bootstrap.servers": "$brokers",
        "group.id": "$group", "auto.offset.reset": "earliest", $option})
    check(err)
    defer consumer.Close()
    check(consumer.Subscribe("go-events", nil))
    _, err = consumer.ReadMessage(2 * time.Minute)
    check(err)""",
    "sarama": """config := sarama.NewConfig()
    config.Consumer.Offsets.Initial = sarama.OffsetOldest
    $option
    group, err := sarama.NewConsumerGroup([]string{"$brokers"}, "$group", config)
    check(err)
    defer group.Close()
    check(group.Consume(ctx, []string{"go-events"}, firstRecord{}))""",
    "kafka-go": """reader := kafka.NewReader(kafka.ReaderConfig{Brokers: []string{"$brokers"}, GroupID: "$group",
        Topic: "go-events", JoinGroupBackoff: 100 * time.Millisecond, MaxWait: time.Second, $option})
    defer reader.Close()
    _, err := reader.FetchMessage(ctx)
    check(err)""",
    "franz-go": """client, err := kgo.NewClient(kgo.SeedBrokers("$brokers"), kgo.ConsumerGroup("$group"),
        kgo.ConsumeTopics("go-events"), $option)
    check(err)
    defer client.Close()
    check(client.PollFetches(ctx).Err())""",
}
ASSIGNS = Template("""consumer, err := sarama.NewConsumer([]string{"$brokers"}, nil)
    check(err)
    _, err = consumer.ConsumePartition("go-events", $partition, sarama.OffsetOldest)
    check(err)""")
SARAMA_HANDLER = """type firstRecord struct{}

func (firstRecord) Setup(sarama.ConsumerGroupSession) error   { return nil }
func (firstRecord) Cleanup(sarama.ConsumerGroupSession) error { return nil }
func (firstRecord) ConsumeClaim(_ sarama.ConsumerGroupSession, claim sarama.ConsumerGroupClaim) error {
    <-claim.Messages()
    return nil
}"""
STRATEGIES = "config.Consumer.Group.Rebalance.GroupStrategies = []sarama.BalanceStrategy{sarama.%s()}"
# The assignor of the member that is in the group first, and what the Go program sets.
JOINS = {
    "confluent-kafka-go": [
        ("roundrobin", ""),
        ("range", '"partition.assignment.strategy": "cooperative-sticky"'),
        ("range", '"session.timeout.ms": 900, "heartbeat.interval.ms": 100'),
    ],
    "sarama": [("range", ""), ("roundrobin", ""), ("roundrobin", STRATEGIES % "NewBalanceStrategyRoundRobin")],
    # librdkafka cannot lead a member of kafka-go, whose subscription it fails to parse. So the one that works is alone.
    "kafka-go": [
        ("", ""),
        ("cooperative-sticky", ""),
        ("roundrobin", "GroupBalancers: []kafka.GroupBalancer{kafka.RangeGroupBalancer{}}"),
    ],
    "franz-go": [("range", ""), ("range", "kgo.Balancers(kgo.RangeBalancer())")],
}
FIRST_MEMBER = Template("""from confluent_kafka import Consumer
consumer = Consumer({"bootstrap.servers": "$brokers", "group.id": "$group", "partition.assignment.strategy": "$assignor",
                     "heartbeat.interval.ms": 100, "enable.auto.commit": False})
consumer.subscribe(["go-events"])
""")

FACTS = """[cluster]
brokers = 1
config = { "group.min.session.timeout.ms" = 1000 }
[topics.go-orders]
partitions = 2
[topics.go-events]
partitions = 2
[topics.go-prices]
partitions = 1
config = { "cleanup.policy" = "compact" }
"""


class Case(NamedTuple):
    title: str
    source: str
    first_member: str = ""
    """A Python program whose consumer is in the group before the Go program starts."""


def program(library: str, body: str, declarations: str = "") -> str:
    return PROGRAM.substitute(library=IMPORTS[library], body=body, declarations=declarations)


def cases(brokers: str) -> list[Case]:
    found = []
    for line in CONFLUENT_SETTINGS.strip().splitlines():
        role, settings = line.split(maxsplit=1)
        found.append(
            Case(line, program("confluent-kafka-go", CONFLUENT_CLIENT.substitute(role=role, settings=settings)))
        )
    for library, send in SENDS.items():
        for topic, partition, key in RECORDS:
            body = Template(send).substitute(brokers=brokers, topic=topic, partition=partition, key=key)
            found.append(Case(f"{library} sends {key} to {topic}/{partition}", program(library, body)))
    for partition in (1, 2):
        body = ASSIGNS.substitute(brokers=brokers, partition=partition)
        found.append(Case(f"sarama reads partition {partition}", program("sarama", body)))
    for library, read in READS.items():
        for assignor, option in JOINS[library]:
            names = {"brokers": brokers, "group": f"go-{len(found)}", "option": option, "assignor": assignor}
            source = program(library, Template(read).substitute(names), SARAMA_HANDLER * (library == "sarama"))
            first_member = FIRST_MEMBER.substitute(names) if assignor else ""
            found.append(Case(f"{library} joins {assignor} with {option}", source, first_member))
    return found


def create_topics(brokers: str) -> None:
    admin = admin_api.AdminClient({"bootstrap.servers": brokers})
    topics = [admin_api.NewTopic(name, 2, 1) for name in ("go-orders", "go-events")]
    topics.append(admin_api.NewTopic("go-prices", 1, 1, config={"cleanup.policy": "compact"}))
    for made in admin.create_topics(topics).values():
        made.result()
    producer = confluent.Producer({"bootstrap.servers": brokers})
    for partition in range(2):
        producer.produce("go-events", b"paid", partition=partition)
    producer.flush()


def start_member(source: str) -> Any:
    names: dict[str, Any] = {}
    exec(source, names)  # noqa: S102
    return names["consumer"]


def outcomes(all_cases: list[Case]) -> list[str | None]:
    binary = build([case.source for case in all_cases])
    members = [start_member(case.first_member) for case in all_cases if case.first_member]

    def poll_until(is_done: Callable[[], bool]) -> None:
        while not is_done():
            for member in members:
                member.poll(0.01)

    poll_until(lambda: all(member.assignment() for member in members))
    with ThreadPoolExecutor(1) as pool:
        run = pool.submit(panics, binary)
        poll_until(run.done)
    for member in members:
        member.close()
    return run.result()


class GoClientsTest(unittest.TestCase):
    def test_programs(self) -> None:
        create_topics(broker().plaintext)
        all_cases = cases(broker().plaintext)
        failures = outcomes(all_cases)
        disagreements = []
        for case, failure in zip(all_cases, failures, strict=True):
            files = {"app/main.go": case.source, "app/go.mod": GO_MOD, "kafkalint.toml": FACTS}
            if case.first_member:
                files["first/main.py"] = case.first_member
            found = [finding for in_file in findings(files).values() for finding in in_file]
            if (failure is not None) != bool(errors(found)) or "deadline" in (failure or ""):
                disagreements.append(f"{case.title}: {failure} / {errors(found)}")
            elif failure is not None:
                note_refused(found, "main.go")
        failed = sum(failure is not None for failure in failures)
        print(f"Go clients: {len(all_cases)} programs, {failed} fail, {len(disagreements)} disagreements")
        self.assertEqual(len(disagreements), 0, "\n".join(["", *disagreements]))
        self.assertTrue(10 < failed < len(all_cases) - 10)
