"""Random Terraform projects. Every name starts with the project's own, so that several can be planned as one."""

import json
from random import Random
from typing import Any

from random_hcl import TYPES, RandomHcl

LOADED_BY_ITSELF = ["terraform.tfvars", "terraform.tfvars.json", "a.auto.tfvars", "m.auto.tfvars.json", "z.auto.tfvars"]
NAMED = "stages/prod.tfvars"
OVERRIDES = ["override.tf", "a_override.tf", "z_override.tofu", "m_override.tf.json"]
JSON_VALUES: dict[str, list[Any]] = {
    "n": [3, 12, 1.5],
    "s": ["json", "not-$-{a}"],
    "b": [True, False],
    "l": [["j", "a"], []],
    "m": [{"b": 8, "a": 5}],
    "r": [[{"id": "j", "size": 2}]],
}
# Values of another type, which Terraform converts.
CONVERTED = {
    "n": '"012"',
    "s": "1.50",
    "b": '"true"',
    "l": '[2, true, "a"]',
    "m": '{ a = "4" }',
    "r": '[{ id = 1, size = "2", more = 3 }]',
}
TOPICS_TYPE = """map(object({
    partitions = optional(number, 3)
    label      = optional(string)
    limits     = optional(object({ days = optional(number, 7), size = optional(string, "1") }), {})
    config     = optional(map(string), { "a.b" = 1 })
  }))"""
TOPIC_ENTRIES = [
    "{}",
    "{ partitions = 12, dropped = true }",
    '{ partitions = null, label = "x" }',
    '{ partitions = "6", limits = { days = 1 } }',
    '{ limits = { size = 5, days = null }, config = { "c.d" = true } }',
]


def merge_json(first: Any, second: Any) -> Any:
    if not isinstance(first, dict):
        return second
    return first | {key: merge_json(first.get(key), value) for key, value in second.items()}


def append(files: dict[str, str], path: str, text: str) -> None:
    if path.endswith(".json"):
        files[path] = json.dumps(merge_json(json.loads(files.get(path, "{}")), json.loads(text)), indent=1)
    else:
        files[path] = files.get(path, "") + text


class RandomTerraform:
    """A topic has `partitions` or `config`, as the resource that stands in for it has only two arguments."""

    def __init__(self, random: Random, own: str = "p") -> None:
        self.random, self.own = random, own
        self.hcl = RandomHcl(random)
        self.files: dict[str, str] = {}
        self.serial = 0
        for kind in ["n", *random.choices(list(TYPES), k=4)]:
            self.add_variable(kind)
        for kind in random.choices(list(TYPES), k=3):
            self.add_local(kind)
        for add, share in [(self.add_module, 0.4), (self.add_typed_topics, 0.4), (self.add_topic_files, 0.2)]:
            if self.chance(share):
                add()
        for _ in range(3):
            self.add_topic()
        if self.chance(0.2):
            self.add_hidden_file()

    def chance(self, share: float) -> bool:
        return self.random.random() < share

    def name(self) -> str:
        self.serial += 1
        return f"{self.own}_{self.serial}"

    def block(self, path: str, header: list[str], body: dict[str, str]) -> None:
        """In the syntax that the path implies. The body's values are expressions."""
        if not path.endswith(".json"):
            lines = "".join(f"  {key} = {value}\n" for key, value in body.items())
            return append(self.files, path, " ".join([header[0], *map(json.dumps, header[1:])]) + f" {{\n{lines}}}\n")
        nested: Any = {key: json.loads(value) if key == "source" else f"${{{value}}}" for key, value in body.items()}
        for label in reversed(header):
            nested = {label: nested}
        append(self.files, path, json.dumps(nested))

    def any_file(self) -> str:
        return self.random.choice(["main.tf", "main.tf", "topics.tofu", "zones.tf.json"])

    def override_files(self, share: float) -> list[str]:
        return self.random.sample(OVERRIDES, self.random.randint(1, 2)) if self.chance(share) else []

    def add_variable(self, kind: str) -> None:
        name = self.name()
        is_typed, is_nullable = self.chance(0.7), self.chance(0.8)
        body = ({"type": TYPES[kind]} if is_typed else {}) | ({} if is_nullable else {"nullable": "false"})

        def value(path: str) -> Any:
            if path.endswith(".json"):
                return self.random.choice(JSON_VALUES[kind])
            return CONVERTED[kind] if is_typed and self.chance(0.25) else self.hcl.literal(kind)

        for path in [self.any_file(), *self.override_files(0.15)]:
            if path.endswith(".json"):
                entry = {key: False if key == "nullable" else text for key, text in body.items()}
                append(self.files, path, json.dumps({"variable": {name: entry | {"default": value(path)}}}))
            else:
                self.block(path, ["variable", name], body | {"default": value(path)})
            body = {}
        for path in self.random.sample([*LOADED_BY_ITSELF, NAMED], self.random.choice([0, 0, 1, 2, 3])):
            is_null = not is_nullable and self.chance(0.4)
            if path.endswith(".json"):
                append(self.files, path, json.dumps({name: None if is_null else value(path)}))
            else:
                append(self.files, path, f"{name} = {'null' if is_null else value(path)}\n")
        self.hcl.names[kind].append(f"var.{name}")

    def add_local(self, kind: str) -> None:
        name = self.name()
        for path in [self.any_file(), *self.override_files(0.15)]:
            self.block(path, ["locals"], {name: self.hcl.expression(kind)})
        self.hcl.names[kind].append(f"local.{name}")

    def repetition(self) -> tuple[dict[str, str], str, dict[str, list[str]]]:
        """The argument that repeats a block, what tells its instances apart, and the names that it binds."""
        expression = self.hcl.expression
        choices: list[tuple[dict[str, str], str, dict[str, list[str]]]] = [
            ({}, "", {}),
            ({}, "", {}),
            ({"count": f"({expression('b', 1)}) ? 2 : 0"}, "${count.index}", {"n": ["count.index"]}),
            ({"count": f"length({expression('l', 1)})"}, "${count.index}", {"n": ["count.index"]}),
            ({"for_each": f"toset({expression('l')})"}, "${each.key}", {"s": ["each.value"]}),
            ({"for_each": expression("m")}, "${each.key}", {"s": ["each.key"], "n": ["each.value"]}),
        ]
        return self.random.choice(choices)

    def payload(self, has_config: bool) -> dict[str, str]:
        if not has_config:
            return {"partitions": f"floor({self.hcl.expression('n')})"}
        entries = [f'"k.{kind}" = {self.hcl.expression(kind, 3)}' for kind in "nsb"]
        entries += [f'"k.l" = join("|", {self.hcl.expression("l")})', '"k.null" = null']
        config = "{ " + ", ".join(self.random.sample(entries, self.random.randint(2, 5))) + " }"
        return {"config": f"merge({self.hcl.expression('m')}, {config})" if self.chance(0.3) else config}

    def add_topic(self) -> None:
        name, has_config = self.name(), self.chance(0.7)
        repeats, suffix, names = self.repetition()
        with self.hcl.seeing(**names):
            body = repeats | {"name": f'"{name}:{suffix}"'} | self.payload(has_config)
            self.block(self.any_file(), ["resource", "kafka_topic", name], body)
            for path in self.override_files(0.25):
                later = self.payload(has_config) if self.chance(0.7) else {"name": f'"{name}:new{suffix}"'}
                self.block(path, ["resource", "kafka_topic", name], later)
        if not repeats:
            self.hcl.names["s"].append(f"kafka_topic.{name}.name")
        elif "count" in repeats:
            self.hcl.names["l"].append(f"kafka_topic.{name}[*].name")

    def add_typed_topics(self) -> None:
        name = self.name()
        entries = ", ".join(f"t{n} = {entry}" for n, entry in enumerate(self.random.sample(TOPIC_ENTRIES, 2)))
        self.block("main.tf", ["variable", name], {"type": TOPICS_TYPE, "default": "{ t = {} }"})
        append(self.files, self.random.choice(["terraform.tfvars", NAMED]), f"{name} = {{ {entries} }}\n")
        own = "p = each.value.partitions, l = each.value.label, dropped = try(each.value.dropped, 0)"
        config = f"merge(each.value.config, each.value.limits, {{ {own} }})"
        body = {"for_each": f"var.{name}", "name": f'"{name}:${{each.key}}"', "config": config}
        self.block(self.any_file(), ["resource", "kafka_topic", name], body)

    def add_topic_files(self) -> None:
        name = self.name()
        for stem in self.random.sample("abc", 2):
            scalars = self.random.sample(["12", "'012'", "yes", "off", "1.5", "1.50", "0x10", "7d", "compact", "~"], 3)
            self.files[f"{name}/{stem}.yaml"] = "".join(f"k{n}: {scalar}\n" for n, scalar in enumerate(scalars))
        body = {
            "for_each": f'fileset(path.module, "{name}/*.yaml")',
            "name": f'"{name}:${{trimsuffix(basename(each.key), ".yaml")}}"',
            "config": 'yamldecode(file("${path.module}/${each.key}"))',
        }
        self.block(self.any_file(), ["resource", "kafka_topic", name], body)
        lines = self.random.choice(["<<-EOT\n      a\n    ${1 + 1}\n\n     c\n    EOT", "<<EOT\n  a\\n\nb\nEOT"])
        body = {"name": f'"{name}:lines"', "config": f"{{\n    text = {lines}\n  }}"}
        self.block("main.tf", ["resource", "kafka_topic", name + "_lines"], body)

    def add_module(self) -> None:
        name = self.name()
        path = f"modules/{name}/main.tf"
        repeats, suffix, names = self.repetition()
        call = repeats | {"source": f'"./modules/{name}"', "label": f'"{name}:{suffix}"'}
        self.block(path, ["variable", "label"], {})
        kinds = self.random.sample(list(TYPES), 3)
        with self.hcl.seeing(**names):
            for kind in kinds:
                body = {"type": TYPES[kind], "default": self.hcl.literal(kind), "nullable": "false"}
                self.block(path, ["variable", kind], body)
                if self.chance(0.7):
                    call[kind] = self.random.choice([self.hcl.expression(kind)] * 3 + ["null", CONVERTED[kind]])
            self.block(self.any_file(), ["module", name], call)
            for override in self.override_files(0.2):
                self.block(override, ["module", name], {kinds[0]: self.hcl.expression(kinds[0])})
        outer, self.hcl.names = self.hcl.names, {kind: [f"var.{kind}"] * (kind in kinds) for kind in TYPES}
        self.hcl.names["s"].append("path.module")
        self.block(path, ["resource", "kafka_topic", "this"], {"name": "var.label"} | self.payload(True))
        if self.chance(0.2):
            self.block(f"modules/{name}/override.tf", ["resource", "kafka_topic", "this"], self.payload(True))
        self.block(path, ["output", "size"], {"value": self.hcl.expression("n")})
        self.hcl.names = outer
        outer["n"].append(f"sum(concat([0], [for m in module.{name} : m.size]))" if repeats else f"module.{name}.size")

    def add_hidden_file(self) -> None:
        name = self.name()
        for path, size in [(f"{name}.tf", "1"), (f"{name}.tofu", "2"), (f".{name}.tf", "3")]:
            self.block(path, ["resource", "kafka_topic", name], {"name": f'"{name}:"', "partitions": size})
