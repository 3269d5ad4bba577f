"""One topic declared very often. Comparing each use with each declaration would pass the cap on time."""

from harness import SOURCES, ProjectTest, lines

LISTENER = '@KafkaListener(topics = "orders", groupId = "billing%", concurrency = "9") void on%(String text) {}'


class ManyOfOneName(ProjectTest):
    def declare(self, times):
        self.write("topics.yaml", "topics:\n" + "- {name: orders, partitions: 3}\n" * times)

    def listen(self, times):
        imports = "import org.springframework.kafka.annotation.KafkaListener;\n"
        self.write(SOURCES + "Billing.java", imports + "@Component class Billing {\n" + lines(LISTENER, times) + "}\n")

    def test_within_the_limit(self):
        self.declare(500)
        self.listen(1)
        found = "\n".join(self.findings())
        self.assertRegex(found, "Billing.java idle-consumers .* 9 consumers, 3 partitions")
        self.assertNotIn("limit-exceeded", found)

    def test_past_the_limit_the_partitions_are_unknown(self):
        self.declare(30_000)
        self.listen(1000)
        [finding] = self.findings()
        self.assertRegex(finding, 'topics.yaml limit-exceeded .*"orders" .* 500 times')
