#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/document.h"
#include "model/settings.h"

namespace kafkalint {

class Workspace;

/// Reads the values of kafkalint.toml. Each method throws ConfigError for a value of the wrong kind.
class TableReader {
 public:
  using Words = const std::vector<std::string_view>&;

  explicit TableReader(Workspace& workspace) : workspace_(workspace) {}

  [[noreturn]] void Refuse(Span span, const std::string& message) const;
  const std::vector<Node>& Entries(const Node& table) const;
  const std::vector<Node>& Tables(const Node& list) const;
  void Allow(const Node& table, Words keys) const;
  Value Text(const Node& node) const;
  /// Empty where the node is absent.
  std::string TextIfGiven(const Node& node) const { return node ? Text(node).text : ""; }
  /// One text counts as a list of one.
  std::vector<Value> Texts(const Node& node) const;
  Value Word(const Node& node, Words valid) const;
  Value Pattern(const Node& node) const;
  void ReadCount(const Node& node, std::optional<Value>& count) const;
  void ReadSettings(const Node& table, Settings& settings, const std::string& prefix = "") const;

 protected:
  Workspace& workspace() const { return workspace_; }

 private:
  Workspace& workspace_;
};

}  // namespace kafkalint
