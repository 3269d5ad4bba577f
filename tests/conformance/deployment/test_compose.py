"""Random projects go to `docker-compose config` and to kafkalint, which must agree wherever it claims a value."""

import json
import subprocess
import unittest
from pathlib import Path
from random import Random
from typing import Any

from harness import PROJECTS, SEED, kafkalint, project, tool
from random_compose import SETTINGS_FILE, SETTINGS_FOLDER, SHELL, RandomCompose
from tally import Tally


def real_config(folder: Path, arguments: list[str]) -> Any:
    """None for a project that Compose refuses."""
    command = [tool("docker-compose"), *arguments, "--project-name=p", "--profile=*", "config", "--format=json"]
    environment = SHELL | {"HOME": str(folder), "GOMAXPROCS": "1", "GOGC": "off"}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    # It prints a file that can be read again, so each dollar sign is doubled.
    return json.loads(done.stdout.replace("$$", "$")) if done.returncode == 0 else None


def mounted_threads(service: Any, config: Any) -> str | None:
    """Each file of broker settings has its own num.io.threads."""
    sources = {mount["target"]: config["configs"][mount["source"]]["file"] for mount in service.get("configs", [])}
    sources |= {mount["target"]: mount["source"] for mount in service.get("volumes", [])}
    path = Path(sources.get(SETTINGS_FILE) or Path(sources.get(SETTINGS_FOLDER, "none"), "server.properties"))
    return path.read_text().strip().split("=")[1] if path.is_absolute() else None


class Comparison:
    def __init__(self, tally: Tally, name: str, config: Any, is_partial: bool) -> None:
        self.tally, self.name, self.config, self.is_partial = tally, name, config, is_partial

    def environment(self, variant: str, workloads: list[Any], brokers: list[Any]) -> None:
        services = self.config["services"]
        active = set(variant.split(","))
        running = {name for name in services if not variant or active & set(services[name].get("profiles", active))}
        if not self.is_partial:
            self.tally.compare(f"{self.name} services", {each["name"] for each in workloads + brokers}, running)
        for workload in workloads:
            if workload["name"] in services:
                self.workload(f"{self.name} {workload['name']}", workload, services[workload["name"]])
        for broker in brokers:
            self.broker(f"{self.name} broker", broker, services[broker["name"]])

    def workload(self, what: str, ours: Any, real: Any) -> None:
        self.tally.compare(f"{what} image", ours["image"], real["image"])
        copies = real.get("scale", real.get("deploy", {}).get("replicas", 1))
        self.tally.compare(f"{what} replicas", ours["replicas"], copies)
        variables = {name: value for name, value in real.get("environment", {}).items() if value is not None}
        self.tally.compare_settings(what, ours["variables"], ours["visibility"] == "open", variables)
        words = (real.get("entrypoint") or []) + (real.get("command") or [])
        if not self.is_partial:
            command = " ".join(word or "…" for word in ours["command"])
            self.tally.compare(f"{what} command", command, " ".join(words))
        self.wiring(what, ours, real)

    def broker(self, what: str, ours: Any, real: Any) -> None:
        threads = mounted_threads(real, self.config)
        settings = {key: value for key, value in ours["settings"].items() if key == "num.io.threads"}
        settings = {key: value for key, value in settings.items() if not value["implied"]}
        self.tally.compare_settings(
            what, settings, ours["visibility"] == "open", {"num.io.threads": threads} if threads else {}
        )
        self.wiring(what, ours, real)

    def wiring(self, what: str, ours: Any, real: Any) -> None:
        wiring = ours["wiring"]
        if self.is_partial:
            self.tally.unknown += 3
            return
        hosts = {ours["name"], real.get("hostname", ours["name"])}
        hosts |= {alias for network in real["networks"].values() for alias in (network or {}).get("aliases", [])}
        ports = {(int(port.get("published", 0)), port["target"]) for port in real.get("ports", [])}
        self.tally.compare(f"{what} hosts", set(wiring["hosts"]), hosts)
        self.tally.compare(f"{what} networks", set(wiring["networks"]), set(real["networks"]))
        self.tally.compare(f"{what} ports", {(port["published"], port["target"]) for port in wiring["ports"]}, ports)


def compare(tally: Tally, name: str) -> bool:
    """False where Compose refuses the project."""
    generated = RandomCompose(Random(name))
    with project(generated.files) as folder:
        config = real_config(folder, generated.arguments)
        if config is None:
            return False
        report = kafkalint(folder, "config")
        comparison = Comparison(tally, name, config, is_partial=len(generated.hidden) > 1)
        environments = {each["environment"] for each in report["workloads"] + report["clusters"]}
        own = sorted(each for each in environments if each.partition("#")[0] == generated.environment)
        tally.require(f"{name} environments", bool(own), environments, generated.environment)
        for environment in own:
            clusters = [each for each in report["clusters"] if each["environment"] == environment]
            comparison.environment(
                environment.partition("#")[2],
                [each for each in report["workloads"] if each["environment"] == environment],
                [broker for cluster in clusters for broker in cluster["brokers"]],
            )
    return True


class Compose(unittest.TestCase):
    def test_random_projects(self):
        tally = Tally()
        compared = tried = 0
        while compared < PROJECTS:
            compared += compare(tally, f"{SEED}/{tried}")
            tried += 1
            self.assertLess(tried - compared, 10 + tried / 10, "Compose refuses too many of the projects")
        print(f"\nCompose: {compared} projects ({tried - compared} more were refused), {tally}")
        self.assertFalse(tally.disagreements, "\n" + "\n".join(tally.disagreements[:40]))
        self.assertGreater(tally.claimed, 20 * PROJECTS)
        self.assertGreater(tally.share_claimed(), 0.8)
