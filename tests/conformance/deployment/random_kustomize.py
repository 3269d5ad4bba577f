"""Random Kustomize projects: a base, and overlays and components on top of it."""

from collections.abc import Callable
from random import Random
from typing import Any

import yaml

OVERLAY = "prod"
WORKLOADS = ["web", "worker", "web-admin"]
VARIABLES = ["THREADS", "TOPIC", "GROUP"]
LABEL_SELECTORS = ["tier=a", "tier!=a", "tier in (a, b)", "zone", "!zone", "tier=b,zone=x", "zone notin (x)"]
Yaml = dict[str, Any]


def header(kind: str, name: str) -> Yaml:
    version = {"ConfigMap": "v1", "KafkaTopic": "kafka.strimzi.io/v1beta2", "HorizontalPodAutoscaler": "autoscaling/v2"}
    return {"apiVersion": version.get(kind, "apps/v1"), "kind": kind, "metadata": {"name": name}}


def pod_of(container: Yaml) -> Yaml:
    return {"template": {"spec": {"containers": [container]}}}


class RandomKustomize:
    def __init__(self, random: Random) -> None:
        self.random = random
        self.files: dict[str, str] = {}
        self.serial = 0
        # Each prefix and suffix so far, so that a later step can use any name that an object had.
        self.affixes = [("", "")]
        below = self.add_base()
        for folder in [*(["shared"] if self.chance(0.4) else []), OVERLAY]:
            self.add_layer(folder, {"resources": [f"../{below}"]})
            below = folder

    def chance(self, share: float) -> bool:
        return self.random.random() < share

    def pick(self, *choices: Any) -> Any:
        return self.random.choice(choices)

    def number(self) -> int:
        self.serial += 1
        return self.serial

    def word(self) -> str:
        return f"v{self.number()}-{self.pick('a', 'b')}"

    def name(self, first: str) -> str:
        prefix, suffix = self.pick(*self.affixes)
        return f"{prefix}{first}{suffix}"

    def write(self, folder: str, *documents: Any) -> str:
        name = f"file{self.number()}.yaml"
        self.files[f"{folder}/{name}"] = yaml.safe_dump_all(documents)
        return name

    def variable(self, name: str) -> Yaml:
        if self.chance(0.25):
            return {"name": name, "valueFrom": {"configMapKeyRef": {"name": "settings", "key": "TOPIC"}}}
        return {"name": name, "value": self.word()}

    def workload(self, name: str) -> Yaml:
        container: Yaml = {
            "name": "app",
            "image": f"example/{name}:1",
            "env": [self.variable(each) for each in VARIABLES[:2]],
        }
        if self.chance(0.6):
            container["envFrom"] = [{"configMapRef": {"name": "settings"}} | self.pick({}, {}, {"prefix": "APP_"})]
        made = header("Deployment", name) | {"spec": {"replicas": self.number()} | pod_of(container)}
        made["metadata"]["labels"] = {"tier": self.pick("a", "b")}
        return made

    def add_base(self) -> str:
        spec = {"partitions": self.number(), "replicas": 1, "config": {"retention.ms": self.number(), "segment.ms": 9}}
        topics = [header("KafkaTopic", "orders") | {"spec": spec}]
        topics.append(
            header("KafkaTopic", "refunds")
            | {"spec": {"topicName": "shop.refunds", "partitions": 2, "config": {"flush.ms": 1}}}
        )
        objects = [*map(self.workload, WORKLOADS), *topics]
        if self.chance(0.4):
            target = {"apiVersion": "apps/v1", "kind": "Deployment", "name": "worker"}
            bounds = {"scaleTargetRef": target, "minReplicas": 2, "maxReplicas": 100 + self.number()}
            objects.append(header("HorizontalPodAutoscaler", "scaler") | {"spec": bounds})
        own: Yaml = {}
        data = {"TOPIC": self.word(), "GROUP": self.word(), "COPIES": str(self.number())}
        if self.chance(0.6):
            own["configMapGenerator"] = [
                {"name": "settings", "literals": [f"{key}={value}" for key, value in data.items()]}
            ]
        else:
            objects.append(header("ConfigMap", "settings") | {"data": data})
        self.add_layer("base", own | {"resources": [self.write("base", *objects)]}, steps=2)
        return "base"

    def add_layer(self, folder: str, own: Yaml, steps: int = 6) -> None:
        adders: list[Callable[[str, Yaml], None]] = [
            self.add_merge_patch,
            self.add_json_patch,
            self.add_replacement,
        ] * 2
        adders += [self.add_topic_patch, self.add_replicas, self.add_image, self.add_labels]
        if folder != "base":
            adders.append(self.add_generator)
        if folder != "base" and own.get("kind") != "Component" and self.chance(0.5):
            component = f"{folder}-component"
            self.add_layer(component, {"apiVersion": "kustomize.config.k8s.io/v1alpha1", "kind": "Component"}, steps=3)
            own["components"] = [f"../{component}"]
        for add in self.random.sample(adders, self.random.randint(0, steps)):
            add(folder, own)
        prefix, suffix = self.pick("", "", f"{folder}-"), self.pick("", "", "", "-2")
        own |= {"namePrefix": prefix, "nameSuffix": suffix}
        self.affixes.append((prefix + self.affixes[-1][0], self.affixes[-1][1] + suffix))
        if folder == OVERLAY and self.chance(0.4):
            own["namespace"] = "shop"
        self.files[f"{folder}/kustomization.yaml"] = yaml.safe_dump(own)

    def selector(self) -> Yaml:
        by_name = {"name": self.pick(self.name(self.pick(*WORKLOADS)), ".*web.*", "web|worker", "eb")}
        return {"kind": "Deployment", **self.pick({}, by_name, by_name, {"labelSelector": self.pick(*LABEL_SELECTORS)})}

    def add_patch(self, folder: str, own: Yaml, patch: Any, target: Yaml | None) -> None:
        if target is None and self.chance(0.3):
            own.setdefault("patchesStrategicMerge", []).append(self.write(folder, patch))
            return
        text = {"patch": yaml.safe_dump(patch)} if self.chance(0.5) else {"path": self.write(folder, patch)}
        own.setdefault("patches", []).append(text | ({"target": target} if target else {}))

    def add_merge_patch(self, folder: str, own: Yaml) -> None:
        variables = [
            self.pick({"name": "GROUP", "$patch": "delete"}, {"name": "GROUP", "value": self.word()}),
            {"name": self.pick("TOPIC", "THREADS", "EXTRA"), "value": self.word(), "valueFrom": None},
        ]
        container: Yaml = {"name": "app", "env": self.random.sample(variables, self.random.randint(1, 2))}
        if self.chance(0.15):
            container["envFrom"] = self.pick([], [{"configMapRef": {"name": "settings"}, "prefix": "NEW_"}])
        spec = self.pick({}, {"replicas": self.number()}) | pod_of(container)
        patch = header("Deployment", self.name(self.pick(*WORKLOADS))) | {"spec": spec}
        self.add_patch(folder, own, patch, self.selector() if self.chance(0.4) else None)

    def add_json_patch(self, folder: str, own: Yaml) -> None:
        env = "/spec/template/spec/containers/0/env"
        operations = [
            {"op": self.pick("replace", "add"), "path": "/spec/replicas", "value": self.number()},
            {
                "op": "add",
                "path": f"{env}/{self.pick('-', '0', '1')}",
                "value": self.variable(f"ADDED_{self.number()}"),
            },
            {"op": "replace", "path": f"{env}/0", "value": self.variable(f"REPLACED_{self.number()}")},
            {"op": "add", "path": "/metadata/labels/zone", "value": self.pick("x", "y")},
        ]
        chosen = self.random.sample(operations, self.random.randint(1, 3))
        if self.chance(0.2):
            target = {"group": "apps", "version": "v1", "kind": "Deployment", "name": self.name("web")}
            own.setdefault("patchesJson6902", []).append({"target": target, "path": self.write(folder, chosen)})
            return
        self.add_patch(folder, own, chosen, self.selector())

    def add_topic_patch(self, folder: str, own: Yaml) -> None:
        config = self.pick({"segment.ms": None}, {"retention.ms": self.number()}, {"$patch": "replace", "flush.ms": 2})
        patch = header("KafkaTopic", self.name("orders")) | {"spec": {"partitions": self.number(), "config": config}}
        self.add_patch(folder, own, patch, self.pick(None, {"kind": "KafkaTopic"}))

    def add_replicas(self, _: str, own: Yaml) -> None:
        own["replicas"] = [{"name": self.name(self.pick(*WORKLOADS)), "count": self.number()}]

    def add_image(self, _: str, own: Yaml) -> None:
        change = self.pick(
            {"newTag": self.word()}, {"newName": "mirror.example/app"}, {"newName": "example/worker", "newTag": "2"}
        )
        own["images"] = [{"name": f"example/{self.pick(*WORKLOADS)}"} | change]

    def add_labels(self, _: str, own: Yaml) -> None:
        pairs = self.pick({"tier": self.pick("a", "b")}, {"zone": self.pick("x", "y")})
        own |= self.pick({"commonLabels": pairs}, {"labels": [{"pairs": pairs, "includeSelectors": self.chance(0.5)}]})

    def add_generator(self, folder: str, own: Yaml) -> None:
        lines = [f"TOPIC={self.word()}", f"COPIES={self.number()}", self.pick('GROUP="quoted"', "GROUP=a # b", "MORE=")]
        generator: Yaml = {"name": "settings", "behavior": self.pick("merge", "merge", "replace")}
        if self.chance(0.5):
            self.files[f"{folder}/settings.env"] = "# A comment\n" + "\n".join(lines) + "\n"
            generator["envs"] = ["settings.env"]
        else:
            generator["literals"] = lines
        own["configMapGenerator"] = [generator]
        if self.chance(0.3):
            own["generatorOptions"] = {"disableNameSuffixHash": True}

    def add_replacement(self, folder: str, own: Yaml) -> None:
        settings = {"kind": "ConfigMap", "name": "settings"}
        deployments: Yaml = {"select": {"kind": "Deployment"} | self.pick({}, {"name": self.name("web")})}
        if self.chance(0.3):
            deployments["reject"] = [self.pick({"name": self.name("worker")}, {"labelSelector": "tier=a"})]
        if self.chance(0.5):
            source = self.pick(
                settings | {"fieldPath": "data.COPIES"},
                {"kind": "KafkaTopic", "name": "orders", "fieldPath": "spec.partitions"},
            )
            target = self.pick(
                deployments | {"fieldPaths": ["spec.replicas"]},
                {"select": {"name": "refunds"}, "fieldPaths": ["spec.partitions"]},
            )
        else:
            part = self.pick({}, {"options": {"delimiter": "-", "index": 1}})
            source = self.pick(settings | {"fieldPath": "data.TOPIC"} | part, {"kind": "KafkaTopic", "name": "orders"})
            options = {"create": True} | self.pick({}, {"delimiter": "-", "index": self.pick(-1, 0, 5)})
            path = f"spec.template.spec.containers.{self.pick('0', '[name=app]', '*')}.env.[name=COPIED].value"
            target = deployments | {"fieldPaths": [path], "options": options}
        replacement = {"source": source, "targets": [target]}
        own.setdefault("replacements", []).append(
            replacement if self.chance(0.7) else {"path": self.write(folder, replacement)}
        )
