"""Charts go to `helm template` and to kafkalint, which must agree wherever it claims a value.

The charts are random. With CHARTS=FOLDER, every chart below that folder is compared too.
"""

import os
import re
import subprocess
import unittest
from pathlib import Path
from random import Random
from typing import Any

import yaml
from harness import PROJECTS, SEED, kafkalint, project, tool
from random_helm import OVERRIDES, RandomHelm
from tally import Tally

Objects = dict[tuple[str, str], Any]
POD_KINDS = ("Deployment", "StatefulSet", "DaemonSet", "Job")


class HelmLoader(yaml.CSafeLoader):
    """Reads numbers and dates as Kubernetes does."""


HelmLoader.add_implicit_resolver("tag:yaml.org,2002:float", re.compile(r"^\d+e\+\d+$"), "0123456789")
for tag in ("timestamp", "value"):
    HelmLoader.add_constructor(f"tag:yaml.org,2002:{tag}", lambda _, node: node.value)


def text_of(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(int(value) if isinstance(value, float) and value.is_integer() else value)


def render(chart: Path, values: Path | None) -> Objects | None:
    """None where Helm refuses the chart. The release has the name that kafkalint shows for an unknown one."""
    name = yaml.safe_load((chart / "Chart.yaml").read_text())["name"]
    helm = os.environ.get("HELM") or tool("helm")
    command = [helm, "template", name, str(chart), *(["--values", str(values)] if values else [])]
    done = subprocess.run(command, env={"KUBECONFIG": os.devnull, "GOGC": "400"}, capture_output=True, text=True)
    if done.returncode != 0:
        return None
    return {
        (each["kind"], each["metadata"].get("name")): each for each in yaml.load_all(done.stdout, HelmLoader) if each
    }


def variables_of(container: Any, objects: Objects) -> dict[str, str | None]:
    """As the kubelet makes them. None stands for a value that no manifest has."""

    def data_of(reference: Any) -> dict[str, str]:
        data = objects.get(("ConfigMap", reference["name"]), {}).get("data") or {}
        return {key: text_of(value) for key, value in data.items()}

    variables: dict[str, str | None] = {}
    for source in container.get("envFrom") or []:
        if "configMapRef" in source:
            variables |= {
                source.get("prefix", "") + key: value for key, value in data_of(source["configMapRef"]).items()
            }
    for entry in container.get("env") or []:
        if reference := (entry.get("valueFrom") or {}).get("configMapKeyRef"):
            variables[entry["name"]] = data_of(reference).get(reference["key"])
        elif entry.get("valueFrom"):
            variables[entry["name"]] = None
        else:
            written = text_of(entry.get("value"))
            variables[entry["name"]] = re.sub(r"\$\((\w+)\)", lambda use: variables.get(use[1]) or use[0], written)
    return variables


def compare_container(what: str, ours: Any, real: Any, container: Any, objects: Objects) -> Tally:
    tally = Tally()
    name = real["metadata"]["name"]
    scalers = [each["spec"] for (kind, _), each in objects.items() if kind == "HorizontalPodAutoscaler"]
    scaler = next((each for each in scalers if each["scaleTargetRef"]["name"] == name), None)
    tally.compare(f"{what} image", ours["image"], container["image"])
    if real["kind"] in POD_KINDS[:2] and not any(kind == "ScaledObject" for kind, _ in objects):
        count = real["spec"].get("replicas")
        count = scaler.get("minReplicas", 1) if scaler else 1 if count is None else int(count)
        tally.compare(f"{what} replicas", ours["replicas"], count)
    variables = variables_of(container, objects)
    for key, value in ours["variables"].items():
        # Secrets are masked, and the kubelet gives what a field of the pod holds.
        if value["implied"] or "****" in (value["value"] or "") or variables.get(key, "") is None:
            variables.pop(key, None)
        else:
            tally.compare(f"{what} {key}", value["value"], variables.pop(key, None))
    tally.compare_settings(what, {}, ours["visibility"] == "open", variables)
    return tally


def compare(tally: Tally, what: str, report: Any, environment: str, objects: Objects) -> None:
    """A workload must agree with one of the containers that Helm gives. Its name may be a guess."""
    containers = [
        (each, container)
        for (kind, _), each in objects.items()
        for pod in [each["spec"]["template"]["spec"] if kind in POD_KINDS else {}]
        for container in (pod.get("containers") or []) + (pod.get("initContainers") or [])
    ]
    for ours in report["workloads"]:
        named = [pair for pair in containers if pair[0]["metadata"]["name"] == ours["name"]]
        if ours["environment"] == environment and named:
            tries = (compare_container(f"{what} {ours['name']}", ours, *pair, objects) for pair in named)
            tally.add(min(tries, key=lambda each: len(each.disagreements)))
    specs = {name: each["spec"] for (kind, name), each in objects.items() if kind == "KafkaTopic"}
    topics = {spec.get("topicName", name): spec for name, spec in specs.items()}
    for topic in report["topics"]:
        if topic["environment"] != environment or "…" in (topic["name"] or "…"):
            continue
        real = topics.get(topic["name"])
        tally.require(f"{what} topic", real is not None, topic["name"], sorted(topics))
        if real:
            tally.compare(f"{what} {topic['name']} partitions", topic["partitions"], real.get("partitions"))
            config = {key: text_of(value) for key, value in (real.get("config") or {}).items()}
            tally.compare_settings(f"{what} {topic['name']}", topic["settings"], topic["visibility"] == "open", config)


class Helm(unittest.TestCase):
    def test_random_charts(self):
        tally = Tally()
        compared = tried = 0
        while compared < PROJECTS:
            with project(RandomHelm(Random(f"{SEED}/{tried}")).files) as folder:
                if objects := render(folder / "chart", folder / OVERRIDES):
                    report = kafkalint(folder, "config")
                    names = sorted(each["name"] for each in report["workloads"] if each["environment"] == OVERRIDES)
                    tally.compare(f"{SEED}/{tried}", names, sorted(name for kind, name in objects if kind in POD_KINDS))
                    compare(tally, f"{SEED}/{tried}", report, OVERRIDES, objects)
                    compared += 1
            tried += 1
            self.assertLess(tried - compared, 10 + tried / 3, "Helm refuses too many of the charts")
        print(f"\nHelm: {compared} charts ({tried - compared} more were refused), {tally}")
        self.assertFalse(tally.disagreements, "\n" + "\n".join(tally.disagreements[:40]))
        self.assertGreater(tally.claimed, 20 * PROJECTS)
        self.assertGreater(tally.share_claimed(), 0.8)

    @unittest.skipUnless(os.environ.get("CHARTS"), "CHARTS names no folder")
    def test_charts_in_a_folder(self):
        tally = Tally()
        compared = refused = 0
        for chart in sorted(path.parent for path in Path(os.environ["CHARTS"]).rglob("Chart.yaml")):
            if (chart.parent.parent / "Chart.yaml").exists():
                continue
            report = kafkalint(chart, "config")
            before = tally.claimed
            for values in ["values.yaml", *sorted(path.name for path in chart.glob("values?*.yaml"))[:3]]:
                objects = render(chart, None if values == "values.yaml" else chart / values)
                refused += objects is None
                if objects:
                    compare(tally, f"{chart}/{values}", report, values, objects)
            compared += tally.claimed > before
        print(f"\nHelm: {compared} charts gave values ({refused} installations were refused), {tally}")
        self.assertFalse(tally.disagreements, "\n" + "\n".join(tally.disagreements[:200]))
