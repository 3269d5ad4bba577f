"""Holds kafkalint's verdicts on librdkafka settings against rd_kafka_conf_set and rd_kafka_new."""

import json
import re
import socket
import unittest

from generate_catalog import Row, librdkafka_rows
from harness import EVERY_RELEASE, SEED, errors, findings, note_refused
from librdkafka import Librdkafka
from random_settings import SLIPS, RandomSettings
from releases import ROOT, minor, releases

RELEASES = releases("confluent-kafka") if EVERY_RELEASE else ["1.9.2", "2.3.0", "2.8.2", "2.12.2", "2.16.2"]
DRAWS = 400


def lint(configurations: list[dict[str, str]], role: str, release: str) -> list[list[dict[str, str]]]:
    files = {f"{index}.json": json.dumps(each, indent=1) for index, each in enumerate(configurations)}
    return list(findings(files, *files, "--role", role, "--client", f"librdkafka-{minor(release)}").values())


def committed_rows(release: str) -> set[Row]:
    major, second = map(int, minor(release).split("."))
    text = (ROOT / "libraries/librdkafka/generated/librdkafka.inc").read_text()
    rows = re.findall(r"^\{(.*?), \{(\d+), (\d+)\}, (.*)\},$", text, re.MULTILINE)
    return {Row(who, facts) for who, first, end, facts in rows if int(first) <= 100 * major + second < int(end)}


class LibrdkafkaSettingsTest(unittest.TestCase):
    def test_the_catalog_is_what_each_release_tells_of_itself(self) -> None:
        for release in RELEASES:
            with self.subTest(release):
                version = Librdkafka(release).version
                self.assertEqual(minor(version), minor(release))
                rows = librdkafka_rows(release)
                self.assertEqual(committed_rows(release), rows)
                print(f"librdkafka {version}: {len(rows)} properties agree with the catalog")

    def test_refuses_what_the_library_refuses(self) -> None:
        own_server = self.enterContext(socket.create_server(("127.0.0.1", 0)))
        for index, release in enumerate(RELEASES):
            library = Librdkafka(release)
            source = RandomSettings(library, SEED * 100 + index, f"http://127.0.0.1:{own_server.getsockname()[1]}/")
            refused, disagreements = 0, []
            for role in ("producer", "consumer"):
                drawn = [source.draw() for _ in range(DRAWS)]
                for settings, found in zip(drawn, lint(drawn, role, release), strict=True):
                    refusal = library.refusal(role, settings)
                    refused += refusal is not None
                    if (refusal is not None) != bool(errors(found)):
                        disagreements.append(f"{role} {settings}: {refusal} / {errors(found)}")
                    elif len(errors(found)) == 1:
                        note_refused(found)
            print(f"librdkafka {library.version}: {2 * DRAWS} drawn, {refused} refused, {len(disagreements)} disagree")
            with self.subTest(release):
                self.assertEqual(len(disagreements), 0, "\n".join(["", *disagreements[:20]]))
                self.assertTrue(DRAWS / 2 < refused < 3 * DRAWS / 2)

    def test_a_misread_number_is_read_as_the_finding_says(self) -> None:
        library = Librdkafka(RELEASES[-1])
        drawn = [{key: slip} for key in ("batch.size", "linger.ms", "retries") for slip in SLIPS]
        misread = 0
        for settings, found in zip(drawn, lint(drawn, "producer", RELEASES[-1]), strict=True):
            for finding in found:
                if finding["rule"] == "misread-value" and (said := re.search(r"read as ([\d.]+)", finding["message"])):
                    misread += 1
                    self.assertEqual(library.set(*settings.popitem()), (0, said[1]))
        self.assertGreater(misread, 15)

    def test_a_misplaced_key_is_one_that_the_library_warns_of(self) -> None:
        release = RELEASES[-1]
        library = Librdkafka(release)
        source = RandomSettings(library, SEED, "")
        drawn = [{key: library.default(key)} for key in source.ranges if library.default(key)]
        for role in ("producer", "consumer"):
            for settings, found in zip(drawn, lint(drawn, role, release), strict=True):
                rules = {finding["rule"] for finding in found}
                if library.refusal(role, settings) is None and "unknown-setting" not in rules:
                    is_ignored = any("will be ignored by this" in line for line in library.log)
                    self.assertEqual(is_ignored, "misplaced-setting" in rules, (role, settings))
