"""Files of very many settings. Work that grows with the square of their number would pass the cap on time."""

from harness import RESOURCES, ProjectTest, lines

PROPERTIES = RESOURCES + "application.properties"


class Owners(ProjectTest):
    def test_java_client(self):
        self.write("consumer.properties", "bootstrap.servers=a:1\n" + lines("own.key%=1"))
        self.assert_finding("consumer.properties limit-exceeded the client .* 2,000 settings")

    def test_librdkafka_client(self):
        self.write("main.py", "from confluent_kafka import Producer\nProducer({" + lines('"own.key%": 1,') + "})")
        self.assert_finding("main.py limit-exceeded the client .* 2,000 settings")

    def test_topic(self):
        self.write("topics.yaml", "topics:\n- name: t\n  partitions: 3\n  config:\n" + lines("    own.key%: 1"))
        self.assert_finding("topics.yaml limit-exceeded the topic .* 2,000 settings")

    def test_broker(self):
        self.write("server.properties", "broker.id=1\nlog.dirs=/a\n" + lines("own.key%=1"))
        self.assert_finding("server.properties limit-exceeded the broker .* 2,000 settings")

    def test_broker_in_a_container(self):
        service = "services:\n  kafka:\n    image: apache/kafka:3.9.0\n    environment:\n"
        self.write("compose.yml", service + lines("      KAFKA_OWN_%: 1"))
        self.assert_finding("compose.yml limit-exceeded the broker .* 2,000 settings")

    def test_a_line_past_the_limit_still_replaces_an_earlier_one(self):
        self.write("producer.properties", "acks=some\n" + lines("own.key%=1", 3000) + "acks=all\n")
        self.assertNotIn("invalid-value", "\n".join(self.findings()))

    def test_suppression_comments(self):
        ignored = lines("# kafkalint: ignore[ineffective-setting]\nmax.poll.records=1%")
        self.write("consumer.properties", "bootstrap.servers=a:1\n" + ignored)
        self.assertEqual(self.findings(), [])


class Spring(ProjectTest):
    def test_kafka_properties(self):
        for pattern in (
            "spring.kafka.properties.own.key%=1",
            "spring.kafka.listener.own%=1",
            "spring.kafka.bootstrap-servers[%]=a%:1",
            "spring.cloud.stream.bindings.f%-in-0.destination=t%",
        ):
            with self.subTest(pattern):
                self.write(PROPERTIES, lines(pattern))
                self.assert_finding("application.properties limit-exceeded .* 2000 Kafka properties")

    def test_variables(self):
        self.write(PROPERTIES, "spring.kafka.client-id=a\n")
        service = "services:\n  app:\n    build: app\n    environment:\n"
        self.write("compose.yml", service + lines("      OWN_%: 1"))
        self.assert_finding("compose.yml limit-exceeded .* 2,000 settings")

    def test_a_long_list_within_the_limit(self):
        self.write(PROPERTIES, lines("spring.kafka.bootstrap-servers[%]=a%:1", 1999) + "spring.kafka.producer.acks=9\n")
        [finding] = self.findings()
        self.assertIn("application.properties invalid-value", finding)

    def test_documents(self):
        self.write(PROPERTIES, lines("spring.kafka.client-id=a%\n#---"))
        self.assert_finding("application.properties limit-exceeded .* 500 documents")

    def test_placeholders_without_a_value(self):
        self.write(PROPERTIES, lines("spring.kafka.producer.properties.own.key%=${app.missing%}", 1900))
        self.assert_finding("application.properties limit-exceeded .* 500 placeholders")

    def test_own_keys_are_simply_read(self):
        kafka = lines("spring.kafka.properties.own.key%=1", 1900) + "spring.kafka.producer.acks=some\n"
        self.write(PROPERTIES, kafka + lines("app.a%=${app.b%}${spring.kafka.producer.acks}\napp.b%=1"))
        found = "\n".join(self.findings())
        self.assertIn("application.properties invalid-value", found)
        self.assertNotIn("limit-exceeded", found)


class Merges(ProjectTest):
    def test_a_function_that_returns_many_maps(self):
        returns = lines('    if kind(%): return {**settings, "step": %}', 80)
        function = 'def answer(kind):\n    settings = {"a": 1}\n    settings["a"] = 2\n' + returns + "\n"
        self.write("job.py", "from kafka import KafkaProducer\n" + function + "KafkaProducer(ack=1)\n")
        self.assert_finding("job.py .*ack")
