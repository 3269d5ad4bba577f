#include <fmt/core.h>

#include "model/text.h"
#include "rules/rule.h"

namespace kafkalint::not_analysed {
namespace {

constexpr std::string_view kStateIt =
    "review it by hand; [topics] and [groups] in kafkalint.toml can state what it declares and reads";

struct Wording {
  /// With the gap's name, it makes the subject, so it must not change.
  std::string_view id;
  /// {0} is the gap's name and {1} its detail.
  std::string_view message;
  std::string_view help = kStateIt;
};

Wording WordingOf(Gap::Kind kind) {
  switch (kind) {
    case Gap::Kind::kLanguage:
      return {"language", "{0} code is not read, so its use of {1} is not checked"};
    case Gap::Kind::kLibrary:
      return {"library", "the Kafka clients that {0} makes are not read, so they are not checked"};
    case Gap::Kind::kNoClient:
      return {"no client", "this module uses {0}, but no client of it was found, so none is checked",
              "if a library from elsewhere makes the clients, describe its calls under [[wrappers]] in kafkalint.toml, "
              "or name their settings files under [[clients]]"};
    case Gap::Kind::kClient:
      return {"client", "no program was followed to this {0}, so what it makes is not checked"};
    case Gap::Kind::kSubscription:
      return {"subscription", "what this consumer reads was not found, so its group and topics are not checked",
              "state its topics and members under [groups] in kafkalint.toml"};
    case Gap::Kind::kTool:
      return {"tool", "what this file says to {0} is not read, so it is not checked"};
    case Gap::Kind::kResource:
      return {"resource", "this {0} ({1}) configures Kafka and was not read, so it is not checked"};
    case Gap::Kind::kChart:
      return {"chart", "this Helm chart configures Kafka, but gave no topic, cluster or program, so it is not checked",
              "if it needs a chart from elsewhere, run `helm dependency build` and unpack that chart into charts/"};
    case Gap::Kind::kProgram:
      return {"program", "this Helm chart deploys a program whose code is not in view, so its clients are not checked",
              "give the program's repository, or its facts file, with --context"};
    case Gap::Kind::kSettings:
      return {"settings", "this file names Kafka brokers, but nothing was seen to read it, so it is not checked",
              "if it holds a client's own keys, name it under [[clients]] in kafkalint.toml"};
    case Gap::Kind::kSubmodule:
      return {"submodule", "the submodule {0} is not here as it was at that ref, so its topics are not compared",
              "check the submodule out, and fetch its history"};
    case Gap::Kind::kEarlierFile:
      return {"earlier", "{0} could not be read as it was at that ref, so its changes are not judged",
              "compare with a ref at which the file is valid"};
    case Gap::Kind::kEncoding:
      break;
  }
  return {"encoding", "this file mentions Kafka and is saved as {0}, so it is not checked", "save it as UTF-8"};
}

void Check(const System& system, Findings& findings) {
  for (const Gap& gap : system.gaps) {
    const Wording wording = WordingOf(gap.kind);
    const std::string name = ReplaceAll(gap.name, {&kHole, 1}, "...");
    Diagnostic& finding =
        findings.emplace_back(Diagnostic{.severity = Severity::kInfo,
                                         .span = gap.places.front(),
                                         .subject = fmt::format("{} {} in {}/", wording.id, name, gap.folder),
                                         .message = fmt::format(fmt::runtime(wording.message), name, gap.detail),
                                         .help = std::string(wording.help),
                                         .spans_files = true});
    if (gap.kind == Gap::Kind::kLibrary && !gap.detail.empty())
      finding.help = fmt::format("describe its calls at the top of kafkalint.toml, as in: wrappers = [{}]", gap.detail);
    for (const Span place : std::span(gap.places).subspan(1)) finding.related.push_back({place, "also here"});
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "not-analysed",
    .severity = Severity::kInfo,
    .summary = "Something uses Kafka in a way that kafkalint did not check.",
    .why = R"(A run without findings says nothing about code that was not read. This rule names each such part, once for
each module and cause:

- A Kafka library in a language that is not read, such as `karafka` in a `Gemfile`.
- A framework or a wrapper library that is not read, such as Camel. For a wrapper, the help suggests the entry that
  describes it under `[[wrappers]]` in `kafkalint.toml`.
- A library that is read, where no client was found. Or a call that makes a client, which no program was seen to reach.
- A consumer whose subscription was not found.
- Settings or commands for another tool, such as Logstash or `kafka-acls`.
- A custom resource, a Terraform resource or a Helm chart that configures Kafka and gave nothing to check.
- With `--since`, a submodule whose earlier commit is not at hand.

`--strict` makes these findings fail the run. To accept one, suppress it or record it in a baseline.)",
    .bad = R"(-- Gemfile --
gem "karafka"
)",
    .good = R"(-- kafkalint.toml --
exclude = ["Gemfile"]
)",
    .check = Check,
};

}  // namespace kafkalint::not_analysed
