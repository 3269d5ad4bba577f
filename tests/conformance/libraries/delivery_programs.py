"""The programs of `delivery/`, and the examples of the rules' pages, as sources to lint and as commands to run.

A file there holds cases under lines `== RULE NAME`. In a case, `<<bad||good>>` stands for either text.
A case without one is harmless. A name such as `kafka-python@2.0.6` pins a release of that package.
"""

import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import node_packages
from go_programs import GO_MOD, compile_package
from harness import class_path, kafkalint
from releases import install, releases

HERE = Path(__file__).resolve().parent
VARIANT = re.compile(r"<<(.*?)\|\|(.*?)>>(?!>)")
GO_IMPORTS = {
    "confluent": "github.com/confluentinc/confluent-kafka-go/v2/kafka",
    "sarama": "github.com/IBM/sarama",
    "kafka": "github.com/segmentio/kafka-go",
    "franz": "github.com/twmb/franz-go/pkg/kgo",
}
JAVA = """import java.time.Duration;
import java.util.*;
import java.util.concurrent.*;
import org.apache.kafka.clients.consumer.*;
import org.apache.kafka.clients.producer.*;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.*;
public class Main {
public static void main(String[] args) throws Exception {
%s}
}
"""
C = """#include <librdkafka/rdkafka.h>
#include <stdio.h>
#include "work.h"
int main(void) {
char error[512];
rd_kafka_conf_t *conf = rd_kafka_conf_new();
rd_kafka_conf_set(conf, "bootstrap.servers", "kafka:9092", error, sizeof error);
%sreturn 0;
}
"""
NODE_IMPORTS = {
    "kafkajs": 'const { Kafka } = require("kafkajs");\n'
    'const kafka = new Kafka({ brokers: ["kafka:9092"], connectionTimeout: 30000 });',
    "node-rdkafka": 'const rdkafka = require("node-rdkafka");',
    "confluent": 'const { KafkaJS } = require("@confluentinc/kafka-javascript");',
}
NODE = """%s
const { handle } = require("work");
async function main() {
%s}
main();
"""


class Program(NamedTuple):
    rule: str
    name: str
    is_bad: bool
    path: str
    source: str

    @property
    def id(self) -> str:
        words = f"{self.rule} {self.name} {Path(self.path).suffix} {'bad' if self.is_bad else 'good'}"
        return re.sub(r"\W+", "_", words)

    def files(self) -> dict[str, str]:
        versions = {"go.mod": GO_MOD} if self.path.endswith(".go") else {}
        if "@" in self.name:
            versions["requirements.txt"] = self.name.replace("@", "==")
        return {self.path: self.source} | versions

    def python_path(self) -> str:
        pinned = [install(*self.name.split("@"))] if "@" in self.name else []
        return os.pathsep.join(map(str, [*pinned, *python_folders()]))


def whole(language: str, name: str, body: str) -> tuple[str, str]:
    if language == "go":
        imports = [GO_IMPORTS[name.split("-")[0]], *(["time"] if "time." in body else [])]
        return "main.go", "package main\n" + "".join(
            f'import "{each}"\n' for each in imports
        ) + f"func main() {{\n{body}}}\n"
    if language == "javascript":
        return "index.js", NODE % (NODE_IMPORTS[name], body)
    if language == "java":
        return "src/main/java/Main.java", JAVA % body
    return ("main.c", C % body) if language == "c" else ("main.py", body)


def written_programs() -> Iterator[Program]:
    for file in sorted(HERE.glob("delivery/*.txt")):
        for case in re.split(r"^== ", file.read_text(), flags=re.MULTILINE)[1:]:
            heading, text = case.split("\n", 1)
            rule, name = heading.split()
            for is_bad in (True, False) if VARIANT.search(text) else (False,):
                body = VARIANT.sub(r"\1" if is_bad else r"\2", text)
                yield Program(rule, name, is_bad, *whole(file.stem, name, body))


def examples(rules: set[str]) -> Iterator[Program]:
    for page in json.loads(kafkalint({}, "rules")):
        for variant in ("bad", "good") if page["id"] in rules else ():
            ((path, source),) = page[variant].items()
            yield Program(page["id"], "page", variant == "bad", path, source)


def build(sources: dict[Program, str], folder: Path) -> dict[Program, list[str]]:
    """The command of each program, whose source is given with its own addresses and names."""
    commands: dict[Program, list[str]] = {}
    work = HERE / "delivery"
    go_files = {"work.go": (work / "work.go").read_text()}
    java_files = [work / "Work.java"]
    for program, source in sources.items():
        file = folder / (program.id + Path(program.path).suffix)
        if file.suffix == ".go":
            go_files[file.name] = re.sub(r"\b(main(?=\()|Handler)\b", rf"\1_{program.id}", source)
            go_files[file.name] += f'func init() {{ programs["{program.id}"] = main_{program.id} }}\n'
            commands[program] = [str(folder / "go"), program.id]
            continue
        file.write_text(source.replace("class Main", f"class {program.id}"))
        if file.suffix == ".java":
            java_files.append(file)
            java = ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xshare:auto"]
            commands[program] = [*java, "-cp", f"{folder}:{class_path()}", program.id]
        elif file.suffix == ".js":
            paths = node_packages.environment(node_packages.CURRENT)["NODE_PATH"]
            commands[program] = ["env", f"NODE_PATH={work}{os.pathsep}{paths}", "node", str(file)]
        elif file.suffix == ".c":
            subprocess.run(["gcc", f"-I{work}", "-o", file.with_suffix(""), file, "-lrdkafka"], check=True)
            commands[program] = [str(file.with_suffix(""))]
        else:
            commands[program] = [sys.executable, "-u", str(file)]
            # Packages are fetched here, before the runs go side by side.
            program.python_path()
    subprocess.run(["javac", "-proc:none", "-nowarn", "-cp", class_path(), "-d", folder, *java_files], check=True)
    if len(go_files) > 1:
        compile_package(go_files, folder / "go")
    return commands


@cache
def python_folders() -> list[Path]:
    folders = [install(package, releases(package)[-1]) for package in ("confluent-kafka", "kafka-python", "aiokafka")]
    return [HERE / "delivery", *folders, install("faststream[kafka]", "0.7.8")]
