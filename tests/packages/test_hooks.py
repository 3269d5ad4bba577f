"""Commits through the real pre-commit, and runs the GitHub Action's own steps."""

import json
import os
import sys
from collections.abc import Mapping
from pathlib import Path

import yaml
from support import BUILD, HAS_CLANG, ROOT, FolderTest, run

IDENTITY = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
PROJECT = {
    "kafkalint.toml": "[topics.orders]\npartitions = 3\n",
    "README.md": "Billing\n",
    "src/main/resources/application.properties": "spring.kafka.bootstrap-servers=kafka.example.com:9092\n",
    "src/main/java/Billing.java": """import org.springframework.kafka.annotation.KafkaListener;

@org.springframework.stereotype.Component
class Billing {
  @KafkaListener(topics = "orders", groupId = "billing")
  void bill(String order) {}
}
""",
    "deployment.yaml": """apiVersion: apps/v1
kind: Deployment
metadata: {name: billing}
spec:
  replicas: 1
  template:
    spec:
      containers: [{name: billing, image: billing}]
""",
}


class ProjectTest(FolderTest):
    def setUp(self) -> None:
        super().setUp()
        self.project = self.folder / "billing"
        for name, text in PROJECT.items():
            (self.project / name).parent.mkdir(parents=True, exist_ok=True)
            (self.project / name).write_text(text)

    def scale(self, replicas: int) -> None:
        text = PROJECT["deployment.yaml"].replace("replicas: 1", f"replicas: {replicas}")
        (self.project / "deployment.yaml").write_text(text)


class PreCommitTest(ProjectTest):
    def commit_through(self, hook: str, outer: Mapping[str, str]) -> None:
        env = {**outer, "PRE_COMMIT_HOME": str(self.folder / "cache")}
        repository = {"repo": ROOT.as_uri(), "rev": run("git", "rev-parse", "HEAD").strip(), "hooks": [{"id": hook}]}
        (self.project / ".pre-commit-config.yaml").write_text(json.dumps({"repos": [repository]}))

        def git(*arguments: str, status: int = 0) -> str:
            return run("git", *IDENTITY, *arguments, cwd=self.project, env=env, status=status)

        git("init")
        run(sys.executable, "-m", "pre_commit", "install", cwd=self.project, env=env)
        git("add", ".")
        self.assertRegex(git("commit", "-m", "Start"), r"kafkalint\.+Passed")
        self.scale(4)
        self.assertIn("warning[idle-consumers]", git("commit", "-am", "Scale past the partitions", status=1))
        self.scale(3)
        self.assertRegex(git("commit", "-am", "Scale to the partitions"), r"kafkalint\.+Passed")

    def test_the_hook_that_installs_itself(self) -> None:
        with self.rebuilding() as env:
            self.commit_through("kafkalint", env)

    def test_the_system_hook(self) -> None:
        self.commit_through("kafkalint-system", os.environ | {"PATH": f"{BUILD}:{os.environ['PATH']}"})


class ActionTest(ProjectTest):
    def run_step(self, name: str, outer: Mapping[str, str], status: int = 0, inputs: Mapping[str, str] = {}) -> str:
        action = yaml.safe_load((ROOT / "action.yml").read_text())
        values = {f"${{{{ inputs.{key} }}}}": inputs.get(key, it["default"]) for key, it in action["inputs"].items()}
        step = next(step for step in action["runs"]["steps"] if step.get("id") == name)
        paths = ("GITHUB_ACTION_PATH", "GITHUB_OUTPUT", "GITHUB_PATH", "GITHUB_STEP_SUMMARY")
        runner = {key: str(self.folder / key) for key in paths}
        env = {**outer, **runner, "RUNNER_TEMP": str(self.folder), **{k: values[v] for k, v in step["env"].items()}}
        return run("bash", "-eo", "pipefail", "-c", step["run"], cwd=self.project, env=env, status=status)

    def test_it_builds_annotates_and_writes_sarif(self) -> None:
        run("git", "clone", ROOT, self.folder / "GITHUB_ACTION_PATH")
        clang = {"clang": str(HAS_CLANG).lower()}
        self.run_step("source", os.environ, inputs=clang)
        self.assertRegex(Path(self.folder, "GITHUB_OUTPUT").read_text(), r"^key=kafkalint-.*-[0-9a-f]{64}\n$")
        with self.rebuilding() as env:
            self.run_step("build", env, inputs=clang)
        self.check_reads_cpp(self.folder / "kafkalint/bin/kafkalint")
        self.run_step("check", os.environ)
        for step in (["init"], ["add", "."], ["commit", "-m", "Start"]):
            run("git", *IDENTITY, *step, cwd=self.project)
        self.scale(4)
        output = self.run_step("check", os.environ, status=1, inputs={"sarif-file": "found.sarif", "since": "HEAD"})
        self.assertRegex((self.folder / "GITHUB_STEP_SUMMARY").read_text(), r"(?s)-> 4 members.*idle-consumers")
        self.assertIn("::warning file=deployment.yaml,line=5,", output)
        self.assertIn("idle-consumers", (self.project / "found.sarif").read_text())
        self.run_step("check", os.environ, inputs={"args": "--fail-on error"})
