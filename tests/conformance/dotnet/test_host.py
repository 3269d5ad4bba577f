"""Holds kafkalint against .NET's host: providers and their order, the binder, options and the container."""

import json
import os
import subprocess
import unittest
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from host_cases import PROGRAM, Case, random_case

ROOT = Path(__file__).resolve().parents[3]
KAFKALINT = os.environ.get("KAFKALINT", str(ROOT / "build/kafkalint"))
SEED = int(os.environ.get("SEED", "1"))
PROJECTS = int(os.environ.get("PROJECTS", "150"))
QUIET = {
    "DOTNET_CLI_TELEMETRY_OPTOUT": "1",
    "DOTNET_EnableDiagnostics": "0",
    "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1",
    "DOTNET_GCHeapHardLimit": "0x30000000",
    "DOTNET_hostBuilder__reloadConfigOnChange": "false",
    "Logging__LogLevel__Default": "None",
}


class Dotnet:
    """Compiles the programs once, with the compiler alone, so that nothing is restored."""

    def __init__(self, work: Path) -> None:
        tools = Path(subprocess.check_output([ROOT / "scripts/conda-tools", "dotnet"], text=True).strip())
        self.home = tools.parent / "lib/dotnet"
        self.work = work
        self.made = 0
        references = [f"-r:{each}" for each in self.home.glob("packs/Microsoft.*.App.Ref/*/ref/net8.0/*.dll")]
        compiler = next(self.home.glob("sdk/*/Roslyn/bincore/csc.dll"))
        self.start(
            compiler,
            "-nologo",
            "-warn:0",
            "-main:Driver",
            f"-out:{work}/driver.dll",
            *references,
            *PROGRAM.glob("*.cs"),
        )
        options = {"runtimeOptions": {"framework": {"name": "Microsoft.AspNetCore.App", "version": "8.0.0"}}}
        (work / "driver.runtimeconfig.json").write_text(json.dumps(options))

    def start(self, *arguments: str | Path) -> None:
        subprocess.run([self.home / "dotnet", *arguments], env=QUIET | {"HOME": str(self.work)}, check=True)

    def write(self, case: Case) -> Path:
        self.made += 1
        folder = self.work / str(self.made)
        folder.mkdir()
        for name, text in case.files().items():
            (folder / name).write_text(text)
        return folder

    def run(self, cases: list[Case]) -> list[dict[str, Any]]:
        listed = [
            {
                "Folder": str(self.write(each)),
                "Program": each.program,
                "Variables": each.variables,
                "Arguments": each.arguments,
            }
            for each in cases
        ]
        (self.work / "cases.json").write_text(json.dumps(listed))
        self.start(self.work / "driver.dll", self.work / "cases.json", self.work / "results.json")
        results: list[dict[str, Any]] = json.loads((self.work / "results.json").read_text())
        return results


def kafkalint(folder: Path, *arguments: str) -> Any:
    done = subprocess.run([KAFKALINT, *arguments, "--format=json"], cwd=folder, capture_output=True, text=True)
    assert done.returncode in (0, 1), done.stderr
    return json.loads(done.stdout)


class HostTest(unittest.TestCase):
    dotnet: Dotnet
    cases: list[Case]
    real: list[dict[str, Any]]
    deployed: list[dict[str, Any]]
    findings: list[list[dict[str, Any]]]

    @classmethod
    def setUpClass(cls) -> None:
        cls.dotnet = Dotnet(Path(cls.enterClassContext(TemporaryDirectory())))
        random = Random(SEED)
        cls.cases = [random_case(random) for _ in range(PROJECTS)]
        cls.real = cls.dotnet.run(cls.cases)
        folders = [cls.dotnet.write(case) for case in cls.cases]
        cls.deployed = [
            next(each for each in kafkalint(folder, "config")["applications"] if "@" in each["id"])
            for folder in folders
        ]
        cls.findings = [
            kafkalint(folder, "check", "--select=unread-property,invalid-value")["diagnostics"] for folder in folders
        ]

    def test_values(self) -> None:
        claimed = unknown = 0
        for case, real, ours in zip(self.cases, self.real, self.deployed, strict=True):
            if real["thrown"]:
                continue
            self.assertEqual(len(ours["clients"]), len(real["seen"]), case)
            settings = ours["clients"][0]["settings"]
            self.assertEqual(set(settings), set(real["seen"][0]), case)
            for key, setting in settings.items():
                if setting["value"] is None or "…" in setting["value"]:
                    unknown += 1
                else:
                    claimed += 1
                    self.assertEqual(setting["value"], real["seen"][0][key], f"{key} in {case}")
        print(f"\nhost: {claimed} values claimed, {unknown} unknown")
        self.assertGreater(claimed, 9 * unknown)

    def test_refused_values(self) -> None:
        refused = []
        for case, real, ours, findings in zip(self.cases, self.real, self.deployed, self.findings, strict=True):
            is_refused = any(
                setting["value"] is None or "…" in setting["value"]
                for setting in ours["clients"][0]["settings"].values()
            )
            errors = [each for each in findings if ".NET cannot convert" in each["message"]]
            if real["thrown"]:
                self.assertIn("Failed to convert configuration value", real["thrown"], case)
                self.assertTrue(errors and is_refused, case)
                refused += errors
            # Any other error is of an environment that the workload does not choose.
            for error in [] if real["thrown"] else errors:
                self.assertTrue(error["profiles"], case)
                self.assertNotEqual(error["profiles"], [real["seen"][0]["environment"]], case)
        print(f"\nhost: {len(refused)} refusals")
        self.assertTrue(refused)
        log = ROOT / "build/conformance/refused.jsonl"
        log.parent.mkdir(parents=True, exist_ok=True)
        with log.open("a") as lines:
            lines.writelines(
                json.dumps([each["rule"], each["location"]["file"], each["message"]]) + "\n" for each in refused
            )

    def test_unread_lines(self) -> None:
        twins = [
            (case.without_line(each["location"]["file"], each["location"]["line"]), real)
            for case, real, findings in zip(self.cases, self.real, self.findings, strict=True)
            for each in findings[:2]
            if each["rule"] == "unread-property" and not real["thrown"]
        ]
        for (twin, real), changed in zip(twins, self.dotnet.run([twin for twin, _ in twins]), strict=True):
            self.assertEqual(changed, real, twin)
        print(f"\nhost: {len(twins)} unread lines")
        self.assertTrue(twins)

    def test_blocked_start(self) -> None:
        cases = [Case("Starter", {}, {"Yields": each}) for each in ("false", "true")]
        self.assertEqual([each["thrown"] for each in self.dotnet.run(cases)], ["the start is blocked", None])
        found = [kafkalint(self.dotnet.write(each), "check", "--select=blocked-host-start") for each in cases]
        self.assertEqual([len(each["diagnostics"]) for each in found], [1, 0])
