"""Small programs with their files, variables and arguments, as kafkalint sees them under compose."""

import json
import random
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from harness import kafkalint


class Program(NamedTuple):
    """It calls `consume(topic, group)` once."""

    files: dict[str, str]
    variables: dict[str, str]
    arguments: Sequence[str] = ()

    def write(self, folder: Path) -> None:
        for name, text in self.files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_text(text)


def some_variables(draw: random.Random, names: Iterable[str], source: str = "env") -> dict[str, str]:
    """Each value tells which name gave it."""
    return {name: f"{source}-{name}" for name in sorted(names) if draw.random() < 0.3}


def dot_env(variables: dict[str, str]) -> str:
    return "".join(f"{name}={value}\n" for name, value in variables.items())


def predicted(programs: Sequence[Program], start: Sequence[str]) -> list[list[str | None]]:
    """The topic and the group that kafkalint gives each."""
    files = {f"p{i}/{name}": text for i, program in enumerate(programs) for name, text in program.files.items()}
    files |= {f"p{i}/Dockerfile": "FROM scratch\n" for i in range(len(programs))}
    services = {
        f"p{i}": {"build": f"p{i}", "environment": program.variables, "command": [*start, *program.arguments]}
        for i, program in enumerate(programs)
    }
    files["compose.yaml"] = json.dumps({"services": services}, indent=1).replace('"services"', "services", 1)
    found: dict[str, list[str | None]] = {}
    for application in json.loads(kafkalint(files, "config"))["applications"]:
        if application["guessed"]:
            continue
        (listener,) = application["listeners"]
        assert application["workload"] not in found, application
        found[application["workload"]] = [listener["topics"][0]["name"], listener["group"]]
    return [found[name] for name in services]


def compare(programs: Sequence[Program], ours: list[list[str | None]], real: list[list[str]]) -> None:
    """Each value that is not empty must be known, and the same."""
    differences = []
    for program, told, names in zip(programs, ours, real, strict=True):
        if [name or None for name in told] != [name or None for name in names]:
            shown = "\n".join(f"-- {name} --\n{text}" for name, text in program.files.items())
            differences.append(f"{told} != {names}\n{shown}\n{program[1:]}")
    assert not differences, f"{len(differences)} differ:\n" + "\n\n".join(differences[:3])
