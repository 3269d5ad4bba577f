#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <string_view>
#include <vector>

#include "model/document.h"
#include "resolve/platform/kubernetes/template_text.h"

namespace kafkalint {

/// A YAML file with template actions that are not run.
class TemplateFile {
 public:
  TemplateFile(std::string_view text, const Document& document);

  /// What is known of `object`. A value is unknown where it stands under a condition, and an unknown entry marks where
  /// an action may add to a map or a list.
  Node Fill(const Node& object) const;

 private:
  struct Action {
    std::size_t begin = 0;
    ActionText text;
    /// The action that opens the innermost branch around it, and the one around what follows it.
    const Action* within = nullptr;
    const Action* after = nullptr;
  };
  using Actions = std::vector<const Action*>;

  Actions In(Span span) const;
  const Action* BranchAt(std::size_t offset) const;
  void Attach(const Action& action, const Node& root);
  Node Fill(const Node& node, const Action* branch) const;
  void FillScalar(Node& scalar) const;

  std::string_view text_;
  std::deque<Action> actions_;
  /// The actions that stand on lines of their own, by the map or list that they add to.
  std::map<const Node*, Actions> additions_;
};

}  // namespace kafkalint
