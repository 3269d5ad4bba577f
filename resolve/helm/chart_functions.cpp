// What Helm adds to templates: other templates, the chart's files, and YAML and JSON.
#include <algorithm>
#include <vector>

#include "model/path.h"
#include "model/text.h"
#include "resolve/helm/functions.h"
#include "resolve/helm/printing.h"
#include "resolve/helm/residual.h"
#include "resolve/helm/values.h"

namespace kafkalint::helm {
namespace {

Datum Parsed(const Arguments& a, Datum::Kind kind) {
  a.heap.Step(a.Bytes(0).size() / 4);
  const RenderedDocuments documents = ReadRendered(a.machine.loader(), *a[0].text, a.machine.file());
  if (!documents.is_complete || documents.roots.size() > 1) return {};
  if (documents.roots.empty()) return kind == Datum::Kind::kMap ? a.heap.NewMap() : a.heap.NewList({});
  const Datum value = DatumOf(a.machine, documents.roots[0]);
  return value.Is(kind) ? value : Datum();
}

/// JSON is read as the YAML that it also is.
Datum ParsedJson(const Arguments& a, Datum::Kind kind) {
  return Trim(a.Bytes(0)).starts_with(kind == Datum::Kind::kMap ? '{' : '[') ? Parsed(a, kind) : Datum();
}

/// A file that is not in view may be there when the chart is packed.
Datum Content(const Arguments& a, const Datum& file) {
  return file.span.InSource() ? a.heap.String(FileText(a.machine.loader(), file.span.file)) : Datum();
}

Datum Glob(const Arguments& a) {
  if (a.Bytes(0).find_first_of("{\\") != std::string::npos) return {};
  const Datum files = a.heap.NewMap();
  files.map->holds_files = true;
  a.heap.Step(a[1].map->entries.size() * (1 + a.Bytes(0).size() / 16));
  // Here `**` also crosses folders within a name, as in `files/**.yaml`.
  const std::string deep = ReplaceAll(ReplaceAll(a.Bytes(0), "**", "**/*"), "**/*/", "*/**/");
  for (const auto& [path, entry] : a[1].map->entries) {
    if (MatchesGlob(deep, path)) files.map->entries[path] = entry;
  }
  return files;
}

Datum AsConfig(const Arguments& a) {
  const Datum contents = a.heap.NewMap();
  for (const auto& [path, entry] : a[0].map->entries)
    contents.map->entries[std::string(FileName(path))] = {Content(a, entry.value), entry.value.span};
  return a.heap.String(ToYaml(a.heap, contents));
}

Datum Lines(const Arguments& a) {
  const Datum content = Content(a, a[1].map->At(a.Bytes(0)));
  if (!content.IsKnown()) return {};
  std::vector<Datum> lines;
  for (std::size_t begin = 0; begin < content.Bytes().size();) {
    const std::size_t end = std::min(content.Bytes().find('\n', begin), content.Bytes().size());
    lines.push_back(a.heap.String(Slice(*content.text, begin, end)));
    begin = end + 1;
  }
  return a.heap.NewTypedList(std::move(lines));
}

/// What is required and not there is given when the chart is installed.
Datum Required(const Arguments& a) {
  return a[1].Is(Datum::Kind::kNil) || (a[1].text != nullptr && a.Bytes(1).empty()) ? Datum() : a[1];
}

constexpr Function kChartFunctions[] = {
    {"include", "sA", [](const Arguments& a) { return a.machine.Include(a.Bytes(0), a[1]); }},
    {"tpl", "TA", [](const Arguments& a) { return a.machine.Expand(*a[0].text, a[1]); }},
    {"required", "AA", Required},
    {"fail", "A", [](const Arguments& a) { return a.heap.String(""); }},
    {"toYaml", "A", [](const Arguments& a) { return a.heap.String(ToYaml(a.heap, a[0])); }},
    {"toJson", "A", [](const Arguments& a) { return a.heap.String(ToJson(a.heap, a[0], {})); }},
    {"toRawJson", "A", [](const Arguments& a) { return a.heap.String(ToJson(a.heap, a[0], {.escapes_html = false})); }},
    {"toPrettyJson", "A",
     [](const Arguments& a) { return a.heap.String(ToJson(a.heap, a[0], {.is_indented = true})); }},
    {"fromYaml", "T", [](const Arguments& a) { return Parsed(a, Datum::Kind::kMap); }},
    {"fromYamlArray", "T", [](const Arguments& a) { return Parsed(a, Datum::Kind::kList); }},
    {"fromJson", "T", [](const Arguments& a) { return ParsedJson(a, Datum::Kind::kMap); }},
    {"fromJsonArray", "T", [](const Arguments& a) { return ParsedJson(a, Datum::Kind::kList); }},
    {"Files.Get", "sm", [](const Arguments& a) { return Content(a, a[1].map->At(a.Bytes(0))); }},
    {"Files.Lines", "sm", Lines},
    {"Files.Glob", "sm", Glob},
    {"Files.AsConfig", "m", AsConfig},
};

}  // namespace

std::span<const Function> ChartFunctions() { return kChartFunctions; }

}  // namespace kafkalint::helm
