#include "parsers/code/syntax_tree.h"

#include <fmt/core.h>

#include <array>

namespace kafkalint {
namespace {

constexpr std::size_t kLargestSource = std::size_t{2} << 20U;
/// Front ends and the evaluator recurse over the tree.
constexpr std::uint32_t kDeepestNesting = 500;

/// Python and the JVM languages end a line at a lone carriage return, which the grammars do not.
std::string WithLineFeeds(std::string_view text) {
  std::string fed(text);
  for (std::size_t at = fed.find('\r'); at != std::string::npos; at = fed.find('\r', at + 1)) {
    if (fed[at + 1] != '\n') fed[at] = '\n';
  }
  return fed;
}

/// The first node that lies too deep, if any. A subtree with too few nodes to reach the limit is not entered.
std::optional<TSNode> FirstTooDeep(TSNode root) {
  TSTreeCursor cursor = ts_tree_cursor_new(root);
  std::optional<TSNode> found;
  std::uint32_t depth = 0;
  for (bool more = true; more && !found;) {
    const TSNode node = ts_tree_cursor_current_node(&cursor);
    if (depth > kDeepestNesting) found = node;
    if (depth + ts_node_descendant_count(node) > kDeepestNesting && ts_tree_cursor_goto_first_child(&cursor)) {
      ++depth;
      continue;
    }
    while (more && !ts_tree_cursor_goto_next_sibling(&cursor)) {
      more = ts_tree_cursor_goto_parent(&cursor);
      --depth;
    }
  }
  ts_tree_cursor_delete(&cursor);
  return found;
}

/// tree-sitter compares the name with each of the grammar's.
TSFieldId FieldId(const TSLanguage* language, std::string_view field) {
  struct Known {
    const TSLanguage* language = nullptr;
    std::string_view field;
    TSFieldId id = 0;
  };
  thread_local std::array<Known, 128> recent;
  Known& known = recent[(field.size() * 31 + static_cast<unsigned char>(field[0])) % recent.size()];
  if (known.language == language && known.field == field) return known.id;
  const TSFieldId id = ts_language_field_id_for_name(language, field.data(), static_cast<std::uint32_t>(field.size()));
  if (id != 0) known = {language, ts_language_field_name_for_id(language, id), id};
  return id;
}

}  // namespace

std::string_view SyntaxNode::Type() const { return *this ? ts_node_type(node_) : ""; }

Span SyntaxNode::Where() const {
  return *this ? Span{tree_->file_, ts_node_start_byte(node_), ts_node_end_byte(node_)} : Span{};
}

std::string_view SyntaxNode::Text() const {
  const Span span = Where();
  return *this ? tree_->text_.substr(span.begin, span.end - span.begin) : "";
}

SyntaxNode SyntaxNode::operator[](std::string_view field) const {
  if (!*this) return {};
  return {ts_node_child_by_field_id(node_, FieldId(ts_node_language(node_), field)), tree_};
}

std::vector<SyntaxNode> SyntaxNode::Collect(bool named_only) const {
  std::vector<SyntaxNode> children;
  if (!*this || ts_node_child_count(node_) == 0) return children;
  children.reserve(named_only ? ts_node_named_child_count(node_) : ts_node_child_count(node_));
  TSTreeCursor cursor = ts_tree_cursor_new(node_);
  for (bool more = ts_tree_cursor_goto_first_child(&cursor); more; more = ts_tree_cursor_goto_next_sibling(&cursor)) {
    const TSNode child = ts_tree_cursor_current_node(&cursor);
    const bool is_comment = ts_node_is_extra(child) && !ts_node_is_error(child);
    if (!is_comment && (!named_only || ts_node_is_named(child))) children.emplace_back(child, tree_);
  }
  ts_tree_cursor_delete(&cursor);
  return children;
}

std::vector<SyntaxNode> SyntaxNode::Children() const { return Collect(true); }

std::vector<SyntaxNode> SyntaxNode::Tokens() const { return Collect(false); }

SyntaxNode SyntaxNode::Child(std::string_view type) const {
  for (const SyntaxNode& child : Tokens()) {
    if (child.Is(type)) return child;
  }
  return {};
}

SyntaxNode SyntaxNode::First() const {
  const std::vector<SyntaxNode> children = Children();
  return children.empty() ? SyntaxNode() : children.front();
}

SyntaxNode SyntaxNode::Last() const {
  const std::vector<SyntaxNode> children = Children();
  return children.empty() ? SyntaxNode() : children.back();
}

SyntaxNode SyntaxNode::FirstError() const {
  if (!*this || !ts_node_has_error(node_)) return {};
  for (const SyntaxNode& child : Tokens()) {
    if (const SyntaxNode error = child.FirstError()) return error;
  }
  return *this;
}

SyntaxTree::SyntaxTree(const TSLanguage* language, std::string_view text, FileId file)
    : tree_(nullptr, ts_tree_delete), text_(text), file_(file) {
  if (text.size() > kLargestSource) {
    problem_ = {FileProblem::Kind::kLimit,
                fmt::format("the source file is larger than the limit of {} MiB", kLargestSource >> 20U),
                {file}};
    return;
  }
  thread_local const std::unique_ptr<TSParser, void (*)(TSParser*)> kParser(ts_parser_new(), ts_parser_delete);
  ts_parser_set_language(kParser.get(), language);
  const std::string fed = WithLineFeeds(text);
  tree_.reset(ts_parser_parse_string(kParser.get(), nullptr, fed.data(), static_cast<std::uint32_t>(fed.size())));
  if (const std::optional<TSNode> deep = FirstTooDeep(ts_tree_root_node(tree_.get()))) {
    problem_ = {FileProblem::Kind::kLimit,
                fmt::format("the code is nested deeper than the limit of {} levels", kDeepestNesting),
                SyntaxNode(*deep, this).Where()};
    tree_.reset();
  }
}

SyntaxNode SyntaxTree::Root() const { return tree_ ? SyntaxNode(ts_tree_root_node(tree_.get()), this) : SyntaxNode(); }

}  // namespace kafkalint
