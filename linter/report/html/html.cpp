#include <fmt/core.h>

#include <map>
#include <ostream>

#include "linter/report/coverage.h"
#include "linter/report/excerpt.h"
#include "linter/report/formats.h"
#include "linter/report/html/grids.h"
#include "linter/report/html/topology.h"
#include "linter/report/unresolved.h"
#include "linter/terminal.h"
#include "model/path.h"
#include "model/text.h"
#include "rules/rule.h"

namespace kafkalint {
namespace {

// The build makes it of page.html, report.css and report.js.
constexpr std::string_view kPage =
#include "report_page.inc"
    ;
constexpr std::string_view kDataMark = "{{data}}";
constexpr std::size_t kMostPlaces = 12;

/// Cuts off and returns the start of printable text that takes this many cells.
std::string_view TakeCells(std::string_view& text, std::size_t cells) {
  std::size_t size = 0;
  while (size < text.size() && DisplayWidth(text.substr(0, size)) < cells) {
    ++size;
    while (size < text.size() && (text[size] & 0xC0) == 0x80) ++size;
  }
  return std::exchange(text, text.substr(size)).substr(0, size);
}

/// The page's data for one project. Its parts refer to each other by index.
class ProjectData {
 public:
  explicit ProjectData(const Project& project) : project_(project), topology_(project), excerpts_(project) {}

  void Add(const Diagnostic& finding) {
    Json places = Json::array({SourceLine({finding.span, finding.label})});
    for (const Place& place : std::span(finding.related).first(std::min(finding.related.size(), kMostPlaces))) {
      places.push_back(SourceLine(place));
    }
    Json json = {{"rule", finding.rule},         {"severity", SeverityName(finding.severity)},
                 {"message", finding.message},   {"help", finding.help},
                 {"profiles", finding.profiles}, {"omitted", finding.related.size() + 1 - places.size()},
                 {"places", std::move(places)}};
    const auto [program, topic, reader] = topology_.SubjectsOf(finding);
    if (program) json["program"] = *program;
    if (topic) json["topic"] = *topic;
    if (reader) json["reader"] = *reader;
    findings_.push_back(std::move(json));
  }

  Json Finish(Grids& grids) {
    Json programs = Json::array();
    for (const Topology::Program& program : topology_.programs()) {
      programs.push_back({{"name", program.name}, {"folder", program.folder}, {"writes", program.writes}});
    }
    Json topics = Json::array();
    for (const Topology::NamedTopic& topic : topology_.topics()) {
      topics.push_back({{"name", topic.name},
                        {"partitions", topic.partitions},
                        {"place", FileAndLine(topic.declared)},
                        {"declaredBy", topic.declared_by}});
    }
    Json readers = Json::array();
    for (const Topology::Reader& reader : topology_.readers()) {
      readers.push_back({{"name", reader.name},
                         {"place", reader.groups.empty() ? "" : FileAndLine(reader.groups.front()->id.span)},
                         {"programs", reader.programs},
                         {"reads", reader.reads},
                         {"cases", grids.CasesOf(reader.groups)}});
    }
    Json unknowns = Json::array();
    for (const Unresolved& item : ListUnresolved(project_.system)) {
      unknowns.push_back({{"what", item.what}, {"reason", item.reason}, {"place", FileAndLine(item.span)}});
    }
    return {{"programs", std::move(programs)},
            {"topics", std::move(topics)},
            {"readers", std::move(readers)},
            {"findings", std::move(findings_)},
            {"unknowns", std::move(unknowns)}};
  }

 private:
  std::string FileAndLine(Span span) const {
    if (!span.InSource()) return "";
    const Location at = project_.workspace->Locate(span);
    return fmt::format("{}:{}", at.file, at.line);
  }

  Json SourceLine(const Place& place) const {
    const Location at = project_.workspace->Locate(place.span);
    const Excerpt excerpt = excerpts_.At(place.span);
    std::string_view after = excerpt.text;
    const std::string_view before = TakeCells(after, excerpt.first_cell);
    const std::string_view marked = TakeCells(after, excerpt.cells);
    return {{"file", at.file},  {"line", at.line},  {"label", place.message},
            {"before", before}, {"marked", marked}, {"after", after}};
  }

  const Project& project_;
  Topology topology_;
  Excerpts excerpts_;
  Json findings_ = Json::array();
};

void MakePrintable(Json& json) {
  if (json.is_string()) json = Printable(json.get_ref<const std::string&>());
  if (!json.is_structured()) return;
  for (Json& part : json) MakePrintable(part);
}

Json PageData(const Report& report) {
  std::map<const Project*, ProjectData> data;
  for (const Project& project : *report.projects) data.try_emplace(&project, project);
  Json rules = Json::object();
  for (const ReportedFinding& finding : report.findings) {
    data.at(finding.project).Add(finding.diagnostic);
    rules[std::string(finding.diagnostic.rule)] = FindRule(finding.diagnostic.rule)->summary;
  }
  Grids grids;
  Json projects = Json::array();
  for (const Project& project : *report.projects) projects.push_back(data.at(&project).Finish(grids));
  return {{"title", FileName(report.projects->front().workspace->root())},
          {"coverage", CoverageLines(report.summary)},
          {"rules", std::move(rules)},
          {"projects", std::move(projects)},
          {"owners", grids.TakeOwners()}};
}

}  // namespace

void WriteHtml(const Report& report, const Output& output) {
  Json data = PageData(report);
  MakePrintable(data);
  const std::size_t mark = kPage.find(kDataMark);
  // Without a `<`, no text from the repository can end the element that holds it.
  output.stream << kPage.substr(0, mark) << ReplaceAll(data.dump(), "<", "\\u003c")
                << kPage.substr(mark + kDataMark.size());
}

}  // namespace kafkalint
