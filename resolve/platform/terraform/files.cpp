#include "resolve/platform/terraform/files.h"

#include <algorithm>

#include "model/path.h"
#include "model/text.h"

namespace kafkalint::terraform {
namespace {

/// Terraform reads the plain scalars of YAML 1.1.
Term FromYamlScalar(const Node& node) {
  if (node.quoted) return Term::Literal(node);
  const std::string word = Lower(node.text);
  const bool is_true = word == "true" || word == "yes" || word == "on" || word == "y";
  if (is_true || word == "false" || word == "no" || word == "off" || word == "n") return Term::Bool(is_true, node.span);
  const std::string_view digits = std::string_view(word).substr(word.starts_with('-') ? 1 : 0);
  const bool has_base = digits.size() > 1 && digits[0] == '0' && Contains("0123456789xob", digits.substr(1, 1));
  if (has_base || digits == ".inf" || digits == ".nan") return Term::Unknown(node.span);
  // A date, or digits in groups, is not read as a number here, and is unknown.
  const bool may_be_number =
      word.find_first_of("0123456789") < 2 && word.find_first_not_of("0123456789.e+-_:tz ") == std::string::npos;
  return may_be_number ? Term::Literal(node) : Term::String(node.text, node.span);
}

Term FromYaml(const Node& node) {
  if (!node.IsList() && !node.IsMap()) return node ? FromYamlScalar(node) : Term{.span = node.span};
  std::vector<Term> items;
  items.reserve(node.children.size());
  for (const Node& child : node.children) items.push_back(FromYaml(child).Keyed(child.key, child.key_span));
  return Term::Collection(node.IsMap() ? Term::Type::kMap : Term::Type::kList, std::move(items), node.span);
}

std::optional<std::string> PathOf(std::string_view folder, const Term& path) {
  return path.Is(Term::Type::kString) && path.IsKnown() ? JoinPath(folder, path.text) : std::nullopt;
}

}  // namespace

Term ReadFile(Loader& loader, std::string_view folder, const Term& path, std::string_view decoder,
              std::vector<FileId>& read) {
  const SourceFile* file = loader.Find(PathOf(folder, path).value_or(""));
  if (file == nullptr) return Term::Unknown(path.span);
  read.push_back(file->id);
  if (decoder.empty()) {
    const std::string_view text = loader.Text(file->id);
    return Term::Literal({.kind = Node::Kind::kScalar,
                          .quoted = true,
                          .text = std::string(text),
                          .span = {file->id, 0, static_cast<std::uint32_t>(text.size())}});
  }
  const Document& document = loader.ReadDocument(file->id, decoder == "yamldecode" ? Syntax::kYaml : Syntax::kJson);
  if (document.roots.size() != 1) return Term::Unknown(path.span);
  return decoder == "yamldecode" ? FromYaml(document.roots[0]) : FromConstant(document.roots[0]);
}

Term FileSet(Loader& loader, std::string_view folder, const Term& base, const Term& pattern) {
  const std::optional<std::string> top = PathOf(folder, base);
  // Only documents are sure to be among the files that were listed.
  if (!top || !pattern.IsKnown() || !SyntaxOf(pattern.text) || pattern.text.starts_with('.') ||
      Contains(pattern.text, "{"))
    return Term::Unknown(pattern.span);
  std::vector<Term> paths;
  for (const SourceFile& file : loader.Below(*top)) {
    const std::string_view path = file.path.substr(top->empty() ? 0 : top->size() + 1);
    if (MatchesGlob(pattern.text, path)) paths.push_back(Term::String(std::string(path), {file.id}));
  }
  return paths.empty() ? Term::Unknown(pattern.span)
                       : Term::Collection(Term::Type::kSet, std::move(paths), pattern.span);
}

}  // namespace kafkalint::terraform
