#pragma once

#include <deque>
#include <map>
#include <string_view>
#include <vector>

#include "model/document.h"
#include "resolve/platform/kubernetes/template_text.h"

namespace kafkalint {

/// A YAML file with template actions. It is not rendered: what is plain is filled into its parsed tree.
class TemplateFile {
 public:
  TemplateFile(std::string_view text, const Document& document);

  /// What `object` becomes under Helm's root, which is null for another kind of template. That is nothing where its
  /// condition is false, and one object for each turn of a loop. A value is unknown where its action or its condition
  /// is not plain, and an unknown entry marks where such an action may add to a map or a list.
  std::vector<Node> Fill(const Node& object, const Node* root) const;

  /// Only fills the scalars that are one plain action outside any `with` or `range`. Both sides of a condition stay.
  void FillScalars(Node& node, const Node* root) const;

 private:
  class Filler;

  struct Action {
    std::size_t begin = 0;
    ActionText text;
    /// The action that opens the innermost branch around it, and the one around what follows it.
    const Action* within = nullptr;
    const Action* after = nullptr;
    /// For an `else`, the branch before it.
    const Action* previous = nullptr;
  };

  using Actions = std::vector<const Action*>;

  Actions In(Span span) const;
  const Action* BranchAt(std::size_t offset) const;
  void Attach(const Action& action, const Node& root);

  std::string_view text_;
  std::deque<Action> actions_;
  /// The actions that stand on lines of their own, by the map or list that they add to.
  std::map<const Node*, Actions> additions_;
};

}  // namespace kafkalint
