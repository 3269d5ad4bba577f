"""Random Compose projects. Each folder has files of the same names, so a path from the wrong folder shows."""

import json
import posixpath
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any

BASES = ["compose.yaml", "compose.yml", "docker-compose.yml", "docker-compose.yaml"]
OVERRIDES = [f"{stem}.override.{end}" for stem in ("compose", "docker-compose") for end in ("yml", "yaml")]
FOLDERS = ["", "stage", "shared", "parts/one", "parts/two"]
VARIABLES = ["A", "B", "C", "D", "E", "F"]
NETWORKS = ["front", "back", "default"]
SETTINGS_FOLDER = "/mnt/shared/config"
SETTINGS_FILE = SETTINGS_FOLDER + "/server.properties"
# The real tool gets this variable from its shell, and kafkalint does not.
SHELL = {"FROM_SHELL": "shell"}
PLAIN_SCALARS = "7 3.0 2.10 1_000 010 089 0x1F 1e3 1e7 -1 +5 .5 0.00001 True false yes 1.2.3 a:1 10m 12:30".split()


@dataclass
class Tagged:
    tag: str
    value: Any


def to_yaml(value: Any, indent: str = "") -> str:
    """What follows a key's colon or an item's dash. A text is written as it stands."""
    if isinstance(value, Tagged):
        return f" {value.tag}{to_yaml(value.value, indent)}"
    if isinstance(value, dict) and value:
        return "".join(f"\n{indent}{key}:{to_yaml(item, indent + '  ')}" for key, item in value.items())
    if isinstance(value, list) and value:
        return "".join(f"\n{indent}-{to_yaml(item, indent + '  ')}" for item in value)
    return "" if value is None else f" {value}"


def path_to(target: str, folder: str) -> str:
    return posixpath.relpath(target, folder or ".")


class RandomCompose:
    def __init__(self, random: Random) -> None:
        self.random = random
        self.serial = 100
        self.files: dict[str, str] = {}
        # Files that git ignores: the real tool reads them, and kafkalint does not.
        self.hidden = ["secret.env"]
        self.arguments: list[str] = []
        for folder in FOLDERS:
            self.add_folder(folder)
        self.add_shared_services()
        self.environment = self.random.choice([self.by_default_names] * 4 + [self.by_variable, self.by_flags])()
        self.files[".gitignore"] = "\n".join(self.hidden) + "\n"

    def chance(self, share: float) -> bool:
        return self.random.random() < share

    def some(self, items: list[Any], most: int) -> list[Any]:
        return self.random.sample(items, self.random.randint(1, min(most, len(items))))

    def number(self) -> int:
        self.serial += 1
        return self.serial

    def word(self) -> str:
        return f"w{self.number()}"

    def text(self, depth: int = 0) -> str:
        name = self.random.choice([*VARIABLES, "EMPTY"])
        if depth > 1 or self.chance(0.5):
            return self.word()
        if self.chance(0.12):
            return self.random.choice([f"${name}", f"${{{name}}}", "${FROM_SHELL}", f"${{{name}:+{self.word()}}}"])
        inner = self.text(depth + 1)
        return self.random.choice(
            [f"${{{name}:-{inner}}}", f"${{{name}-{inner}}}", f"x${{{name}:-{inner}}}-${{NEVER:-y}}"] * 2
            + ["$SURE", "${SURE:?needed}", "${SURE?}", f"${{SURE:+{inner}}}", f"${{SURE+{inner}}}", "${NEVER:-}"]
            + [f"$${name}", f"a$${{{name}}}", "$SURE.$SURE", "5$1"]
        )

    def env_file(self, names: list[str]) -> str:
        lines = ["# a comment", ""]
        for name in self.some(names, 4):
            text = self.text()
            value = self.random.choice(
                [text] * 4
                + [f'"{text}"', f"'{text}'", f"{text} # note", f"{text}#kept", f'"{text} # kept" # note', "", " #x"]
                + [f'"a\\t\\"{text}\\\\"', '"\\$SURE \\q \\0101"', "'it\\'s \\n \\\\'", f'"two\n{text}"', f"{text} b  "]
            )
            form = self.random.choice(["{}={}"] * 5 + ["export {}={}", "{} = {}", "{}: {}", "  {}={}", "{}"])
            lines.append(form.format(name, value))
        return self.random.choice(["\n"] * 5 + ["\r\n"]).join(lines) + "\n"

    def add_folder(self, folder: str) -> None:
        def add(name: str, text: str) -> None:
            self.files[posixpath.join(folder, name)] = text

        if folder == "" or self.chance(0.8):
            add(".env", f"SURE={self.word()}\nEMPTY=\nCOPIES={self.random.randint(1, 9)}\n" + self.env_file(VARIABLES))
        for name in ("one.env", "two.env", "secret.env"):
            add(name, self.env_file([*VARIABLES, "G", "H"]))
        add("raw.env", f'# a comment\nA="{self.word()}" # kept\nG=$SURE {self.word()}\n')
        for name in ("conf/server.properties", "other.properties"):
            add(name, f"num.io.threads={self.number()}\n")

    def variable(self) -> Any:
        if self.chance(0.2):
            return self.random.choice([*PLAIN_SCALARS, '"3.0"', "'010'", '""', "!!str 1.0", "!vault abc"])
        return None if self.chance(0.1) else self.random.choice(["{}", '"{}"', "'{}'"]).format(self.text())

    def variables(self, amends: bool) -> Any:
        names = self.some([*VARIABLES, "G"], 4)
        if self.chance(0.35):
            forms = ["{}={}"] * 8 + ["{}", "{}=", "{}=3.0", "{}=a={}", "{}_${{SURE}}={}"]
            return [self.random.choice(forms).format(name, self.text()) for name in names + names[: self.chance(0.1)]]
        entries: dict[str, Any] = {}
        if self.chance(0.25):
            entries["<<"] = self.random.choice(["*first", "[*first, *second]", "[*second, *first]"])
        for name in names:
            entries[name] = Tagged("!reset", "null") if amends and self.chance(0.25) else self.variable()
        return entries

    def env_files(self) -> Any:
        forms: list[Any] = ["one.env", "two.env", "./one.env", "${NEVER:-two}.env", {"path": "two.env"}] * 4
        forms += [{"path": "raw.env", "format": "raw"}, {"path": "absent.env", "required": "false"}, "secret.env"]
        return self.random.choice(["one.env", "two.env"]) if self.chance(0.3) else self.some(forms, 3)

    def command(self) -> Any:
        words = [self.word(), "--name", self.random.choice(["${SURE}", "${NEVER:-other}", "$$HOME", "${FROM_SHELL}"])]
        return self.random.choice([" ".join(words), json.dumps(words), [f'"{word}"' for word in words], [], None])

    def port(self) -> Any:
        outer, inner = 19000 + self.random.randint(1, 3) * 10, 9090 + self.random.randint(1, 3)
        return self.random.choice(
            [inner, f'"{outer}:{inner}"', f"127.0.0.1:{outer}:{inner}/tcp", f'"[::1]:{outer}:{inner}"']
            + [f"{outer}-{outer + 1}:{inner}-{inner + 1}", f"${{NEVER:-{outer}}}:{inner}", f"127.0.0.1::{inner}"]
            + [{"target": inner, "published": outer}, {"target": inner}, {"target": inner, "published": f'"{outer}"'}]
        )

    def networks(self, amends: bool) -> Any:
        names = self.some(NETWORKS, 2)
        options: list[Any] = [None, {"aliases": [self.word(), "${SURE}"]}]
        if amends:
            options += [Tagged("!reset", "null"), {"aliases": Tagged("!override", [self.word()])}]
        return names if self.chance(0.4) else {name: self.random.choice(options) for name in names}

    def volume(self) -> Any:
        source, target = self.random.choice(
            [("./conf", SETTINGS_FOLDER), ("./conf/server.properties", SETTINGS_FILE), ("./conf", "/data")]
            + [("./${NEVER:-other}.properties", SETTINGS_FILE), ("conf", SETTINGS_FOLDER)]
        )
        if self.chance(0.6):
            return f"{source}:{target}" + self.random.choice(["", ":ro"])
        return {
            "type": "bind" if self.chance(0.3) or source != "conf" else "volume",
            "source": source,
            "target": target,
        }

    def attributes(self, name: str, amends: bool) -> dict[str, Any]:
        copies = self.random.choice([self.random.randint(0, 9), "${COPIES}", "${NEVER:-4}"])
        makers: dict[str, tuple[float, Callable[[], Any]]] = {
            "ports": (0.3, lambda: list({str(port): port for port in (self.port(), self.port())}.values())),
            "networks": (0.3, lambda: self.networks(amends)),
            "hostname": (0.1, self.word),
        }
        if name == "kafka":
            makers["volumes"] = (0.7, lambda: [self.volume()])
            makers["configs"] = (0.1, lambda: [{"source": "settings", "target": SETTINGS_FILE}])
        else:
            makers["environment"] = (0.8, lambda: self.variables(amends))
            makers["env_file"] = (0.35, self.env_files)
            makers["command"] = (0.3, self.command)
            makers["entrypoint"] = (0.1, self.command)
            makers["profiles"] = (0.1, lambda: self.some(["small", "large", "tools"], 2))
            # Compose refuses a service in which the two differ.
            makers["scale" if name == "web" else "deploy"] = (
                0.3,
                lambda: copies if name == "web" else {"replicas": copies},
            )
        attributes = {key: make() for key, (share, make) in makers.items() if self.chance(share)}
        for key, value in attributes.items():
            if amends and self.chance(0.12):
                attributes[key] = Tagged("!reset", self.random.choice(["null", [], {}, value]))
            elif amends and isinstance(value, list | dict) and "!" not in to_yaml(value) and self.chance(0.15):
                attributes[key] = Tagged("!override", value)
        return attributes

    def service(self, name: str, earlier: list[str], folder: str) -> dict[str, Any]:
        image = "apache/kafka:4.1.0" if name == "kafka" else f"acme/{self.random.choice([name, 'app'])}:${{NEVER:-1}}"
        service: dict[str, Any] = {"image": image}
        others = [other for other in earlier if other not in ("kafka", "web")]
        if self.chance(0.25):
            base = "kafka" if name == "kafka" else "web" if name == "web" else "worker"
            service["extends"] = {"file": path_to("shared/services.yaml", folder), "service": base}
        elif others and name not in ("kafka", "web") and self.chance(0.25):
            service["extends"] = self.random.choice([others[0], {"service": others[-1]}])
        elif name not in ("kafka", "web") and self.chance(0.2):
            service["<<"] = "*service"
        return service | self.attributes(name, amends="extends" in service)

    def write(self, path: str, services: dict[str, Any], **sections: Any) -> None:
        anchors = {
            f"x-{anchor}": Tagged(f"&{anchor}", {name: self.variable() for name in self.some(VARIABLES, 3)})
            for anchor in ("first", "second")
        }
        anchors["x-service"] = Tagged("&service", {"environment": "*second", "hostname": self.word()})
        declared = {"networks": dict.fromkeys(NETWORKS, "{}"), "volumes": {"conf": "{}"}}
        configs = {"settings": {"file": self.random.choice(["./other.properties", "conf/server.properties"])}}
        text = to_yaml(anchors | sections | {"services": services, "configs": configs} | declared) + "\n"
        self.files[path] = self.files[path] + "---" + text if path in self.files else text

    def add_shared_services(self) -> None:
        self.write("stage/roots.yaml", {"root": self.attributes("worker", amends=False) | {"image": "acme/root"}})
        services = {name: {"image": "acme/x"} | self.attributes(name, False) for name in ("kafka", "web", "worker")}
        if self.chance(0.4):
            services["worker"]["extends"] = {"file": "../stage/roots.yaml", "service": "root"}
        self.write("shared/services.yaml", services)
        if self.chance(0.04):
            self.hidden.append("/shared/services.yaml")

    def add_base(self, path: str, names: list[str], folder: str, parts: list[str]) -> list[str]:
        """Gives the names of all its services. Its paths start at `folder`."""
        includes, included = [], []
        while parts and self.chance(0.4):
            part = parts.pop()
            include, services = self.add_part(part, folder, parts if part == "parts/two" else [])
            includes.append(include)
            included += services
        own: dict[str, Any] = {}
        for name in names:
            own[name] = self.service(name, [*included, *own], folder)
        if included and self.chance(0.3):
            own[included[0]] = self.attributes(included[0], amends=True)
        self.write(path, own, **({"include": includes} if includes else {}))
        return names + included

    def add_part(self, part: str, outer: str, parts: list[str]) -> tuple[Any, list[str]]:
        include: dict[str, Any] = {"path": path_to(f"{part}/stack.yaml", outer)}
        folder = part
        # Compose takes these two options of a nested include from the working directory.
        if outer == "" and self.chance(0.25):
            folder = include["project_directory"] = "stage"
        if outer == "" and self.chance(0.25):
            include["env_file"] = self.random.choice(["shared/one.env", ["one.env", "stage/two.env"]])
        names = self.add_base(f"{part}/stack.yaml", [posixpath.basename(part)], folder, parts)
        if self.chance(0.3):
            self.add_override(f"shared/{names[0]}.yaml", names, folder)
            include["path"] = [include["path"], path_to(f"shared/{names[0]}.yaml", outer)]
        is_short = list(include) == ["path"] and isinstance(include["path"], str) and self.chance(0.7)
        return include["path"] if is_short else include, names

    def add_override(self, path: str, names: list[str], folder: str) -> None:
        services: dict[str, Any] = {name: self.attributes(name, amends=True) for name in self.some(names, 3)}
        if self.chance(0.2):
            name = self.word()
            services[name] = self.service(name, [], folder)
        if len(services) > 1 and self.chance(0.08):
            services[self.random.choice(names)] = Tagged("!override", {"image": "acme/anew", "hostname": self.word()})
        elif len(names) > 2 and names[1] not in services and self.chance(0.1):
            services[names[1]] = Tagged("!reset", "null")
        self.write(path, services)

    def add_main(self, path: str) -> list[str]:
        folder = posixpath.dirname(path)
        names = self.add_base(path, ["kafka", *self.some(["web", "worker", "job"], 3)], folder, FOLDERS[-2:])
        if self.chance(0.05):
            self.add_override(path, names, folder)
        return names

    def by_default_names(self) -> str:
        first, *others = sorted(self.some(BASES, 2), key=BASES.index)
        names = self.add_main(first)
        for other in others:
            self.write(other, {"unused": {"image": "acme/unused"}})
        for path in self.random.sample(OVERRIDES, self.random.choice([0, 1, 1, 1, 2])):
            self.add_override(path, names, "")
        if self.chance(0.3):
            self.files[".env"] += "COMPOSE_PROFILES=small,tools\n"
        return str(first)

    def by_variable(self) -> str:
        first = self.random.choice(["compose.yaml", "compose.base.yaml", "stage/compose.yaml"])
        names = self.add_main(first)
        later = self.some(["compose.local.yaml", "stage/more.yaml", "shared/compose.extra.yml"], 2)
        for path in [*later, "compose.override.yaml"]:
            self.add_override(path, names, posixpath.dirname(first))
        if self.chance(0.15):
            self.hidden.append("/" + later[0])
        separator = self.random.choice([":", ":", ","])
        self.files[".env"] += f"COMPOSE_FILE={separator.join([first, *later])}\n"
        self.files[".env"] += "" if separator == ":" else f"COMPOSE_PATH_SEPARATOR={separator}\n"
        return first

    def by_flags(self) -> str:
        names = self.add_main("compose.yaml")
        self.add_override("compose.override.yaml", names, "")
        self.write("compose.prod.yaml", {name: self.attributes(name, amends=True) for name in names})
        self.arguments = ["-f", "compose.yaml", "-f", "compose.prod.yaml"]
        return "compose.prod.yaml"
