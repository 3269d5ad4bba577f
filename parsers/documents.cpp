#include "parsers/documents.h"

#include <algorithm>
#include <utility>

#include "model/path.h"
#include "model/rendered_text.h"
#include "model/template_actions.h"
#include "model/text.h"
#include "parsers/document/reading.h"
#include "parsers/document/scalar_source.h"
#include "parsers/document/templates.h"

namespace kafkalint {
namespace {

struct Format {
  void (*read)(Source& source, std::vector<Node>& roots) = nullptr;
  /// Its reader takes a masked template action for text wherever it stands.
  bool takes_masks = false;
};

Format FormatOf(Syntax syntax) {
  switch (syntax) {
    case Syntax::kProperties:
      return {ReadJavaProperties, true};
    case Syntax::kSpringProperties:
      return {ReadSpringProperties, true};
    case Syntax::kIni:
      return {ReadIni, true};
    case Syntax::kYaml:
      return {ReadYaml, true};
    case Syntax::kPlainYaml:
      return {ReadYaml};
    case Syntax::kDotEnv:
      return {ReadDotEnv, true};
    case Syntax::kToml:
      return {ReadToml};
    case Syntax::kJson:
      return {ReadJson};
    case Syntax::kXml:
      return {ReadXml};
    case Syntax::kHcl:
      return {ReadHcl};
    case Syntax::kDockerfile:
      return {ReadDockerfile};
    case Syntax::kHocon:
      return {ReadHocon};
    case Syntax::kShell:
      break;
  }
  return {ReadShell};
}

void RequireText(const Source& source) {
  const std::string_view text = source.text();
  const bool is_utf16 = text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF");
  if (!is_utf16 && text.find('\0') == std::string_view::npos) return;
  throw ParseFailure{{.kind = FileProblem::Kind::kUnreadable,
                      .message = is_utf16 ? "the file is saved as UTF-16, not UTF-8" : "the file is binary, not text",
                      .span = source.Between(0, 0)}};
}

/// Where a strict format stops at `${name}` or `@name@`, a tool such as envsubst or Maven is meant to fill it in first.
bool StopsAtPlaceholder(std::string_view text, const FileProblem& problem, Syntax syntax) {
  const std::string_view rest = text.substr(problem.span.begin);
  const bool is_strict = syntax == Syntax::kJson || syntax == Syntax::kToml || syntax == Syntax::kHocon;
  return is_strict && (rest.starts_with('$') || rest.starts_with('@'));
}

Span Relocate(Span span, const std::vector<Span>& trace, Span whole) {
  if (!span.InSource()) return span;
  if (span.begin >= trace.size()) return {whole.file, whole.end, whole.end};
  const Span first = trace[span.begin];
  const std::size_t end = std::min<std::size_t>(span.end, trace.size());
  return {whole.file, first.begin, end > span.begin ? trace[end - 1].end : first.begin};
}

void Relocate(Node& node, const std::vector<Span>& trace, Span whole) {
  node.span = Relocate(node.span, trace, whole);
  node.key_span = Relocate(node.key_span, trace, whole);
  for (Node& child : node.children) Relocate(child, trace, whole);
}

}  // namespace

Document ParseDocument(std::string_view text, FileId file, Syntax syntax) {
  const Format format = FormatOf(syntax);
  const std::vector<TemplateAction> actions =
      syntax == Syntax::kPlainYaml ? std::vector<TemplateAction>() : FindTemplateActions(text);
  const std::string masked = format.takes_masks && !actions.empty() ? MaskActions(text, actions) : std::string();
  Source source(masked.empty() ? text : masked, file);
  Document document = {.is_template = IsTemplate(text, actions)};
  try {
    RequireText(source);
    format.read(source, document.roots);
  } catch (ParseFailure& failure) {
    const bool is_syntax = failure.problem.kind == FileProblem::Kind::kSyntax;
    if (is_syntax && StopsAtPlaceholder(text, failure.problem, syntax)) document.is_template = true;
    if (!is_syntax || !document.is_template) document.problem = std::move(failure.problem);
  }
  if (!actions.empty()) {
    for (Node& root : document.roots) PunchHoles(root);
  }
  return document;
}

Document ParseEmbedded(const Node& scalar, std::string_view outer_text, Syntax syntax) {
  Document document = ParseDocument(scalar.text, scalar.span.file, syntax);
  const Rendering* rendering = scalar.rendering.get();
  const Span place = rendering != nullptr ? rendering->place : scalar.span;
  const std::vector<Span> trace =
      TraceScalar(Source(rendering != nullptr ? rendering->whole->text : outer_text, place.file),
                  {.quoted = scalar.quoted, .text = scalar.text, .span = place});
  for (Node& root : document.roots) {
    Relocate(root, trace, place);
    if (rendering != nullptr) TraceToSource(root, rendering->whole, false);
  }
  if (document.problem) {
    Span& span = document.problem->span;
    span = Relocate(span, trace, place);
    if (rendering != nullptr) span = rendering->whole->SourceOf(span);
  }
  if (scalar.text.find(kHole) != std::string::npos) {
    document.is_template = true;
    document.problem.reset();
  }
  return document;
}

bool IsLenientJson(std::string_view path) {
  return FileName(path).starts_with("appsettings") && path.ends_with(".json");
}

std::string WithoutTrailingCommas(std::string_view json) {
  std::string text(json);
  std::size_t comma = std::string::npos;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string_view rest = json.substr(at);
    if (rest.starts_with("//") || rest.starts_with("/*")) {
      at = std::min(json.find(rest[1] == '/' ? "\n" : "*/", at + 2), json.size()) + (rest[1] == '/' ? 0 : 1);
    } else if (static_cast<unsigned char>(rest[0]) > ' ') {
      if ((rest[0] == '}' || rest[0] == ']') && comma != std::string::npos) text[comma] = ' ';
      comma = rest[0] == ',' ? at : std::string::npos;
      if (rest[0] != '"') continue;
      for (++at; at < json.size() && json[at] != '"'; ++at) at += json[at] == '\\' ? 1 : 0;
    }
  }
  return text;
}

}  // namespace kafkalint
