"""Settings, build and deployment files that grow along one axis each. `#` in a piece stands for its number."""

from functools import partial
from pathlib import Path

from code_axes import MAVEN, numbered, repeated
from projects import POM, write

TOPIC = """---
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaTopic
metadata:
  name: team#.events
spec:
  partitions: 6
  config:
    retention.ms: 60000"""
DEPLOYMENT = """---
apiVersion: apps/v1
kind: Deployment
metadata: {name: app#}
spec:
  replicas: 2
  template:
    spec:
      containers:
        - name: app#
          image: example/app#:1
          env:
            - {name: KAFKA_BOOTSTRAP_SERVERS, value: "k:9092"}"""
CLUSTER = """apiVersion: kafka.strimzi.io/v1beta2
kind: Kafka
metadata: {name: main}
spec: {kafka: {replicas: 3, authorization: {type: simple}}}
"""
USER = """---
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaUser
metadata: {name: user#, labels: {strimzi.io/cluster: main}}
spec:
  authorization:
    type: simple
    acls:"""
ACL = "      - {resource: {type: topic, name: team#.events}, operations: [Read, Describe]}"
SINK = """---
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaConnector
metadata: {name: sink#}
spec:
  class: org.apache.kafka.connect.file.FileStreamSinkConnector
  tasksMax: 2
  config: {topics.regex: "team#[.].*"}"""
TERRAFORM = """resource "kafka_topic" "t#" {
  name = local.name#
  partitions = 6
  replication_factor = 3
  config = { "retention.ms" = "60000" }
}
locals { name# = "team#.events" }"""
CHART = "apiVersion: v2\nname: chart#\nversion: 1.0.0"
TOPICS_OF_VALUES = "{{- range .Values.topics }}\n" + TOPIC.replace("team#.events", "{{ .name }}") + "\n{{- end }}"
GRADLE = "dependencies { implementation 'org.apache.kafka:kafka-clients:3.9.0' }"
LISTENERS = (
    "import org.springframework.kafka.annotation.KafkaListener;\n@org.springframework.stereotype.Service\nclass L {"
)
SPRING = "spring.kafka.bootstrap-servers=k:9092"
PROPERTIES = "src/main/resources/application.properties"
READS_INI = """import configparser
from confluent_kafka import Producer
parser = configparser.ConfigParser()
parser.read("app.ini")
Producer(dict(parser["kafka"]))"""
READS_HOCON = """class Main { public static void main(String[] args) {
var servers = com.typesafe.config.ConfigFactory.load().getString("app7.servers");
new org.apache.kafka.clients.producer.KafkaProducer<>(java.util.Map.of("bootstrap.servers", servers)); }}"""
PRODUCER = "bootstrap.servers=k:9092\nacks=all"

# A file's text is a piece, or a head, a piece to repeat and a tail. A name with `#` makes one file for each number.
Files = dict[str, str | tuple[str, str, str]]


def listeners(annotation: str) -> Files:
    method = f'@KafkaListener(groupId = "g#", {annotation}) void on#(String event) {{}}'
    return {"pom.xml": POM, PROPERTIES: SPRING, "src/main/java/L.java": (LISTENERS, method, "}")}


def write_files(files: Files, folder: Path, size: int) -> None:
    for name, text in files.items():
        if isinstance(text, tuple):
            head, piece, tail = text
            is_one_line = name.endswith(".min.json")
            write(folder / name, f"{head}\n{repeated(piece, size)}{tail}\n".replace("\n", "" if is_one_line else "\n"))
        else:
            for n in range(size if "#" in name else 1):
                write(folder / numbered(name, n), numbered(text, n) + "\n")


def topics_as_json(config: str) -> Files:
    topic = (
        '{"apiVersion": "kafka.strimzi.io/v1beta2", "kind": "KafkaTopic", "metadata": {"name": "t#"}, '
        f'"spec": {{"partitions": 6, "config": {{{config}}}}}}},'
    )
    return {"topics.min.json": ('{"apiVersion": "v1", "kind": "List", "items": [', topic, "{}]}")}


PROJECTS: dict[str, tuple[int, Files]] = {
    "YAML documents": (1000, {"topics.yaml": ("", TOPIC, "")}),
    "YAML keys": (
        2000,
        {
            "pom.xml": POM,
            "src/main/resources/application.yml": (SPRING.replace("=", ": ") + "\nkafka:", "  key#: value", ""),
        },
    ),
    "YAML aliases": (200, {"compose.yaml": ("x-a: &a {image: kafka}\nservices:", "  app#: {<<: *a}", "")}),
    "JSON topics": (1000, topics_as_json('"retention.ms": 60000')),
    "properties": (2000, {"pom.xml": POM, PROPERTIES: (SPRING, "app.kafka.key#=${app.name#:value}", "")}),
    "settings files": (200, {"app#/producer.properties": PRODUCER}),
    "TOML tables": (200, {"kafka.toml": ("", '[app#.producer]\n"bootstrap.servers" = "k:9092"', "")}),
    "INI sections": (150, {"app.ini": ("[kafka]\n" + PRODUCER, "[app#]\nname = #", ""), "main.py": READS_INI}),
    "HOCON blocks": (
        150,
        {
            "pom.xml": MAVEN,
            "src/main/java/Main.java": READS_HOCON,
            "src/main/resources/application.conf": ('servers = "k:9092"', "app# { servers = ${servers} }", ""),
        },
    ),
    ".env variables": (
        150,
        {"compose.yaml": "services: {app: {image: app, env_file: .env}}", ".env": ("", "KAFKA_KEY#=${HOME}", "")},
    ),
    "Dockerfile lines": (150, {"pom.xml": POM, PROPERTIES: SPRING, "Dockerfile": ("FROM java", "ENV KAFKA_A#=1", "")}),
    "compose services": (
        200,
        {
            "compose.yaml": (
                "services:\n  kafka: {image: 'apache/kafka:4.1.0'}",
                "  app#: {image: app#, environment: {KAFKA_BOOTSTRAP_SERVERS: 'kafka:9092'}}",
                "",
            )
        },
    ),
    "Deployments": (500, {"apps.yaml": ("", DEPLOYMENT, "")}),
    "Kustomize resources": (200, {"kustomization.yaml": ("resources:", "- t#.yaml", ""), "t#.yaml": TOPIC}),
    "Kustomize patches": (
        100,
        {
            "kustomization.yaml": ("resources: [all.yaml]\npatches:", "- path: p#.yaml", ""),
            "all.yaml": ("", TOPIC, ""),
            "p#.yaml": TOPIC.replace("6", "8"),
        },
    ),
    "Kustomize overlays": (
        100,
        {
            "base/kustomization.yaml": "resources: [app.yaml]",
            "base/app.yaml": DEPLOYMENT,
            "o#/kustomization.yaml": "resources: [../base]\nreplicas: [{name: app0, count: #}]",
        },
    ),
    "Helm charts": (
        100,
        {"c#/Chart.yaml": CHART, "c#/values.yaml": "topics: [{name: t#}]", "c#/templates/t.yaml": TOPICS_OF_VALUES},
    ),
    "Helm templates": (200, {"Chart.yaml": CHART, "values.yaml": "a: 1", "templates/t#.yaml": TOPIC}),
    "Helm values": (
        200,
        {"Chart.yaml": CHART, "values.yaml": ("topics:", "- name: t#", ""), "templates/t.yaml": TOPICS_OF_VALUES},
    ),
    "Terraform resources": (500, {"main.tf": ("", TERRAFORM, "")}),
    "Terraform files": (200, {"t#.tf": TERRAFORM}),
    "shell commands": (
        500,
        {"topics.sh": ("", "T#=t#\nkafka-topics.sh --bootstrap-server k:9092 --create --topic $T# --partitions 6", "")},
    ),
    "users": (300, {"kafka.yaml": CLUSTER, "users.yaml": ("", f"{USER}\n{ACL}", ""), "t.yaml": ("", TOPIC, "")}),
    "ACLs": (500, {"kafka.yaml": CLUSTER, "users.yaml": (USER, ACL, ""), "t.yaml": ("", TOPIC, "")}),
    "Maven modules": (
        200,
        {
            "pom.xml": (
                "<project><artifactId>all</artifactId><modules>",
                "<module>m#</module>",
                "</modules></project>",
            ),
            "m#/pom.xml": MAVEN.replace("app<", "m#<").replace(
                "<dep", "<parent><artifactId>all</artifactId></parent><dep", 1
            ),
            "m#/src/main/resources/producer.properties": PRODUCER,
        },
    ),
    "Gradle projects": (
        200,
        {
            "settings.gradle": ("", "include 'm#'", ""),
            "m#/build.gradle": GRADLE,
            "m#/src/main/resources/producer.properties": PRODUCER,
        },
    ),
    "listeners of one class": (300, listeners('topics = "team#.events"') | {"t.yaml": ("", TOPIC, "")}),
    "undefined placeholders": (40, listeners('topics = "${app.topic#}"')),
    "subscription patterns": (300, listeners('topicPattern = "team#[.].*"') | {"t.yaml": ("", TOPIC, "")}),
    "topics.regex": (300, {"sinks.yaml": ("", SINK, ""), "t.yaml": ("", TOPIC, "")}),
    "findings in one file": (500, {"topics.yaml": ("", TOPIC.replace("60000", "-7"), "")}),
    "findings on one line": (500, topics_as_json('"retention.ms": -7')),
    "suppression comments": (
        500,
        {"topics.yaml": ("", TOPIC.replace("60000", "-7  # kafkalint: ignore[invalid-value]"), "")},
    ),
    "fixes of values": (300, {"topics.yaml": ("", TOPIC.replace("60000", "7d"), "")}),
    "fixes of keys": (300, {"topics.yaml": ("", TOPIC.replace("retention.ms", "retention.mss"), "")}),
    "fixes on one line": (300, topics_as_json('"retention.ms": "7d"')),
    "fixes in Terraform": (300, {"main.tf": ("", TERRAFORM.replace("60000", "7d"), "")}),
}
# The flags that make a run do what an axis is about.
FLAGS = {name: ["--diff", "--unsafe-fixes"] for name in PROJECTS if name.startswith("fixes")}
for report in ("json", "sarif", "github", "gitlab", "junit", "markdown", "html"):
    PROJECTS[f"one line as {report}"] = PROJECTS["findings on one line"]
    FLAGS[f"one line as {report}"] = ["--format", report]
AXES = {name: (size, partial(write_files, files)) for name, (size, files) in PROJECTS.items()}
