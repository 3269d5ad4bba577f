// How the parts of a program find each other, on the way to a consumer.
#include <gtest/gtest.h>

#include "model/text.h"
#include "support/consumers.h"

namespace kafkalint {
namespace {

std::string JavaFile(const std::string& name, const std::string& code, const std::string& module = "") {
  const char* imports = Contains(code, "Kafka") ? "import org.apache.kafka.clients.consumer.*;\n" : "";
  return "-- " + module + "src/main/java/shop/" + name + ".java --\npackage shop;\n" + imports +
         ReplaceAll(code, "KafkaConsume(", R"(new KafkaConsumer<>(Map.of("group.id", "g")).subscribe(Set.of()") + "\n";
}

/// `KafkaConsume(topic))` in a file of the program subscribes to the topic.
std::string InBoot(const std::string& files, const std::string& properties = "shop.topic=orders") {
  return ConsumersOf(JavaFile("App", "@SpringBootApplication class App {}") + files +
                     "-- src/main/resources/application.properties --\nspring.kafka.bootstrap-servers=k:9092\n" +
                     properties + "\n");
}

TEST(ProgramShapes, ABranchSeesWhatItPutsInAMap) {
  EXPECT_EQ(ConsumersOf(JavaFile("Main", R"(class Main { public static void main(String[] a) {
  Map<String, Object> settings = new HashMap<>();
  if (a == null) { settings.put("group.id", "g"); new KafkaConsumer<>(settings).subscribe(List.of("in")); }
  new KafkaConsumer<>(settings).subscribe(List.of("after"));
} })")),
            "after in ?\nin in g\n");
}

TEST(ProgramShapes, AThreadRunsAndAnInnerClassSeesItsOuterInstance) {
  EXPECT_EQ(ConsumersOf(JavaFile("Main", R"(class Main {
  final String topic;
  Main(String topic) { this.topic = topic; }
  class Worker extends Thread { public void run() { KafkaConsume(topic)); } }
  void go() { new Worker().start(); }
  public static void main(String[] a) { new Main("orders").go(); }
})")),
            "orders in g\n");
}

TEST(ProgramShapes, TheUserOfAClassGoesBeforeIt) {
  EXPECT_EQ(ConsumersOf(JavaFile("Reader", "class Reader { Reader(String topic) { KafkaConsume(topic)); } }") +
                        JavaFile("Service", R"(class Service extends Base { void init() { new Reader("orders"); } })")),
            "orders in g\n");
}

TEST(ProgramShapes, AConsumerThatIsMadeGetsItsSubscription) {
  EXPECT_EQ(ConsumersOf(JavaFile("Main", R"(class Main {
  final KafkaConsumer<String, String> consumer = new KafkaConsumer<>(Map.of("group.id", "g"));
  final String topic;
  Main(String topic) { this.topic = topic; }
  void open() { consumer.subscribe(List.of(topic)); }
  public static void main(String[] a) { Registry.add(new Main("orders")); }
})")),
            "orders in g\n");
}

TEST(ProgramShapes, BazelNamesTheLibraries) {
  EXPECT_EQ(ConsumersOf(JavaFile("Main",
                                 "class Main { public static void main(String[] a) { KafkaConsume(Names.ORDERS)); } }",
                                 "app/") +
                        JavaFile("Names", R"(class Names { static final String ORDERS = "orders"; })", "lib/names/") +
                        "-- app/BUILD --\njava_binary(deps = [\"//lib:all\"])\n"
                        "-- lib/BUILD.bazel --\njava_library(name = \"all\", exports = ['//lib/names'])\n"),
            "orders in g\n");
}

TEST(ProgramShapes, AStaticWildcardImportHidesNoClass) {
  EXPECT_EQ(
      InBoot(JavaFile("Kinds", "enum Kinds { ONE }") + JavaFile("Names", R"(import static shop.Kinds.*;
@Component @ConfigurationProperties("shop") class Names { String topic; })") +
             JavaFile("Reader", "@Component class Reader { Reader(Names names) { KafkaConsume(names.topic)); } }")),
      "orders in g\n");
}

TEST(ProgramShapes, SpringTakesADoubledOperatorInAProfile) {
  EXPECT_TRUE(Contains(
      InBoot(JavaFile("Reader",
                      R"(@Component @Profile("!a && !b") class Reader { Reader() { KafkaConsume("orders")); } })")),
      "orders in g\n"));
}

TEST(ProgramShapes, ABeanIsFoundWithoutInjection) {
  const std::string names = JavaFile("Names", R"(@Component class Names {
  static String shared;
  @Value("${shop.topic}") String topic;
  @Value("${shop.topic}") void share(String given) { shared = given; }
})");
  for (const std::string topic : {"Names.shared", "Holder.context().getBean(Names.class).topic"}) {
    EXPECT_EQ(InBoot(names + JavaFile("Reader", ReplaceAll("@Component class Reader { Reader() { KafkaConsume(%)); } }",
                                                           "%", topic))),
              "orders in g\n")
        << topic;
  }
}

TEST(ProgramShapes, AnInterfaceLeadsToItsOneClassOfSettings) {
  EXPECT_EQ(
      InBoot(JavaFile("Parameters", "interface Parameters { String getTopic(); }") +
             JavaFile("Own",
                      R"(@Data @ConfigurationProperties("shop") class Own implements Parameters { String topic; })") +
             JavaFile("Reader", "@Component class Reader { Reader(Parameters p) { KafkaConsume(p.getTopic())); } }")),
      "orders in g\n");
}

TEST(ProgramShapes, ASubclassThatSaysNothingOfKafkaIsABean) {
  EXPECT_EQ(InBoot(JavaFile("Base",
                            "abstract class Base { abstract String topic(); void go() { KafkaConsume(topic())); } }") +
                   JavaFile("Orders", R"(@Service class Orders extends Base { String topic() { return "orders"; } })")),
            "orders in g\n");
}

TEST(ProgramShapes, CloudStreamBindsAChannelByItsAnnotation) {
  const std::string pom = R"(-- pom.xml --
<project><parent><groupId>org.springframework.boot</groupId><artifactId>spring-boot-starter-parent</artifactId>
<version>2.7.18</version></parent><artifactId>shop</artifactId><dependencies><dependency>
<groupId>org.springframework.cloud</groupId><artifactId>spring-cloud-stream-binder-kafka-streams</artifactId>
</dependency></dependencies></project>
)";
  EXPECT_EQ(InBoot(pom + JavaFile("Channels", R"(interface Channels { @Input KStream<?, ?> placed(); })") +
                       JavaFile("Joiner", R"(@EnableBinding(Channels.class) class Joiner {
  @StreamListener("placed") void on(KStream<String, String> in) {} })"),
                   "spring.cloud.stream.bindings.placed.destination=orders\n"
                   "spring.cloud.stream.kafka.streams.bindings.placed.consumer.application-id=billing"),
            "orders in billing\n");
}

constexpr const char* kSubcommands = R"(-- main.py --
import argparse
from kafka import KafkaConsumer
def read(args): KafkaConsumer(f"{args.stage}.{args.topic}", group_id="g")
parser = argparse.ArgumentParser()
parser.add_argument("--stage", default="dev")
commands = parser.add_subparsers()
for name in ["orders", "refunds"]:
    commands.add_parser(name).set_defaults(run=read, topic=name)
args = parser.parse_args()
args.run(args)
)";

std::string RunningCommand(const std::string& command) {
  return "-- Dockerfile --\nFROM python\n-- compose.yaml --\nservices: {shop: {build: ., command: " + command + "}}\n";
}

TEST(ProgramShapes, ArgparseRunsTheSubcommandThatTheWorkloadNames) {
  EXPECT_EQ(ConsumersOf(kSubcommands), "dev.orders in g\ndev.refunds in g\n");
  EXPECT_EQ(ConsumersOf(std::string(kSubcommands) + RunningCommand("python main.py --stage live refunds")),
            "live.refunds in g\n");
}

TEST(ProgramShapes, PythonGetsItsArgumentsFromTheWorkload) {
  EXPECT_EQ(ConsumersOf("-- main.py --\nimport sys, kafka\nkafka.KafkaConsumer(sys.argv[1], group_id='g')\n" +
                        RunningCommand("python main.py orders")),
            "orders in g\n");
}

TEST(ProgramShapes, DjangoGivesACommandItsOptions) {
  EXPECT_EQ(ConsumersOf(R"(-- shop/management/commands/read.py --
from kafka import KafkaConsumer
class Command(BaseCommand):
    def add_arguments(self, parser): parser.add_argument("--topic", default="orders")
    def handle(self, *args, **options): KafkaConsumer(options["topic"], group_id="g")
)"),
            "orders in g\n");
}

TEST(ProgramShapes, AModuleDoesNotHideThePackageOfItsName) {
  EXPECT_EQ(ConsumersOf(R"(-- apps/shop/apps.py --
-- apps/shop/names.py --
TOPIC = "orders"
-- apps/shop/main.py --
from kafka import KafkaConsumer
from apps.shop.names import TOPIC
KafkaConsumer(TOPIC, group_id="g")
)"),
            "orders in g\n");
}

TEST(ProgramShapes, AScriptFindsAModuleThatItPutsOnItsPath) {
  EXPECT_EQ(ConsumersOf(R"(-- lib/names.py --
TOPIC = "orders"
-- bin/main.py --
import sys, kafka
sys.path.append("../lib")
import names
kafka.KafkaConsumer(names.TOPIC, group_id="g")
)"),
            "orders in g\n");
}

TEST(ProgramShapes, AHandlerRunsAfterATryThatReturnsSomethingUnknown) {
  EXPECT_EQ(ConsumersOf(R"(-- main.py --
from kafka import KafkaConsumer
made = {}
def get():
    try: return made["orders"]
    except KeyError: return KafkaConsumer("orders", group_id="g")
get()
)"),
            "orders in g\n");
}

TEST(ProgramShapes, GitignoreKeepsTheFoldersOfAGoProgram) {
  EXPECT_EQ(ConsumersOf(R"(-- .gitignore --
shop
-- go.mod --
module m
-- cmd/shop/main.go --
package main
import ("os"; "github.com/twmb/franz-go/pkg/kgo")
func main() {
  client, _ := kgo.NewClient()
  client.AddConsumePartitions(map[string]map[int32]kgo.Offset{os.Getenv("TOPIC"): {}})
  kgo.NewClient(kgo.ConsumerGroup("g"), kgo.ConsumeTopics(os.Getenv("TOPIC")))
}
-- deploy/shop/vars.env --
TOPIC=orders
)"),
            "? in ?\n? in g\norders in ? [vars.env]\norders in g [vars.env]\n");
}

}  // namespace
}  // namespace kafkalint
