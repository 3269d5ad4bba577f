"""Input past a limit gets a finding that names the limit, and input that only looks costly is simply read."""

import random

from harness import RESOURCES, SOURCES, ProjectTest

DEEP = 100_000
YAML = RESOURCES + "application.yml"
PROPERTIES = RESOURCES + "application.properties"


def producer_class(members, value):
    return f"""import org.apache.kafka.clients.producer.KafkaProducer;
class Main {{
  {members}
  public static void main(String[] arguments) {{
    java.util.Properties settings = new java.util.Properties();
    settings.put("bootstrap.servers", "localhost:9092");
    settings.put("key.serializer", "org.apache.kafka.common.serialization.StringSerializer");
    settings.put("value.serializer", "org.apache.kafka.common.serialization.StringSerializer");
    settings.put("client.id", {value});
    new KafkaProducer<String, String>(settings);
  }}
}}
"""


class Documents(ProjectTest):
    def test_alias_bomb(self):
        levels = "".join(f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 30))
        self.write(YAML, "a0: &a0 [kafka]\n" + levels)
        self.assert_finding("application.yml limit-exceeded aliases expand")

    def test_alias_cycle(self):
        self.write(YAML, "kafka: &self {again: *self}\n")
        self.assert_finding("application.yml limit-exceeded this alias is inside")

    def test_nested_brackets(self):
        nest = "[" * DEEP + "]" * DEEP
        for path, text in {
            YAML: f"kafka: {nest}",
            "consumer.json": f'{{"bootstrap.servers": {nest}}}',
            "consumer.toml": f'"bootstrap.servers" = {nest}',
            "topics.tf": f'resource "kafka_topic" "t" {{ name = {nest} }}',
            "topics.sh": "kafka-topics --create --topic " + "$(" * DEEP + ")" * DEEP,
            SOURCES + "Main.java": producer_class("", "(" * DEEP + "1" + ")" * DEEP),
            SOURCES + "Main.kt": "import org.apache.kafka.clients.*\nval a = " + "(" * DEEP + "1" + ")" * DEEP,
            "main.py": f"import confluent_kafka\na = {nest}",
            "main.go": 'package main\nimport "github.com/segmentio/kafka-go"\nvar a = ' + "(" * DEEP + "1" + ")" * DEEP,
        }.items():
            with self.subTest(path):
                file = self.write(path, text + "\n")
                try:
                    self.assert_finding(f"{path} limit-exceeded .*(nest|deep)")
                finally:
                    file.unlink()

    def test_nested_elements(self):
        self.write("other/pom.xml", "<project><!-- kafka -->" + "<a>" * DEEP + "</a>" * DEEP + "</project>")
        self.assertEqual(self.findings(), [])

    def test_brackets_that_never_close(self):
        for path in (YAML, "kafka.json", "kafka.toml", "kafka.tf", "kafka.sh", SOURCES + "Kafka.java", "kafka.py"):
            self.write(path, "kafka = " + "{[(" * DEEP)
        self.write(YAML, "kafka: " + "{[" * DEEP)
        self.assert_finding("application.yml limit-exceeded")

    def test_a_line_of_100_megabytes(self):
        self.write(PROPERTIES, b"spring.kafka.client-id=" + b"x" * 100_000_000)
        self.assert_finding("application.properties limit-exceeded .* 16 MiB")

    def test_a_long_line_within_the_limit(self):
        self.write(PROPERTIES, b"spring.kafka.producer.acks=" + b"x" * 15_000_000)
        [finding] = self.findings()
        self.assertRegex(finding, "application.properties (invalid-value|limit-exceeded)")
        self.assertLess(len(finding), 1000)

    def test_binary_files(self):
        noise = random.Random(1).randbytes(1 << 20)
        for name in ("yml", "properties", "json", "toml", "tf", "sh", "txt", "java", "kt", "py", "go", "env", "xml"):
            self.write(f"app/src/main/java/kafka.{name}", b"kafka\0" + noise)
        self.write(YAML, b"kafka\0" + noise)
        self.assert_finding("application.yml unreadable-file the file is binary")


class Expansion(ProjectTest):
    def test_placeholder_cycle(self):
        self.write(PROPERTIES, "a=${b}\nb=${a}\nspring.kafka.client-id=${a}\n")
        self.assert_finding("unresolved-placeholder .*(circle|itself|circular)")

    def test_placeholder_bomb(self):
        levels = "".join(f"a{n}={f'${{a{n - 1}}}' * 9}\n" for n in range(1, 40))
        self.write(PROPERTIES, f"a0=x\n{levels}spring.kafka.client-id=${{a39}}\n")
        self.assert_finding("limit-exceeded .*placeholder")

    def test_nested_placeholders(self):
        self.write(PROPERTIES, "spring.kafka.client-id=" + "${a:" * DEEP + "}" * DEEP)
        self.assert_finding("limit-exceeded .*placeholder")

    def test_import_chain(self):
        self.write(PROPERTIES, "spring.kafka.client-id=a\nspring.config.import=0.properties\n")
        for n in range(100):
            self.write(f"{RESOURCES}{n}.properties", f"spring.config.import=optional:{n + 1}.properties\n")
        self.assert_finding("limit-exceeded .*import")

    def test_import_cycle(self):
        self.write(PROPERTIES, "spring.kafka.client-id=a\nspring.config.import=more.properties\n")
        self.write(RESOURCES + "more.properties", "spring.config.import=application.properties,more.properties\n")
        self.assertEqual(self.findings(), [])

    def test_profiles_without_end(self):
        self.write(PROPERTIES, "spring.kafka.client-id=a\n")
        for n in range(2000):
            self.write(f"{RESOURCES}application-p{n}.properties", f"spring.kafka.client-id=p{n}\n")
        self.assert_finding("limit-exceeded .*profiles")

    def test_deployment_files_that_include_themselves(self):
        self.write("compose.yml", "include: [compose.yml]\nservices:\n  kafka:\n    extends: {service: kafka}\n")
        self.write("base/kustomization.yaml", "# kafka\nresources: [., ../base, ../base]\n")
        self.write("main.tf", 'module "a" { source = "./" }\nresource "kafka_topic" "t" { name = "t" }\n')
        self.write("topics.sh", "source topics.sh\nf() { f; f; kafka-topics --create --topic t; }\nf\n")
        cycle, module = self.findings()
        self.assertRegex(cycle, "kustomization.yaml limit-exceeded its bases form a cycle")
        self.assertRegex(module, "main.tf not-analysed")

    def test_overlays_that_double(self):
        topic = "apiVersion: kafka.strimzi.io/v1beta2\nkind: KafkaTopic\nmetadata: {name: t}\nspec: {partitions: 1}\n"
        self.write("k/0/topic.yaml", topic)
        self.write("k/0/kustomization.yaml", "resources: [topic.yaml]\n")
        for n in range(1, 40):
            self.write(f"k/{n}/kustomization.yaml", f"resources: [../{n - 1}, ../{n - 1}]\n")
        self.assert_finding("kustomization.yaml limit-exceeded its bases")

    def test_terraform_locals_that_double(self):
        levels = "".join(f'a{n} = "${{local.a{n - 1}}}${{local.a{n - 1}}}"\n' for n in range(1, 60))
        self.write("main.tf", f'locals {{\na0 = "x"\n{levels}}}\nresource "kafka_topic" "t" {{ name = local.a59 }}\n')
        self.assert_finding("main.tf not-analysed")

    def test_shell_variables_that_double(self):
        self.write("topics.sh", "a=x\n" + "a=$a$a\n" * 60 + "kafka-topics --create --topic $a\n")
        self.assertEqual(self.findings(), [])

    def test_compose_variables_that_double(self):
        self.write(".env", "A0=x\n" + "".join(f"A{n}=${{A{n - 1}}}${{A{n - 1}}}\n" for n in range(1, 60)))
        self.write("compose.yml", "services:\n  kafka:\n    image: apache/kafka:${A59}\n")
        self.assertEqual(self.findings(), [])

    def test_maven_properties_that_double(self):
        levels = "".join(f"<a{n}>${{a{n - 1}}}${{a{n - 1}}}</a{n}>" for n in range(1, 60))
        properties = f"<properties><a0>1</a0>{levels}<kafka.version>${{a59}}</kafka.version></properties></project>"
        pom = self.root / "app/pom.xml"
        pom.write_text(pom.read_text().replace("</project>", properties))
        self.write(PROPERTIES, "spring.kafka.client-id=@a59@\n")
        self.assertEqual(self.findings(), [])


class Code(ProjectTest):
    def check(self, members, value):
        self.write(SOURCES + "Main.java", producer_class(members, value))
        return "\n".join(self.findings())

    def test_constant_cycle(self):
        self.assertEqual(self.check("static final String A = Main.B, B = Main.A;", "A"), "")

    def test_constants_that_double(self):
        levels = "".join(f"static final String A{n} = A{n - 1} + A{n - 1};\n" for n in range(1, 60))
        self.assertEqual(self.check('static final String A0 = "x";\n' + levels, "A59"), "")

    def test_long_chain_of_constants(self):
        levels = "".join(f"static final String A{n} = Main.A{n + 1};\n" for n in range(20_000))
        self.assertRegex(self.check(levels, "A0"), "limit-exceeded")

    def test_endless_recursion(self):
        self.assertEqual(self.check("static String f(int n) { return f(n + 1) + f(n + 2); }", "f(0)"), "")

    def test_calls_that_double(self):
        levels = "".join(f"static int f{n}() {{ return f{n - 1}() + f{n - 1}(); }}\n" for n in range(1, 60))
        self.assertRegex(self.check("static int f0() { return 1; }\n" + levels, '"" + f59()'), "limit-exceeded .*steps")

    def test_class_that_extends_itself(self):
        self.assertEqual(self.check("static class A extends B {} static class B extends A {}", "new A().name()"), "")


class Groups(ProjectTest):
    def test_too_many_partitions(self):
        self.write("kafkalint.toml", "topics.t.partitions = 2147483647\ngroups.g = { members = 7, topics = ['t'] }\n")
        self.assert_finding("limit-exceeded .*partitions")

    def test_too_many_members(self):
        self.write("kafkalint.toml", "topics.t.partitions = 3\ngroups.g = { members = 2147483647, topics = ['t'] }\n")
        self.assert_finding("limit-exceeded .*members")
