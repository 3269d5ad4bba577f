#include "resolve/coverage/ecosystems.h"

#include <algorithm>
#include <string>
#include <unordered_map>

#include "model/language.h"
#include "model/path.h"
#include "model/text.h"
#include "resolve/coverage/choices.h"

namespace kafkalint {
namespace {

constexpr std::string_view kSlashes = "//|/*|*";

constexpr Ecosystem kEcosystems[] = {
    {"Java", "", kSlashes, "import ", "jvm"},
    {"Python", "", "#", "import ", "python"},
    {"Go", "", kSlashes, ".com/|.in/|.dev/|.io/|.org/", "go"},
    {"C", "", kSlashes, "include", "c"},
    {"JavaScript or TypeScript", "", kSlashes, "from '|from \"|require(|import(", "javascript"},
    {"C#", "", kSlashes, "using ", "csharp"},
    {".NET", "fs|vb|csx|fsx", "//|/*|*|'", "using |open |Imports "},
    {"Rust", "", kSlashes, "use |extern crate ", "rust"},
    {"Scala", "scala|sc", kSlashes, "import "},
    {"Groovy", "groovy", kSlashes, "import "},
    {"Clojure", "clj|cljc", ";", "["},
    {"Ruby", "rb|rake", "#", "require |require("},
    {"PHP", "php", "//|#|/*|*", "use |new "},
    {"Elixir", "ex|exs", "#", "use |alias |import "},
    {"Erlang", "erl", "%", "-include_lib|-behaviour"},
    {"Swift", "swift", kSlashes, "import "},
    {"Dart", "dart", kSlashes, "import "},
    {"Haskell", "hs", "--", "import "},
    {"Lua", "lua", "--", "require"},
    {"Perl", "pl|pm", "#", "use "},
    {"R", "r|R", "#", "library(|require("},
    {"Julia", "jl", "#", "using |import "},
    {"OCaml", "ml", "(*", "open "},
    {"Zig", "zig", "//", "@import(|@cInclude("},
    {"Ballerina", "bal", "//", "import "},
};

/// Clients whose names do not say "kafka".
constexpr std::string_view kOtherClients =
    "sarama|franz-go|goka|faust|faust-streaming|quixstreams|dafda|brod|kaffe|elsa|racecar|phobos|waterdrop|"
    "karafka|delivery_boy|jackdaw|kinsky|gregor|ketu|kayrock|milena|rskafka|samsa";

/// Words in the name of a package that only serves a client, or its tests.
constexpr std::string_view kHelperWords =
    "test|mock|fake|junit|embedded|@types/|types-|stubs|instrument|telemetry|otel|tracing|zipkin|brave|metrics|"
    "health|schema|serializ|serde|avro|proto|oauth|auth-|-auth|signer|login|snappy|lz4|zstd|-bom|-parent|plugin|"
    "aws-sdk|awssdk|boto3|connect-|cloudevents|hosting";

}  // namespace

const Ecosystem* EcosystemOf(std::string_view path) {
  static const auto kByExtension = [] {
    std::unordered_map<std::string_view, const Ecosystem*> index;
    for (const Ecosystem& ecosystem : kEcosystems) {
      for (const std::string_view extension : Split(ecosystem.extensions, '|')) index[extension] = &ecosystem;
    }
    index.erase("");
    for (const Language* language : Languages()) {
      const Ecosystem* ecosystem = std::ranges::find(kEcosystems, language->name, &Ecosystem::reader);
      if (ecosystem == std::end(kEcosystems)) continue;
      for (const std::string_view extension : language->extensions) index[extension] = ecosystem;
    }
    return index;
  }();
  const auto found = kByExtension.find(Extension(path));
  return found != kByExtension.end() ? found->second : nullptr;
}

const Ecosystem& EcosystemNamed(std::string_view name) {
  return *std::ranges::find(kEcosystems, name, &Ecosystem::name);
}

bool IsKafkaPackage(std::string_view name) {
  const std::string lower = Lower(name);
  if (HasChoice(lower, kHelperWords)) return false;
  if (Contains(lower, "kafka")) return true;
  const std::vector<std::string_view> parts = Split(lower, '/');
  return std::ranges::any_of(parts, [](std::string_view part) { return IsChoice(part, kOtherClients); });
}

bool IsTestOrBundle(std::string_view path) {
  const std::string_view stem = Stem(path);
  const auto ends_stem = [stem](std::string_view end) { return stem.ends_with(end); };
  return AnyChoice(".test|.spec|-spec|_test|_spec|Test|Tests|Spec|.min|.bundle|.d", ends_stem) ||
         HasChoice(path, ".Tests/|.Test/|UnitTests/|IntegrationTests/|__mocks__/|/obj/|.yarn/|.next/");
}

}  // namespace kafkalint
