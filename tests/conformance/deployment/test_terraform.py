"""Random projects go to OpenTofu and to kafkalint, which must agree wherever it claims a value.

No provider is needed: for OpenTofu each kafka_topic is renamed to the built-in terraform_data, which only stores its
arguments. Starting OpenTofu costs more than a project does, so it gets several at once. kafkalint gets each alone.
"""

import json
import re
import subprocess
import unittest
from random import Random
from typing import Any

from harness import PROJECTS, SEED, kafkalint, project, tool
from random_terraform import NAMED, RandomTerraform, append
from tally import Tally

BATCH = 10
Topics = dict[str, Any]


def for_tofu(text: str) -> str:
    """An argument of a resource starts its line, and no other line starts with these words."""
    text = re.sub(r'(?m)^( +"?)(partitions|config)( = |": )(?!optional)', r"\1triggers_replace\3", text)
    text = re.sub(r'(?m)^( +"?)name( = |": )', r"\1input\2", text)
    return text.replace("kafka_topic", "terraform_data").replace(".name", ".input")


def as_text(value: Any) -> Any:
    """What a provider gets for a map of strings."""
    if isinstance(value, dict):
        return {key: as_text(item) for key, item in value.items() if item is not None}
    return json.dumps(value) if isinstance(value, bool) else value


def real_topics(projects: list[RandomTerraform]) -> Topics | None:
    """The partitions or the config of each topic by its name. None where OpenTofu refuses any of the projects."""
    files = {NAMED: "", "empty.tfrc": ""}
    for generated in projects:
        for path, text in generated.files.items():
            append(files, path, text)
    with project({path: for_tofu(text) for path, text in files.items()}) as folder:
        environment = {"HOME": str(folder), "TF_CLI_CONFIG_FILE": "empty.tfrc", "GOMAXPROCS": "1", "GOGC": "400"}
        for arguments in (
            ["get"],
            ["plan", "-refresh=false", f"-var-file={NAMED}", "-out=plan"],
            ["show", "-json", "plan"],
        ):
            command = [tool("tofu"), *arguments]
            done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
            if done.returncode != 0:
                return None
    plan = json.loads(done.stdout, parse_int=str, parse_float=str)
    planned = [change["change"]["after"] for change in plan.get("resource_changes", [])]
    return {topic["input"]: as_text(topic["triggers_replace"]) for topic in planned}


def accepted(projects: list[RandomTerraform]) -> list[tuple[RandomTerraform, Topics]]:
    topics = real_topics(projects)
    if topics is None:
        half = len(projects) // 2
        return accepted(projects[:half]) + accepted(projects[half:]) if half else []
    return [(each, {name: topics[name] for name in topics if name.startswith(each.own + "_")}) for each in projects]


def compare(tally: Tally, generated: RandomTerraform, real: Topics) -> None:
    with project(generated.files) as folder:
        ours = kafkalint(folder, "config")["topics"]
    # A topic whose name or whose count is not known may stand for any number of them.
    sure = [topic for topic in ours if "…" not in (topic["name"] or "…") and "#" not in topic["environment"]]
    names = sorted(topic["name"] for topic in sure)
    if len(sure) == len(ours):
        tally.compare(f"{generated.own} topics", names, sorted(real))
    else:
        tally.require(f"{generated.own} topics", set(names) <= set(real), names, sorted(real))
        tally.unknown += sum(len(real[name]) if isinstance(real[name], dict) else 1 for name in set(real) - set(names))
    for topic in sure:
        what, given = topic["name"], real.get(topic["name"])
        if isinstance(given, dict):
            tally.compare_settings(what, topic["settings"], topic["visibility"] == "open", given)
        elif given is not None:
            tally.compare(f"{what} partitions", topic["partitions"], int(given))


class Terraform(unittest.TestCase):
    def test_random_projects(self):
        tally = Tally()
        compared = tried = 0
        while compared < PROJECTS:
            batch = [RandomTerraform(Random(f"{SEED}/{n}"), f"p{n}") for n in range(tried, tried + BATCH)]
            tried += BATCH
            for generated, real in accepted(batch):
                compare(tally, generated, real)
                compared += 1
            self.assertLess(tried - compared, 10 + tried / 10, "OpenTofu refuses too many of the projects")
        print(f"\nTerraform: {compared} projects ({tried - compared} more were refused), {tally}")
        self.assertFalse(tally.disagreements, "\n" + "\n".join(tally.disagreements[:40]))
        self.assertGreater(tally.claimed, 8 * PROJECTS)
        self.assertGreater(tally.share_claimed(), 0.8)
