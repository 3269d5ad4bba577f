// The ways in which code works out a name. See names/README.md.
#include <gtest/gtest.h>

#include <fstream>
#include <sstream>

#include "model/text.h"
#include "support/consumers.h"

namespace kafkalint {
namespace {

/// `program` has CASE where the code of a case goes.
void ExpectEachName(const std::string& language, const std::string& program) {
  std::stringstream content;
  content << std::ifstream("tests/names/" + language + ".txt").rdbuf();
  const std::string text = ReplaceAll(content.str(), "\n## ", "\n\x01");
  const std::vector<std::string_view> cases = Split(text, '\x01');
  ASSERT_GT(cases.size(), 10U);
  for (const std::string_view each : std::span(cases).subspan(1)) {
    const std::string_view title = each.substr(0, each.find('\n'));
    const std::string found = ConsumersOf(ReplaceAll(program, "CASE", each.substr(title.size() + 1)));
    if (!title.ends_with('?')) EXPECT_TRUE(Contains(found, "a.t in g")) << title << ": " << found;
    for (const std::string_view line : Split(found, '\n')) {
      // A profile stands for another answer to a condition, or for a guess.
      if (!line.empty() && !line.ends_with(']'))
        EXPECT_TRUE(line == "a.t in g" || line.starts_with("? ") || Contains(line, "…")) << title << ": " << line;
    }
  }
}

TEST(Names, InPython) {
  ExpectEachName("python", "-- main.py --\nfrom kafka import KafkaConsumer\nCASE\nKafkaConsumer(T, group_id='g')\n");
}

TEST(Names, InGo) {
  ExpectEachName("go", R"(-- go.mod --
module shop
-- main.go --
package main
import ("errors"; "fmt"; "maps"; "net/url"; "os"; "path"; "slices"; "sort"; "strings"; "sync"
  flags "github.com/jessevdk/go-flags"; cli "github.com/jawher/mow.cli"; "github.com/spf13/viper"
  "github.com/segmentio/kafka-go")
CASE
func main() { kafka.NewReader(kafka.ReaderConfig{Brokers: []string{"b:9092"}, GroupID: "g", Topic: T()}) }
)");
}

TEST(Names, InJava) {
  ExpectEachName("java", R"(-- src/main/java/shop/Main.java --
package shop;
import java.util.*;
import com.google.common.base.*;
import org.apache.commons.lang3.StringUtils;
import org.apache.kafka.clients.consumer.KafkaConsumer;
public class Main {
CASE
public static void main(String[] a) { new KafkaConsumer<String, String>(Map.of("group.id", "g")).subscribe(List.of(t())); }
}
)");
}

TEST(Names, InKotlin) {
  ExpectEachName("kotlin", R"(-- src/main/kotlin/shop/Main.kt --
package shop
import org.apache.kafka.clients.consumer.KafkaConsumer
CASE
fun main() { KafkaConsumer<String, String>(mapOf("group.id" to "g")).subscribe(listOf(t())) }
)");
}

}  // namespace
}  // namespace kafkalint
