"""A syntax error in Terraform, JSON or TOML is one for the real parser too."""

import json
import subprocess
import tomllib
import unittest

from harness import ROOT, kafkalint, project, tool

REFUSED = ROOT / "build/conformance/refused.jsonl"
TOPIC = '{"resource": {"kafka_topic": {"t": {"name": "t"%s}}}}'


class Syntax(unittest.TestCase):
    def assert_error(self, folder):
        (finding,) = kafkalint(folder, "check", "--select=syntax-error")["diagnostics"]
        REFUSED.parent.mkdir(parents=True, exist_ok=True)
        with REFUSED.open("a") as log:
            print(json.dumps([finding["rule"], finding["location"]["file"], finding["message"]]), file=log)

    def test_terraform(self):
        for name, bad, good in (
            ("main.tf", 'resource "kafka_topic" "t" {\n', 'resource "kafka_topic" "t" {}\n'),
            ("main.tf.json", TOPIC % ",", TOPIC % ""),
            ("main.tf.json", "// exported\n" + TOPIC % "", TOPIC % ""),
        ):
            for text in (bad, good):
                with self.subTest(text), project({name: text}) as folder:
                    done = subprocess.run([tool("tofu"), "get"], cwd=folder, env={"HOME": folder}, capture_output=True)
                    self.assertEqual(done.returncode != 0, text == bad, done.stderr)
                    if text == bad:
                        self.assert_error(folder)

    def test_toml(self):
        text = '[producer]\n"bootstrap.servers" = "kafka:9092"\nacks = all\n'
        self.assertRaises(tomllib.TOMLDecodeError, tomllib.loads, text)
        with project({"kafka.toml": text}) as folder:
            self.assert_error(folder)
