"""Spring services that grow along one axis each."""

import subprocess
from pathlib import Path

POM = """<project>
  <parent><groupId>org.springframework.boot</groupId><artifactId>spring-boot-starter-parent</artifactId>
    <version>3.5.7</version></parent>
  <artifactId>app</artifactId>
  <dependencies><dependency><groupId>org.springframework.kafka</groupId><artifactId>spring-kafka</artifactId>
    </dependency></dependencies>
</project>
"""


def write(file, text):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)


def service(folder, profiles=1, topics=20, listeners=10, members=2, partitions=12):
    write(folder / "pom.xml", POM)
    resources = folder / "src/main/resources"
    write(resources / "application.properties", f"spring.kafka.listener.concurrency={members}\n")
    for n in range(profiles):
        write(resources / f"application-p{n}.properties", f"spring.kafka.bootstrap-servers=kafka-{n}:9092\n")
    for n in range(topics):
        write(
            folder / f"deploy/topic{n}.yaml",
            f"apiVersion: kafka.strimzi.io/v1beta2\nkind: KafkaTopic\nmetadata: {{name: events{n}}}\n"
            f"spec: {{partitions: {partitions}, replicas: 3}}\n",
        )
    for n in range(listeners):
        names = ", ".join(f'"events{(n + step) % topics}"' for step in range(3))
        write(
            folder / f"src/main/java/app/Listener{n}.java",
            "package app;\nimport org.springframework.kafka.annotation.KafkaListener;\n"
            f"@org.springframework.stereotype.Component\nclass Listener{n} {{\n"
            f'  @KafkaListener(groupId = "group{n}", topics = {{{names}}})\n  void on(String event) {{}}\n}}\n',
        )


def monorepo(folder, services, plain_classes=40):
    script = Path(__file__).with_name("monorepo.mjs").resolve()
    subprocess.run(["node", script, folder, str(services), str(plain_classes)], check=True)


# Each axis: its usual size, and how to write a project of a size.
AXES = {
    "services": (1000, lambda folder, size: monorepo(folder, size, plain_classes=4)),
    "profiles": (6, lambda folder, size: service(folder, profiles=size, listeners=100)),
    "topics": (500, lambda folder, size: service(folder, topics=size)),
    "listeners": (200, lambda folder, size: service(folder, listeners=size)),
    "members": (200, lambda folder, size: service(folder, members=size, partitions=size * 2 + 1)),
}


def facts_files(folder, program, count):
    """A repository of topics, and the facts of services that each read three of them. Their sources stay, as a rival."""
    topic = (
        "---\napiVersion: kafka.strimzi.io/v1\nkind: KafkaTopic\nmetadata: {name: events%d}\nspec: {partitions: 12}\n"
    )
    write(folder / "topics/topics.yaml", "".join(topic % n for n in range(count)))
    for n in range(count):
        source = folder / f"sources/service{n}"
        write(source / "pom.xml", POM.replace(">app<", f">service{n}<"))
        write(source / "compose.yaml", 'services:\n  kafka: {image: "apache/kafka:4.1.0", ports: ["9092:9092"]}\n')
        for profile in ("staging", "prod"):
            write(
                source / f"src/main/resources/application-{profile}.properties",
                f"spring.kafka.bootstrap-servers=kafka.{profile}.example.com:9092\nspring.kafka.listener.concurrency=4\n",
            )
        listeners = "".join(
            f'  @KafkaListener(groupId = "service{n}-{step}", topics = "events{(n + step) % count}")\n'
            f"  void on{step}(String event) {{}}\n"
            for step in range(3)
        )
        write(
            source / "src/main/java/Events.java",
            "import org.springframework.kafka.annotation.KafkaListener;\n"
            f"@org.springframework.stereotype.Component\nclass Events {{\n{listeners}}}\n",
        )
        write(folder / f"facts/service{n}.json", subprocess.check_output([program, "export", source], text=True))
