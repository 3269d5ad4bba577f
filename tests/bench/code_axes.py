"""One small program in each language, and the ways in which it can grow."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from projects import write

MAVEN = """<project><artifactId>app</artifactId><dependencies><dependency><groupId>org.apache.kafka</groupId>
<artifactId>kafka-clients</artifactId><version>3.9.0</version></dependency></dependencies></project>
"""


@dataclass
class Language:
    """`#` in a piece stands for its number. The program has the slots TOP, MEMBERS, SETTINGS and BODY."""

    build: tuple[str, str]
    main: str
    program: str
    # Each of these is a declaration and a statement that uses it.
    types: tuple[str, str]
    functions: tuple[str, str]
    constants: tuple[str, str]
    # A file's name and its text, what the program imports of it, and a statement that uses it.
    files: tuple[str, str, str, str]
    ifs: str
    # A setting that is changed under a condition, before the client is made.
    settings: str
    # A function and a class's method that no code calls.
    uncalled: str
    sends: str
    # A function that makes no use of Kafka.
    filler: str


LANGUAGES = {
    "Java": Language(
        ("pom.xml", MAVEN),
        "src/main/java/Main.java",
        """import org.apache.kafka.clients.producer.*;
TOP
public class Main {
MEMBERS
public static void main(String[] args) {
var config = new java.util.Properties();
config.put("bootstrap.servers", "k:9092");
SETTINGS
var producer = new KafkaProducer<String, String>(config);
String topic = "t";
BODY
producer.send(new ProducerRecord<>(topic, "v"));
producer.close();
}}
""",
        ('class T# { String get() { return "t#"; } }', "topic = new T#().get();"),
        ('static String f#() { return "t#"; }', "topic = f#();"),
        ('static final String C# = "t#";', "topic = C#;"),
        ("src/main/java/F#.java", 'class F# { static String get() { return "t#"; } }', "", "topic = F#.get();"),
        'String v# = "a"; if (args.length > #) { v# = "b"; topic = v#; }',
        'if (args.length > #) config.put("linger.ms", "#");',
        'static void u#(Producer<String, String> p) { p.send(new ProducerRecord<>("u#", "v")); }\nstatic class U# { int a; int get() { return a + #; } }',
        'producer.send(new ProducerRecord<>("t#", "v"));',
        "class Other# { long sum(long[] all) { long n = #; for (long one : all) n = n * 31 + one; return n; } }",
    ),
    "Kotlin": Language(
        ("pom.xml", MAVEN),
        "src/main/kotlin/Main.kt",
        """import org.apache.kafka.clients.producer.*
TOP
MEMBERS
fun main(args: Array<String>) {
val config = mutableMapOf("bootstrap.servers" to "k:9092")
SETTINGS
val producer = KafkaProducer<String, String>(config)
var topic = "t"
BODY
producer.send(ProducerRecord(topic, "v"))
producer.close()
}
""",
        ('class T# {\n  fun get() = "t#"\n}', "topic = T#().get()"),
        ('fun f#() = "t#"', "topic = f#()"),
        ('const val C# = "t#"', "topic = C#"),
        ("src/main/kotlin/F#.kt", 'object F# {\n  fun get() = "t#"\n}', "", "topic = F#.get()"),
        'var v# = "a"\nif (args.size > #) {\n  v# = "b"\n  topic = v#\n}',
        'if (args.size > #) config["linger.ms"] = "#"',
        'fun u#(p: Producer<String, String>) = p.send(ProducerRecord("u#", "v"))\nclass U#(val a: Int) {\n  fun get() = a + #\n}',
        'producer.send(ProducerRecord("t#", "v"))',
        "fun other#(all: List<Long>) = all.fold(#L) { n, one -> n * 31 + one }",
    ),
    "Python": Language(
        ("requirements.txt", "confluent-kafka==2.14.0\n"),
        "main.py",
        """import sys
from confluent_kafka import Producer
TOP
MEMBERS
config = {"bootstrap.servers": "k:9092"}
SETTINGS
producer = Producer(config)
topic = "t"
BODY
producer.produce(topic, "v")
producer.flush()
""",
        ('class T#:\n    def get(self):\n        return "t#"', "topic = T#().get()"),
        ('def f#():\n    return "t#"\ndef unused#():\n    return f#()', "topic = f#()"),
        ('C# = "t#"', "topic = C#"),
        ("f#.py", 'def get#():\n    return "t#"', "from f# import get#", "topic = get#()"),
        'v# = "a"\nif len(sys.argv) > #:\n    v# = "b"\n    topic = v#',
        'if len(sys.argv) > #:\n    config["linger.ms"] = #',
        'def u#(event):\n    producer.produce("u#", event)\nclass U#:\n    def get(self):\n        return self.a + #',
        'producer.produce("t#", "v")',
        "def other#(numbers):\n    return sum(one * 31 + # for one in numbers)",
    ),
    "Go": Language(
        ("go.mod", "module example.com/app\nrequire github.com/confluentinc/confluent-kafka-go/v2 v2.14.0\n"),
        "main.go",
        """package main
import "os"
import "github.com/confluentinc/confluent-kafka-go/v2/kafka"
TOP
MEMBERS
func main() {
config := &kafka.ConfigMap{"bootstrap.servers": "k:9092"}
SETTINGS
producer, _ := kafka.NewProducer(config)
topic := "t"
BODY
producer.Produce(&kafka.Message{TopicPartition: kafka.TopicPartition{Topic: &topic, Partition: -1}}, nil)
producer.Flush(1000)
}
""",
        ('type T# struct { a int }\nfunc (t *T#) Get() string { return "t#" }', "topic = (&T#{}).Get()"),
        ('func f#() string { return "t#" }', "topic = f#()"),
        ('const C# = "t#"', "topic = C#"),
        ("p#/f.go", 'package p#\nfunc Get() string { return "t#" }', 'import "example.com/app/p#"', "topic = p#.Get()"),
        'v# := "a"\nif len(os.Args) > # { v# = "b"; topic = v# }',
        'if len(os.Args) > # { config.SetKey("linger.ms", #) }',
        "func U#(p *kafka.Producer) { p.Flush(#) }\ntype S# struct { a int }\nfunc (s *S#) Get() int { return s.a }",
        'n# := "t#"\nproducer.Produce(&kafka.Message{TopicPartition: kafka.TopicPartition{Topic: &n#}}, nil)',
        "func other#(all []int) (n int) { for _, one := range all { n = n*31 + one + # }; return }",
    ),
    "TypeScript": Language(
        ("package.json", '{"dependencies": {"kafkajs": "2.2.4"}}'),
        "main.ts",
        """import { Kafka } from "kafkajs";
TOP
MEMBERS
const config = { brokers: ["k:9092"] };
SETTINGS
const producer = new Kafka(config).producer();
await producer.connect();
let topic = "t";
BODY
await producer.send({ topic, messages: [{ value: "v" }] });
""",
        ('class T# { get() { return "t#"; } }', "topic = new T#().get();"),
        ('function f#() { return "t#"; }', "topic = f#();"),
        ('const C# = "t#";', "topic = C#;"),
        ("f#.ts", 'export const get# = () => "t#";', 'import { get# } from "./f#";', "topic = get#();"),
        'let v# = "a"; if (process.argv.length > #) { v# = "b"; topic = v#; }',
        "if (process.argv.length > #) config.requestTimeout = #;",
        'export function u#() { return producer.send({ topic: "u#", messages: [] }); }\nclass U# { get() { return this.a + #; } }',
        'await producer.send({ topic: "t#", messages: [{ value: "v" }] });',
        "export const other# = (all: number[]) => all.reduce((n, one) => n * 31 + one, #);",
    ),
    "C#": Language(
        (
            "app.csproj",
            (
                '<Project Sdk="Microsoft.NET.Sdk"><ItemGroup>\n'
                '<PackageReference Include="Confluent.Kafka" Version="2.14.0" /></ItemGroup></Project>\n'
            ),
        ),
        "Program.cs",
        """using Confluent.Kafka;
TOP
class Program {
MEMBERS
static void Main(string[] args) {
var config = new ProducerConfig { BootstrapServers = "k:9092" };
SETTINGS
var producer = new ProducerBuilder<string, string>(config).Build();
var topic = "t";
BODY
producer.Produce(topic, new Message<string, string> { Value = "v" });
producer.Flush();
}}
""",
        ('class T# { public string Get() { return "t#"; } }', "topic = new T#().Get();"),
        ('static string F#() { return "t#"; }', "topic = F#();"),
        ('const string C# = "t#";', "topic = C#;"),
        ("F#.cs", 'static class F# { public static string Get() { return "t#"; } }', "", "topic = F#.Get();"),
        'var v# = "a"; if (args.Length > #) { v# = "b"; topic = v#; }',
        "if (args.Length > #) config.LingerMs = #;",
        "static void V#(IProducer<string, string> p) { p.Flush(); }\nclass U# { int a; int Get() { return a + #; } }",
        'producer.Produce("t#", new Message<string, string> { Value = "v" });',
        "class Other# { long Sum(long[] all) { long n = #; foreach (var one in all) n = n * 31 + one; return n; } }",
    ),
    "Rust": Language(
        ("Cargo.toml", '[package]\nname = "app"\n[dependencies]\nrdkafka = "0.37"\n'),
        "src/main.rs",
        """use rdkafka::config::ClientConfig;
use rdkafka::producer::{BaseProducer, BaseRecord, Producer};
TOP
MEMBERS
fn main() {
let mut config = ClientConfig::new();
config.set("bootstrap.servers", "k:9092");
SETTINGS
let producer: BaseProducer = config.create().unwrap();
let mut topic = "t";
BODY
producer.send(BaseRecord::to(topic).payload("v")).unwrap();
producer.flush(None);
}
""",
        ('struct T# {}\nimpl T# { fn get(&self) -> &\'static str { "t#" } }', "topic = T# {}.get();"),
        ('fn f#() -> &\'static str { "t#" }', "topic = f#();"),
        ('const C#: &str = "t#";', "topic = C#;"),
        ("src/f#.rs", 'pub fn get() -> &\'static str { "t#" }', "mod f#;", "topic = f#::get();"),
        'let mut v# = "a"; if std::env::args().len() > # { v# = "b"; topic = v#; }',
        'if std::env::args().len() > # { config.set("linger.ms", "#"); }',
        "pub fn u#(p: &BaseProducer) { p.flush(None); }\nstruct U# { a: i32 }\nimpl U# { fn get(&self) -> i32 { self.a } }",
        'producer.send(BaseRecord::to("t#").payload("v")).unwrap();',
        "pub fn other#(all: &[i64]) -> i64 { all.iter().fold(#, |n, one| n * 31 + one) }",
    ),
    "C": Language(
        ("CMakeLists.txt", "add_executable(app main.c)\n"),
        "main.c",
        """#include <librdkafka/rdkafka.h>
TOP
MEMBERS
int main(int argc, char **argv) {
char error[512];
rd_kafka_conf_t *config = rd_kafka_conf_new();
if (rd_kafka_conf_set(config, "bootstrap.servers", "k:9092", error, 512)) return 1;
SETTINGS
rd_kafka_t *producer = rd_kafka_new(RD_KAFKA_PRODUCER, config, error, 512);
const char *topic = "t";
BODY
rd_kafka_produce(rd_kafka_topic_new(producer, topic, NULL), -1, 0, "v", 1, NULL, 0, NULL);
rd_kafka_flush(producer, 1000);
}
""",
        ("struct T# { const char *name; };", 'struct T# t# = {"t#"}; topic = t#.name;'),
        ('static const char *f#(void) { return "t#"; }', "topic = f#();"),
        ('static const char *const C# = "t#";', "topic = C#;"),
        ("f#.h", 'static const char *get#(void) { return "t#"; }', '#include "f#.h"', "topic = get#();"),
        'const char *v# = "a"; if (argc > #) { v# = "b"; topic = v#; }',
        'if (argc > #) rd_kafka_conf_set(config, "linger.ms", "#", error, 512);',
        "void u#(rd_kafka_t *p) { rd_kafka_flush(p, #); }",
        'rd_kafka_produce(rd_kafka_topic_new(producer, "t#", NULL), -1, 0, "v", 1, NULL, 0, NULL);',
        "long other#(long *all, int size) { long n = #; while (size--) n = n * 31 + all[size]; return n; }",
    ),
}


def numbered(piece: str, number: int) -> str:
    """The `#` of a comment or of an include stays."""
    return re.sub("#(?! kafkalint|include)", str(number), piece)


def repeated(piece: str, count: int) -> str:
    return "".join(numbered(piece, n) + "\n" for n in range(count))


def program(language: Language, folder: Path, **slots: str) -> None:
    write(folder / language.build[0], language.build[1])
    text = re.sub("TOP|MEMBERS|SETTINGS|BODY", lambda slot: slots.get(slot[0].lower(), ""), language.program)
    write(folder / language.main, text)


def grow(language: Language, axis: str, folder: Path, size: int) -> None:
    piece = getattr(language, axis)
    if axis == "files":
        name, text, imports, use = piece
        for n in range(size):
            write(folder / numbered(name, n), numbered(text, n) + "\n")
        program(language, folder, top=repeated(imports, size), body=repeated(use, size))
    elif isinstance(piece, str):
        slot = {"settings": "settings", "uncalled": "members"}.get(axis, "body")
        program(language, folder, **{slot: repeated(piece, size)})
    else:
        slot = "top" if axis == "types" else "members"
        program(language, folder, body=repeated(piece[1], size), **{slot: repeated(piece[0], size)})


SIZES = {
    "types": 1000,
    "functions": 1000,
    "constants": 1000,
    "files": 200,
    "ifs": 1000,
    "settings": 1000,
    "uncalled": 500,
    "sends": 500,
}
AXES: dict[str, tuple[int, Callable[[Path, int], None]]] = {
    f"{name} {axis}": (size, partial(grow, language, axis))
    for name, language in LANGUAGES.items()
    for axis, size in SIZES.items()
}
