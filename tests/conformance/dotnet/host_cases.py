"""Seeded random settings for program/Probe.cs."""

import json
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random
from typing import Any

PROGRAM = Path(__file__).resolve().parent / "program"
PROJECT = """<Project Sdk="Microsoft.NET.Sdk.Web">
  <PropertyGroup><TargetFramework>net8.0</TargetFramework></PropertyGroup>
</Project>
"""
WORDS = ["billing", "orders", "audit", "a.b", "x y", "café"]
VALUES: dict[str, list[Any]] = {
    "Kafka:GroupId": WORDS,
    "Kafka:BatchSize": [1, 500, "16384", " 12 "],
    "Kafka:Commits": [True, False, "False", "TRUE"],
    "Kafka:Protocol": ["SaslSsl", "saslssl", "PLAINTEXT"],
    "Kafka:client.rack": WORDS,
    "Kafka:Rack": WORDS,
    "Kafka:Fixed": WORDS,
    "Kafka:Field": WORDS,
    "Kafka:Late": WORDS,
    "Kafka:WaitMs": [5, "60"],
    "Kafka:Retry:Attempts": [0, 9],
    "Kafka:Retry:Topic": WORDS,
    "Kafka:Topics:0": WORDS,
    "Kafka:Topics:1": WORDS,
    "Kafka:Topics:10": WORDS,
    "Kafka:Topics:2": WORDS,
    "Kafka:Extra:linger.ms": [5, "50"],
    "Kafka:Extra:client.id": WORDS,
    "Kafka:group.id": WORDS,
    "Kafka:GrupId": WORDS,
    "Kafka:Retry:GroupId": WORDS,
    "Login:Port": [1, "9093"],
}
REFUSED: list[tuple[str, Any]] = [
    ("Kafka:Protocol", "SASL_SSL"),
    ("Kafka:BatchSize", "16KB"),
    ("Kafka:Retry:Attempts", 1.5),
    ("Kafka:Commits", "yes"),
    ("Kafka:Commits", 1),
    ("Kafka:WaitMs", "5s"),
]
FILES = ["appsettings.json", "appsettings.Production.json", "appsettings.Staging.json", "site.json"]


@dataclass(frozen=True)
class Case:
    program: str
    texts: dict[str, str]
    variables: dict[str, str] = field(default_factory=dict)
    arguments: list[str] = field(default_factory=list)

    def files(self) -> dict[str, str]:
        service = {"build": ".", "environment": self.variables, "command": ["dotnet", "probe.dll", *self.arguments]}
        return self.texts | {
            "probe.csproj": PROJECT,
            "compose.yaml": json.dumps({"services": {"probe": service}}, indent=1, ensure_ascii=False),
            **{name: (PROGRAM / name).read_text() for name in ("Probe.cs", f"{self.program}.cs")},
        }

    def without_line(self, file: str, line: int) -> "Case":
        """The line's key gets a name that nothing can read."""
        text = self.files()[file].split("\n")
        key = text[line - 1].split('"')[1]
        if file == "compose.yaml":
            return replace(self, variables={name: value for name, value in self.variables.items() if name != key})
        text[line - 1] = text[line - 1].replace(key, f"unused{line}", 1)
        return replace(self, texts=self.texts | {file: "\n".join(text)})


def respelt(random: Random, path: str) -> str:
    # A dictionary keeps the letter case of its keys.
    section, mark, key = path.partition("Extra:")
    start = section + mark
    return random.choice([start, start, start.lower(), start.upper()]) + key


def lines(random: Random, share: float) -> dict[str, Any]:
    return {path: random.choice(values) for path, values in VALUES.items() if random.random() < share}


def as_json(random: Random, entries: dict[str, Any]) -> str:
    tree: dict[str, Any] = {}
    is_lower = random.random() < 0.3

    def case(name: str) -> str:
        return name.lower() if is_lower else name

    for path, value in entries.items():
        # A key may hold the rest of its path.
        *sections, key = case(path).split(":", random.choice([1, 9, 9]))
        node = tree
        for section in sections:
            node = node.setdefault(section, {})
        node[key] = value
    kafka = tree.get(case("Kafka"), {})
    if case("Topics") in kafka and not any(":" in key for key in kafka) and random.random() < 0.5:
        kafka[case("Topics")] = list(kafka[case("Topics")].values())
    text = json.dumps(tree, indent=1, ensure_ascii=False)
    return random.choice(["", "\ufeff", "// settings\n"]) + text


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value)


def random_case(random: Random) -> Case:
    entries = {name: lines(random, 0.3) for name in FILES}
    entries["appsettings.json"]["Login:User"] = random.choice(WORDS)
    if random.random() < 0.15:
        path, value = random.choice(REFUSED)
        entries[random.choice(FILES)][path] = value
    texts = {name: as_json(random, each) for name, each in entries.items()}
    if random.random() < 0.3:
        texts["appsettings.json"] = texts["appsettings.json"].replace("\n }", ",\n }")
    variables = {
        random.choice(["", "", "SITE_"])
        + respelt(random, path).replace(":", random.choice(["__"] * 5 + ["_"])): as_text(value)
        for path, value in lines(random, 0.2).items()
    }
    if random.random() < 0.6:
        variables[random.choice(["DOTNET_ENVIRONMENT", "ASPNETCORE_ENVIRONMENT"])] = random.choice(["Staging", "Other"])
    arguments: list[str] = []
    for path, value in lines(random, 0.05).items():
        key, text = respelt(random, path), as_text(value)
        arguments += random.choice([[f"--{key}={text}"], [f"--{key}", text], [f"{key}={text}"], [f"/{key}={text}"]])
    return Case(random.choice(["Worker", "Classic", "Web"]), texts, variables, arguments)
