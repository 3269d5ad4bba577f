"""Makes a random chart, with a subchart, helpers and a values file that overrides both."""

import json
from random import Random
from typing import Any

import yaml

OVERRIDES = "chart/values-prod.yaml"
WORDS = [
    "orders",
    "Shop.Orders",
    "billing-api",
    "a,b,c",
    "x y",
    "",
    "7",
    "0x1F",
    "true",
    "no",
    "1.50",
    "camelCase",
    "é",
]
NUMBERS = [0, 1, 3, 6, 12, 999999, 1000000, 604800000, 2.5, -1]

# For each type, forms in which a capital letter in angle brackets stands for an expression: a String, an Integer, a
# Truth, a List, a Map or Anything.
FORMS = {
    "S": [
        *(f"({name} <S>)" for name in "upper lower title trim nospace snakecase kebabcase base squote".split()),
        *(f"({name} <A>)" for name in "toString quote toJson toRawJson toYaml toPrettyJson kindOf typeOf".split()),
        *(f"({name} <S> <S>)" for name in "trimPrefix trimSuffix trimAll default ".split()),
        '(printf "%s-%v" <S> <A>)',
        '(printf "%d|%q|%03d|%5s" <I> <S> <I> <S>)',
        '(printf "%s %d" <A> <A>)',
        "(print <A> <A>)",
        "(cat <S> <A>)",
        "(trunc <I> <S>)",
        "(substr 0 2 (print <S> 123))",
        '(replace "r" <S> <S>)',
        "(repeat 2 <S>)",
        "(indent 2 <S>)",
        "(join <S> <L>)",
        "(ternary <S> <S> <T>)",
        '(regexReplaceAll "([a-z])[.-]" <S> "${1}_")',
        '(regexFind "[a-z]+" <S>)',
        '(include "plain" $)',
        '(include "choice" (dict "on" <T> "text" <S>))',
        "(tpl $.Values.templated $)",
        '(required "needed" (print "r" <S>))',
        '($.Files.Get "files/note.txt")',
        "$.Chart.Name",
        "$.Release.Name",
        "$.Release.Namespace",
        "(randAlpha 4)",
        "(b64enc <S>)",
        "$.Capabilities.KubeVersion.Major",
    ],
    "I": [
        *(f"(int ({name} <I> <A>))" for name in "add sub max min".split()),
        "(int (mul <I> 3))",
        "(int (div <I> 2))",
        "(int (mod <I> 4))",
        "(int (add1 <I>))",
        "(int <A>)",
        "(atoi <S>)",
        "(len <L>)",
        "(len <S>)",
        "(int (ceil $.Values.number))",
    ],
    "T": [
        *(f"({name} <I> <I>)" for name in "eq ne lt le gt ge".split()),
        *(f"({name} <S> <S>)" for name in "eq ne contains hasPrefix hasSuffix".split()),
        *(f"({name} <T> <T>)" for name in "and or".split()),
        *(f"({name} <A> <A>)" for name in "all any deepEqual".split()),
        "(not <A>)",
        "(empty <A>)",
        '(hasKey <M> "a")',
        "(has <S> <L>)",
        '(kindIs "string" <A>)',
        '(regexMatch "^[a-z]+$" <S>)',
        '(empty (lookup "v1" "Secret" "a" "b"))',
        '($.Capabilities.APIVersions.Has "apps/v1")',
    ],
    "L": [
        *(f"({name} <L>)" for name in "uniq compact sortAlpha toStrings reverse".split()),
        *(f"({name} (append <L> 1))" for name in "rest initial".split()),
        *(f"({name} <L> <A>)" for name in "append prepend without".split()),
        "(list <A> <A>)",
        "(concat <L> (list <S>))",
        '(splitList "," <S>)',
        "(until 3)",
        "(sortAlpha (keys <M>))",
        '(pluck "a" <M> <M>)',
    ],
    "M": [
        *(f"({name} (deepCopy <M>) <M>)" for name in "merge mergeOverwrite".split()),
        *(f'({name} <M> "a" "c")' for name in "pick omit".split()),
        '(dict "a" <A> "c" <A>)',
        '(set (deepCopy <M>) "b" <A>)',
        '(unset (deepCopy <M>) "a")',
        "(fromYaml (toYaml <M>))",
        "(fromJson (toJson <M>))",
    ],
    "A": [
        *("<S>", "<I>", "<T>", "<L>", "<M>") * 2,
        *(f"({name} <A> <A>)" for name in "default coalesce and or".split()),
        *(f"({name} (append <L> <S>))" for name in "first last".split()),
        '(get <M> "a")',
        '(index <M> "b")',
        '(dig "c" <A> <M>)',
    ],
}
LEAVES = {
    "S": ["$.Values.text", "$.Values.nested.text", "$.Values.global.text", '"lit"', "`raw.x`"],
    "I": ["2", "0", "-3", "(int $.Values.count)"],
    "T": ["$.Values.flag", "$.Values.nested.flag", "true", "false"],
    "L": ["$.Values.items", "(list)"],
    "M": ["$.Values.table", "$.Values.nested", "(dict)"],
    "A": ["$.Values.number", "$.Values.optional", "$.Values.absent", "$.Values.global.own", "$.Values.count", "1.5"],
}
# Entries of `env`. N is a new name.
ENTRIES = [
    *["- name: <N>\n  value: {{ <A> | toString | toJson }}"] * 6,
    "- name: <N>\n  value: {{ <S> | quote }}",
    '- name: <N>\n  value: "{{ <I> }}-{{ $.Values.number }}"',
    "- {name: <N>, value: {{ $.Values.count | quote }}}",
    "{{- if <A> }}\n- name: <N>\n  value: a\n{{- else if <T> }}\n- name: <N>\n  value: b\n{{- end }}",
    "- name: <N>\n  {{- if <T> }}\n  value: a\n  {{- else }}\n  value: {{ <I> | quote }}\n  {{- end }}",
    '- name: <N>\n  value: "x{{ if <T> }}a{{ else }}{{ <I> }}{{ end }}"',
    "{{- with <A> }}\n- name: <N>\n  value: {{ toJson . | quote }}\n{{- end }}",
    "{{- range $k, $v := <M> }}\n- name: <N>_{{ upper $k }}\n  value: {{ toJson $v | quote }}\n{{- end }}",
    (
        "{{- range $i, $v := <L> }}\n{{- if <T> }}{{ continue }}{{ end }}\n- name: <N>_{{ $i }}\n  value: v\n"
        "{{- if <T> }}{{ break }}{{ end }}\n{{- end }}"
    ),
    "{{- $n := <I> }}{{ range <L> }}{{ if <T> }}{{ $n = add1 $n }}{{ end }}{{ end }}\n- name: <N>\n  value: '{{ $n }}'",
    '{{- $m := dict "a" 1 }}{{ if <T> }}{{ $_ := set $m "a" <I> }}{{ end }}\n- name: <N>\n  value: "{{ $m.a }}"',
    '{{- toYaml (list (dict "name" "<N>" "value" <S>)) | nindent 12 }}',
    '{{- include "entry" (dict "name" "<N>" "value" <I>) | nindent 12 }}',
    "{{/* a comment\n*/}}\n# {{ <I> }}",
]
HELPERS = """{{- define "plain" -}} {{ .Values.text }}-OWNER {{- end }}
{{- define "choice" }}{{ if .on }}{{ .text }}{{ else }}off{{ end }}{{ end }}
{{- define "entry" -}}
- name: {{ .name }}
  value: {{ .value | quote }}
{{- end }}
"""
WORKLOAD = """apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Chart.Name }}
spec:
  {{- if not .Values.flag }}
  replicas: {{ .Values.count }}
  {{- end }}
  template:
    spec:
      containers:
        - name: app
          image: "example/{{ .Chart.Name }}:{{ .Values.optional | default .Chart.AppVersion | int }}"
          env:
"""
TOPICS = """{{- range $i, $name := .Values.items }}
---
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaTopic
metadata:
  name: {{ $.Chart.Name }}-{{ $i }}
spec:
  partitions: {{ mul $.Values.count (add1 $i) }}
  config:
    retention.ms: {{ $.Values.number }}
    segment.ms: {{ $.Values.number | quote }}
{{- end }}
"""


class RandomHelm:
    def __init__(self, random: Random) -> None:
        self.random = random
        self.names = 0
        self.files: dict[str, str] = {}
        alias = random.choice(["part", "aliased"])
        dependency = {"name": "part", "version": "1.0.0", "alias": alias, "condition": f"{alias}.enabled"}
        self.add_chart("chart", "main", [dependency], {alias: self.some_values()})
        self.add_chart("chart/charts/part", "part", [], {})
        self.files[OVERRIDES] = self.dump(self.some_values() | {alias: self.some_values()})

    def dump(self, values: Any) -> str:
        return yaml.safe_dump(values, allow_unicode=True, default_flow_style=self.random.choice([None, False]))

    def values(self) -> dict[str, Any]:
        pick = self.random.choice
        return {
            "text": pick(WORDS),
            "count": pick([1, 2, 6]),
            "number": pick(NUMBERS),
            "flag": pick([True, False]),
            "enabled": pick([True, True, True, False]),
            "optional": pick([None, "", 4, "5"]),
            "templated": pick(["{{ .Values.text }}.v1", "{{ .Values.count | add1 }}", "plain"]),
            "items": self.random.sample(WORDS + NUMBERS, pick([0, 1, 3])),
            "table": {key: pick([*WORDS, *NUMBERS, {"a": 1}, [1]]) for key in self.random.sample("abc", 2)},
            "nested": {"text": pick(WORDS), "flag": pick([True, False])},
            "global": {"text": pick(WORDS), pick(["own", "other"]): pick(NUMBERS)},
        }

    def some_values(self) -> dict[str, Any]:
        return {key: value for key, value in self.values().items() if self.random.random() < 0.3}

    def fill(self, form: str, depth: int) -> str:
        head, found, rest = form.partition("<")
        if not found:
            return form
        if rest[0] == "N":
            self.names += 1
            return f"{head}V{self.names}{self.fill(rest[2:], depth)}"
        is_leaf = depth == 0 or self.random.random() < 0.25
        inner = self.fill(self.random.choice((LEAVES if is_leaf else FORMS)[rest[0]]), depth - 1)
        return head + inner + self.fill(rest[2:], depth)

    def add_chart(self, folder: str, name: str, dependencies: list[Any], more: dict[str, Any]) -> None:
        metadata = {"apiVersion": "v2", "name": name, "version": "1.0.0", "appVersion": "9"}
        entries = ["- name: FIRST\n  value: a", *(self.fill(self.random.choice(ENTRIES), 3) for _ in range(10))]
        lines = "\n".join(entries).splitlines()
        self.files |= {
            f"{folder}/Chart.yaml": json.dumps(metadata | {"dependencies": dependencies}),
            f"{folder}/values.yaml": self.dump(self.values() | more),
            f"{folder}/files/note.txt": f"note of {name}",
            f"{folder}/templates/_helpers.tpl": HELPERS.replace("OWNER", name),
            f"{folder}/templates/topics.yaml": TOPICS,
            f"{folder}/templates/workload.yaml": WORKLOAD + "".join(f"{' ' * 12}{line}\n" for line in lines),
        }
