#include "linter/report/json.h"

#include <nlohmann/json.hpp>
#include <ostream>

#include "linter/report/formats.h"
#include "linter/report/plan_view.h"
#include "linter/terminal.h"
#include "model/text.h"

namespace kafkalint {
namespace {

void ShowHoles(Json& json) {
  if (json.is_structured()) {
    for (Json& item : json) ShowHoles(item);
  } else if (auto* text = json.get_ptr<std::string*>(); text != nullptr && text->find(kHole) != std::string::npos) {
    *text = ReplaceAll(*text, {&kHole, 1}, "…");
  }
}

Json FixJson(Workspace& workspace, const Fix& fix) {
  Json json = {{"title", fix.title}, {"safe", fix.safe}};
  for (const Edit& edit : fix.edits) {
    json["edits"].push_back(
        {{"location", LocationJson(workspace, edit.span)}, {"text", edit.masked.value_or(edit.text)}});
    if (edit.masked) json["masked"] = true;
  }
  return json;
}

Json BaselineJson(const BaselineOutcome& baseline) {
  Json stale = Json::array();
  for (const KnownFinding& entry : baseline.stale) {
    stale.push_back({{"rule", entry.rule}, {"file", entry.file}, {"message", entry.message}});
  }
  return {{"matched", baseline.matched}, {"stale", std::move(stale)}};
}

Json FindingJson(const ReportedFinding& finding) {
  const Diagnostic& diagnostic = finding.diagnostic;
  Workspace& workspace = *finding.project->workspace;
  Json related = Json::array();
  for (const Place& place : diagnostic.related) {
    related.push_back({{"message", place.message}, {"location", LocationJson(workspace, place.span)}});
  }
  Json json = {{"rule", diagnostic.rule},
               {"severity", SeverityName(diagnostic.severity)},
               {"message", diagnostic.message},
               {"help", diagnostic.help},
               {"location", LocationJson(workspace, diagnostic.span)},
               {"related", std::move(related)},
               {"profiles", diagnostic.profiles},
               {"fingerprint", finding.fingerprint}};
  if (diagnostic.fix) json["fix"] = FixJson(workspace, *diagnostic.fix);
  for (const LoadColumn& column : diagnostic.chart) {
    json["evidence"]["assignments"].push_back({{"title", column.title}, {"loads", column.loads}});
  }
  return json;
}

}  // namespace

Json LocationJson(Workspace& workspace, Span span) {
  return span.InSource() ? LocationJson(workspace.Locate(span)) : Json();
}

Json LocationJson(const Location& at) {
  if (at.file.empty()) return nullptr;
  return {{"file", at.file},
          {"line", at.line},
          {"column", at.column},
          {"end_line", at.end_line},
          {"end_column", at.end_column}};
}

Json SummaryJson(const Summary& summary) {
  return {{"files", summary.files},
          {"clients", summary.clients},
          {"topics", summary.topics},
          {"groups", summary.groups},
          {"errors", summary.errors},
          {"warnings", summary.warnings},
          {"infos", summary.infos},
          {"unresolved", summary.unresolved},
          {"consumers", summary.consumers},
          {"unknown_consumers", summary.unknown_consumers},
          {"not_analysed", summary.not_analysed}};
}

void PrintJson(Json json, std::ostream& out) {
  ShowHoles(json);
  out << PrintableJson(json.dump(2, ' ', false, Json::error_handler_t::replace)) << '\n';
}

void WriteJson(const Report& report, const Output& output) {
  Json diagnostics = Json::array();
  for (const ReportedFinding& finding : report.findings) diagnostics.push_back(FindingJson(finding));
  Json json = {{"version", 1}, {"diagnostics", std::move(diagnostics)}, {"summary", SummaryJson(report.summary)}};
  if (report.baseline) json["baseline"] = BaselineJson(*report.baseline);
  if (report.not_new) json["not_new"] = *report.not_new;
  if (report.plan) json["plan"] = PlanJson(*report.plan);
  PrintJson(std::move(json), output.stream);
}

}  // namespace kafkalint
