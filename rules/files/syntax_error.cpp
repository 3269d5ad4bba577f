#include "rules/rule.h"
#include "rules/support/file_problems.h"

namespace kafkalint::syntax_error {
namespace {

void Check(const System& system, Findings& findings) {
  ReportFileProblems(system, FileProblem::Kind::kSyntax, Severity::kError,
                     "mend the syntax; until then the settings in this file are not checked", findings);
}

}  // namespace

extern const Rule kRule = {
    .id = "syntax-error",
    .severity = Severity::kError,
    .summary = "A file that configures Kafka cannot be parsed.",
    .why = R"(The program that reads the file stops at the same place, so the application or the tool does not start.
The other files are still checked.

Files that have nothing to do with Kafka are not reported, and neither are templates, which are rendered before
anything parses them.)",
    .exception = "org.yaml.snakeyaml.scanner.ScannerException: mapping values are not allowed here",
    .bad = R"(-- src/main/resources/application.yml --
spring:
  kafka:
    bootstrap-servers: kafka.example.com:9092
      producer:
        acks: all
)",
    .good = R"(-- src/main/resources/application.yml --
spring:
  kafka:
    bootstrap-servers: kafka.example.com:9092
    producer:
      acks: all
)",
    .check = Check,
};

}  // namespace kafkalint::syntax_error
