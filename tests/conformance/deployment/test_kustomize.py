"""Random projects go to `kustomize build` and to kafkalint, which must agree wherever it claims a value."""

import subprocess
import unittest
from random import Random
from typing import Any

import yaml
from harness import PROJECTS, SEED, kafkalint, project, tool
from random_kustomize import OVERLAY, RandomKustomize
from tally import Tally

Objects = dict[tuple[str, str], Any]


def of_kind(objects: Objects, kind: str) -> dict[str, Any]:
    return {name: each for (its_kind, name), each in objects.items() if its_kind == kind}


def variables_of(container: Any, objects: Objects) -> dict[str, str | None]:
    """As the kubelet makes them."""
    variables: dict[str, str | None] = {}
    for source in container.get("envFrom") or []:
        data = objects["ConfigMap", source["configMapRef"]["name"]]["data"]
        variables |= {source.get("prefix", "") + key: value for key, value in data.items()}
    for entry in container.get("env", []):
        if reference := (entry.get("valueFrom") or {}).get("configMapKeyRef"):
            variables[entry["name"]] = objects["ConfigMap", reference["name"]]["data"].get(reference["key"])
        else:
            variables[entry["name"]] = str(entry.get("value") or "")
    return variables


def compare_workload(tally: Tally, what: str, ours: Any, objects: Objects) -> None:
    spec = objects["Deployment", ours["name"]]["spec"]
    container = spec["template"]["spec"]["containers"][0]
    scalers = [each["spec"] for each in of_kind(objects, "HorizontalPodAutoscaler").values()]
    scaler = next((each for each in scalers if each["scaleTargetRef"]["name"] == ours["name"]), None)
    tally.compare(f"{what} image", ours["image"], container["image"])
    tally.compare(f"{what} replicas", ours["replicas"], scaler["minReplicas"] if scaler else int(spec["replicas"]))
    tally.compare(f"{what} ceiling", ours["max_replicas"], scaler["maxReplicas"] if scaler else int(spec["replicas"]))
    written = {key: value for key, value in ours["variables"].items() if not value["implied"]}
    tally.compare_settings(what, written, ours["visibility"] == "open", variables_of(container, objects))


def compare(tally: Tally, name: str) -> bool:
    """False where Kustomize refuses the project."""
    with project(RandomKustomize(Random(name)).files) as folder:
        environment = {"HOME": str(folder), "GOMAXPROCS": "1", "GOGC": "off"}
        done = subprocess.run(
            [tool("kustomize"), "build", OVERLAY], cwd=folder, env=environment, capture_output=True, text=True
        )
        if done.returncode != 0:
            return False
        report = kafkalint(folder, "config")
    objects = {(each["kind"], each["metadata"]["name"]): each for each in yaml.load_all(done.stdout, yaml.CSafeLoader)}
    tally.compare(
        f"{name} workloads",
        sorted(each["name"] for each in report["workloads"]),
        sorted(of_kind(objects, "Deployment")),
    )
    for workload in report["workloads"]:
        if ("Deployment", workload["name"]) in objects:
            compare_workload(tally, f"{name} {workload['name']}", workload, objects)
    topics = {each["spec"].get("topicName", key): each["spec"] for key, each in of_kind(objects, "KafkaTopic").items()}
    tally.compare(f"{name} topics", sorted(each["name"] for each in report["topics"]), sorted(topics))
    for topic in report["topics"]:
        if real := topics.get(topic["name"]):
            tally.compare(f"{name} {topic['name']} partitions", topic["partitions"], int(real["partitions"]))
            config = {key: str(value) for key, value in real["config"].items()}
            tally.compare_settings(f"{name} {topic['name']}", topic["settings"], topic["visibility"] == "open", config)
    return True


class Kustomize(unittest.TestCase):
    def test_random_projects(self):
        tally = Tally()
        compared = tried = 0
        while compared < PROJECTS:
            compared += compare(tally, f"{SEED}/{tried}")
            tried += 1
            self.assertLess(tried - compared, 10 + tried / 5, "Kustomize refuses too many of the projects")
        print(f"\nKustomize: {compared} projects ({tried - compared} more were refused), {tally}")
        self.assertFalse(tally.disagreements, "\n" + "\n".join(tally.disagreements[:40]))
        self.assertGreater(tally.claimed, 20 * PROJECTS)
        self.assertGreater(tally.share_claimed(), 0.9)
