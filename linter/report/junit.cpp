#include <fmt/core.h>

#include <pugixml.hpp>

#include "linter/report/coverage.h"
#include "linter/report/formats.h"
#include "linter/report/hosted.h"
#include "linter/terminal.h"
#include "model/text.h"

namespace kafkalint {
namespace {

/// Beyond what Printable replaces, XML has no way to write these two.
std::string ForXml(std::string_view printable) {
  return ReplaceAll(ReplaceAll(printable, "\xEF\xBF\xBE", "\uFFFD"), "\xEF\xBF\xBF", "\uFFFD");
}

pugi::xml_node AddNamed(pugi::xml_node parent, const char* tag, std::string_view name) {
  pugi::xml_node node = parent.append_child(tag);
  node.append_attribute("name") = ForXml(Printable(name)).c_str();
  return node;
}

pugi::xml_node AddCounting(pugi::xml_node parent, const char* tag, std::string_view name) {
  pugi::xml_node node = AddNamed(parent, tag, name);
  for (const char* counter : {"tests", "failures", "errors"}) node.append_attribute(counter) = 0;
  return node;
}

/// The schema of Jenkins's xUnit plug-in allows these two attributes on a suite and nowhere else.
pugi::xml_node AddSuite(pugi::xml_node suites, std::string_view file) {
  pugi::xml_node suite = AddCounting(suites, "testsuite", file);
  suite.append_attribute("skipped") = 0;
  suite.append_attribute("file") = suite.attribute("name").value();
  return suite;
}

void Increment(pugi::xml_node suite, const char* counter) {
  for (const pugi::xml_node node : {suite, suite.parent()}) {
    if (pugi::xml_attribute count = node.attribute(counter)) count = count.as_uint() + 1;
  }
}

pugi::xml_node AddCase(pugi::xml_node suite, std::string_view name) {
  Increment(suite, "tests");
  pugi::xml_node test = AddNamed(suite, "testcase", name);
  test.append_attribute("classname") = suite.attribute("name").value();
  return test;
}

void AddFinding(pugi::xml_node suite, const ReportedFinding& finding) {
  const Diagnostic& diagnostic = finding.diagnostic;
  // Servers follow a test by its name, so that has no line in it.
  pugi::xml_node test = AddCase(suite, fmt::format("{} ({})", diagnostic.rule, finding.fingerprint));
  const bool fails = finding.fails_run || diagnostic.severity > Severity::kInfo;
  Increment(suite, fails ? "failures" : "skipped");
  pugi::xml_node outcome = test.append_child(fails ? "failure" : "skipped");
  outcome.append_attribute("message") = ForXml(Printable(Headline(diagnostic))).c_str();
  if (fails) outcome.append_attribute("type") = std::string(SeverityName(diagnostic.severity)).c_str();
  outcome.text() = ForXml(Details(finding)).c_str();
}

}  // namespace

void WriteJunit(const Report& report, const Output& output) {
  pugi::xml_document document;
  const pugi::xml_node suites = AddCounting(document, "testsuites", "kafkalint");
  pugi::xml_node suite;
  std::string_view file;
  for (const ReportedFinding& finding : report.findings) {
    if (!suite || finding.location.file != file) suite = AddSuite(suites, finding.location.file);
    file = finding.location.file;
    AddFinding(suite, finding);
  }
  // A report without any test fails a Jenkins build.
  if (!suite) AddCase(suite = AddCounting(suites, "testsuite", "kafkalint"), "no findings");
  suite.append_child("system-out").text() = Join(CoverageLines(report.summary), "\n").c_str();
  document.save(output.stream, "  ");
}

}  // namespace kafkalint
