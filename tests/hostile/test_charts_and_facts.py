"""Charts that would render without end or read outside the root, and facts files that are not what they claim."""

import json

from harness import ProjectTest

TOPIC = """apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata: {name: orders}
spec:
  partitions: %s
"""
FACTS = {"version": 1, "kind": "kafkalint-facts", "repository": "other", "sources": [{"file": "a.yaml"}]}


class Charts(ProjectTest):
    def chart(self, action):
        self.write("chart/Chart.yaml", "apiVersion: v2\nname: topics\nversion: 1.0.0\n")
        self.write("chart/values.yaml", 'again: "{{ tpl .Values.again . }}"\n')
        self.write("chart/templates/topic.yaml", TOPIC % action)

    def test_work_without_end(self):
        for action in (
            '{{ define "a" }}{{ include "a" . }}{{ include "a" . }}{{ end }}{{ include "a" . }}',
            "{{ tpl .Values.again . }}",
            "{{ range until 100000 }}{{ range until 100000 }}{{ end }}{{ end }}",
            '{{ repeat 1000000000000 "1" }}',
            '{{ $a := "1" }}{{ range until 100 }}{{ $a = print $a $a }}{{ end }}{{ $a }}',
            "{{ $a := list 1 }}{{ range until 100 }}{{ $a = list $a $a }}{{ end }}{{ toYaml $a }}",
            '{{ $a := dict }}{{ $_ := set $a "a" $a }}{{ toJson $a }}',
        ):
            with self.subTest(action[:40]):
                self.chart(action)
                self.assert_finding("chart/.* limit-exceeded ")

    def test_nesting(self):
        for action in ("{{ if 1 }}" * 50_000, "{{ " + "(" * 100_000 + " }}"):
            with self.subTest(action[:10]):
                self.chart(action)
                self.assert_finding("chart/.* not-analysed ")

    def test_files_outside_the_chart_are_not_read(self):
        (self.outside / "count").write_text("0")
        for path in ("../../count", str(self.outside / "count"), "link"):
            with self.subTest(path):
                self.chart(f'{{{{ .Files.Get "{path}" | default 3 }}}}')
                if path == "link":
                    (self.root / "chart/link").symlink_to(self.outside / "count")
                self.assertEqual([each for each in self.findings() if " invalid-topic-count " in each], [])


class Facts(ProjectTest):
    def refusal(self, text):
        (self.outside / "facts.json").write_text(text)
        result = self.run_program("--context", self.outside / "facts.json")
        self.assertEqual(result.returncode, 2, result.stderr)
        return result.stderr

    def test_nesting(self):
        self.assertIn("nested too deeply", self.refusal(json.dumps(FACTS)[:-1] + ', "topics": ' + "[" * 1_000_000))

    def test_size(self):
        self.assertIn("larger than the limit", self.refusal(json.dumps(FACTS) + " " * (17 << 20)))

    def test_lines(self):
        sources = [{"file": f"{n}.yaml"} for n in range(5000)]
        topics = [{"location": {**source, "line": 1_000_000}} for source in sources]
        self.assertIn("more lines than", self.refusal(json.dumps({**FACTS, "sources": sources, "topics": topics})))
