#include "resolve/helm/residual.h"

#include <re2/re2.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <memory>
#include <string>
#include <utility>

#include "model/text.h"
#include "model/value.h"
#include "resolve/helm/scalars.h"
#include "resolve/platform/kubernetes/template_file.h"
#include "resolve/platform/nodes.h"

namespace kafkalint::helm {
namespace {

constexpr std::string_view kFiller = " \t\r\x01\x02\x03";
/// How far a line is looked along. It keeps a long line linear.
constexpr std::size_t kWidestLine = 200;

/// Writes one document with an action for each unknown.
class ResidualWriter {
 public:
  /// `depth` conditions are open before the text. With `keeps_sides`, both sides of a condition stay where they are
  /// whole lines.
  ResidualWriter(const Text& source, std::size_t depth, bool keeps_sides) : source_(source), text_(source.text) {
    FindConditions(keeps_sides);
    for (const Origin& origin : source.origins) NoteOrigin(origin);
    for (std::size_t i = 0; i < depth; ++i) out_.text += "{{ if ? }}\n";
  }

  Text Write() && {
    std::size_t copied = 0;
    for (const auto& [begin, end] : unknowns_) {
      if (begin < copied) {
        copied = std::max(copied, end);
        continue;
      }
      Append(out_, source_, copied, begin);
      WriteUnknown(begin, end);
      copied = end;
    }
    Append(out_, source_, copied, text_.size());
    std::erase_if(out_.origins, [](const Origin& origin) { return origin.size == 0; });
    return std::move(out_);
  }

 private:
  std::string_view LineBefore(std::size_t at) const {
    return AfterLast(text_.substr(at - std::min(at, kWidestLine), std::min(at, kWidestLine)), '\n');
  }

  bool StartsLine(std::size_t at) const { return LineBefore(at).find_first_not_of(kFiller) == std::string_view::npos; }

  bool EndsLine(std::size_t at) const {
    const std::string_view rest = text_.substr(at, kWidestLine);
    const std::size_t next = rest.find_first_not_of(kFiller);
    return next == std::string_view::npos || rest[next] == '\n';
  }

  void Note(std::size_t begin, std::size_t end) { unknowns_[begin] = std::max(unknowns_[begin], end); }

  void FindConditions(bool keeps_sides) {
    std::vector<std::pair<std::size_t, bool>> open;
    for (std::size_t at = text_.find_first_of(kUnknownBytes); at != std::string_view::npos;
         at = text_.find_first_of(kUnknownBytes, at + 1)) {
      Note(at, at + 1);
      const char mark = text_[at];
      if (mark == kEither) open.emplace_back(at, keeps_sides);
      if (mark == kHole || mark == kLooseHole || open.empty()) continue;
      open.back().second = open.back().second && (StartsLine(at) || EndsLine(at));
      if (mark != kEndEither) continue;
      if (!open.back().second) Note(open.back().first, at + 1);
      open.pop_back();
    }
  }

  /// Objects can refer to each other by a name that is made of a guess. Anywhere else a guess is unknown.
  bool IsInName(std::size_t at) const {
    static const RE2 kName(
        R"re((^|[\s{,"])(name|namespace|secretName|releaseName|username|apiVersion|strimzi\.io/cluster)"?: *["']?[\w.-]*$)re",
        RE2::Latin1);
    return RE2::PartialMatch(LineBefore(at), kName);
  }

  /// A value that is left blank, where nothing else makes a word, is taken to be given when the chart is installed.
  void NoteOrigin(const Origin& origin) {
    const std::size_t at = origin.offset;
    if (origin.kind == Origin::Kind::kGuess) {
      const bool has_lines = Contains(text_.substr(at, origin.size), "\n");
      if (has_lines || !IsInName(at)) Note(at, at + origin.size);
      return;
    }
    const auto is_in_word = [&](std::size_t i) {
      return i < text_.size() && std::isalnum(static_cast<unsigned char>(text_[i])) != 0;
    };
    if (origin.size != 0 || is_in_word(at - 1) || is_in_word(at) || StartsLine(at)) return;
    const bool follows_value =
        EndsLine(at) && Trim(LineBefore(at)).find_last_of("\"'}]|>") + 1 == Trim(LineBefore(at)).size();
    if (!follows_value) Note(at, at);
  }

  void WriteHole() { out_.text += "{{?" + std::to_string(++holes_) + "}}"; }

  void WriteHoleLine(std::size_t indent) {
    out_.text.append("\n").append(indent, ' ');
    WriteHole();
  }

  /// Unknown lines may add to any map or list that is open at or after their column.
  void WriteLooseHole(std::size_t at) {
    const std::string_view line = LineBefore(at);
    const std::size_t column = StartsLine(at) ? static_cast<std::size_t>(std::ranges::count(line, ' ')) : 0;
    const std::string_view before = text_.substr(0, at);
    const std::size_t last = before.find_last_not_of(" \t\r\n\x01\x02\x03");
    if (!StartsLine(at) && text_[last] != ':') WriteHole();
    const std::string_view previous = last == std::string_view::npos ? "" : LineBefore(last + 1);
    const std::size_t deepest =
        std::min(previous.find_first_not_of(" -"), previous.size()) + (previous.ends_with(':') ? 2 : 0);
    for (std::size_t indent = std::max(deepest, column) + 1; indent-- > column;) WriteHoleLine(indent);
  }

  void WriteMark(std::size_t at) {
    const std::string action = text_[at] == kEither ? "{{ if ? }}" : text_[at] == kOr ? "{{ else }}" : "{{ end }}";
    out_.text += "\n" + action;
    if (StartsLine(at)) {
      out_.text.append("\n").append(static_cast<std::size_t>(std::ranges::count(LineBefore(at), ' ')), ' ');
    } else if (!EndsLine(at)) {
      out_.text += "\n";
      WriteHole();
    }
  }

  void WriteUnknown(std::size_t begin, std::size_t end) {
    const std::string_view part = text_.substr(begin, end - begin);
    if (part.size() == 1 && part[0] == kLooseHole) return WriteLooseHole(begin);
    if (part.size() == 1 && part[0] >= kEither && part[0] <= kEndEither) return WriteMark(begin);
    if (!Contains(part, "\n") || !EndsLine(begin)) WriteHole();
    const std::vector<std::string_view> lines = Split(part, '\n');
    std::size_t previous = std::string_view::npos;
    for (const std::string_view line : std::span(lines).subspan(1)) {
      const std::size_t indent = line.find_first_not_of(kFiller);
      if (indent != std::string_view::npos && std::exchange(previous, indent) != indent) WriteHoleLine(indent);
    }
    if (lines.size() > 1 && StartsLine(end))
      out_.text.append("\n").append(static_cast<std::size_t>(std::ranges::count(lines.back(), ' ')), ' ');
  }

  const Text& source_;
  std::string_view text_;
  /// From the start of each to its end.
  std::map<std::size_t, std::size_t> unknowns_;
  Text out_;
  std::size_t holes_ = 0;
};

/// Kubernetes gets JSON, in which 6.048e+08 is 604800000. A name with holes holds symbols, and only serves to refer.
void Normalise(Node& node) {
  if (node.IsScalar() && !node.quoted && Contains(node.text, "e+")) {
    if (const std::optional<double> number = ParseDecimal(node.text)) node.text = JsonFloat(*number);
  }
  if (node.key == "name" && HasHole(node.text)) node.tag = Node::Tag::kGuess;
  std::ranges::for_each(node.children, Normalise);
}

bool IsOnlyComments(std::string_view text) {
  return std::ranges::all_of(Split(text, '\n'),
                             [](std::string_view line) { return Trim(line).empty() || Trim(line).starts_with('#'); });
}

bool ReadPiece(Loader& loader, const Text& piece, std::size_t depth, FileId file, std::vector<Node>& roots) {
  if (IsOnlyComments(piece.text)) return true;
  for (const bool keeps_sides : {true, false}) {
    const auto residual = std::make_shared<const Text>(ResidualWriter(piece, depth, keeps_sides).Write());
    const Document document = loader.ParseRendered(residual->text, file, Syntax::kYaml);
    if (document.roots.empty()) continue;
    Node& root = roots.emplace_back(TemplateFile(residual->text, document).Fill(document.roots[0]));
    TraceToSource(root, residual, true);
    Normalise(root);
    return true;
  }
  return false;
}

}  // namespace

RenderedDocuments ReadRendered(Loader& loader, const Text& text, FileId file) {
  constexpr std::size_t kDeepestConditions = 50;
  const std::string_view bytes = text.text;
  RenderedDocuments documents;
  std::ptrdiff_t depth = 0;
  std::size_t begin = 0;
  const auto read = [&](std::size_t end) {
    const Text piece = Slice(text, begin, end);
    const std::size_t open = std::min(static_cast<std::size_t>(std::max<std::ptrdiff_t>(depth, 0)), kDeepestConditions);
    if (!ReadPiece(loader, piece, open, file, documents.roots)) documents.is_complete = false;
    depth += std::ranges::count(piece.text, kEither) - std::ranges::count(piece.text, kEndEither);
  };
  for (std::size_t at = bytes.find("---"); at != std::string_view::npos; at = bytes.find("---", at + 3)) {
    const std::size_t before = at == 0 ? std::string_view::npos : bytes.find_last_not_of("\x01\x02\x03", at - 1);
    if (before != std::string_view::npos && bytes[before] != '\n') continue;
    read(at);
    begin = at + 3;
  }
  read(bytes.size());
  return documents;
}

}  // namespace kafkalint::helm
