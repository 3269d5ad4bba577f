#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "model/system.h"
#include "resolve/evidence/topics.h"
#include "resolve/link/patterns.h"
#include "resolve/link/stated_links.h"

namespace kafkalint {

using DeclarationList = std::vector<const Declaration*>;

/// Whatever names a topic.
struct TopicUser {
  const Site& site;
  const Application* application = nullptr;
  const StatedLinks::Profiles& profiles;
};

/// Finds the declaration of a topic for each use of its name.
class Declarations {
 public:
  /// Each use is compared with each declaration of its name in the scopes above it.
  static constexpr std::size_t kMostInOneScope = 500;

  /// `unread` are texts that may declare any topic that they name.
  Declarations(const StatedLinks& stated, std::vector<std::string_view> unread)
      : stated_(stated), unread_(std::move(unread)) {}

  void Add(Declaration declaration);
  void Fill(TopicRef& use, const TopicUser& user) const;
  /// Once all is declared, the patterns that Matching will be asked for.
  void NotePatterns(const std::set<std::string_view>& patterns);
  /// The declared topics that a subscription by pattern gets.
  std::vector<TopicRef> Matching(const Value& pattern, const TopicUser& user) const;

  const std::map<std::string_view, DeclarationList>& by_name() const { return by_name_; }
  /// For each known name and scope that passed the limit, the declaration that did. Later ones are dropped.
  DeclarationList PastLimit() const;

 private:
  /// Nothing where a scope on the way is past the limit. `against` gets the reason why one was left out.
  std::optional<DeclarationList> InReach(std::string_view name, const TopicUser& user, Evidence& against) const;
  bool IsAutoCreated(std::string_view name, const TopicUser& user) const;
  void FillFromRepository(TopicRef& use, const TopicUser& user) const;

  const StatedLinks& stated_;
  std::vector<std::string_view> unread_;
  std::deque<Declaration> all_;
  std::map<std::string_view, DeclarationList> by_name_;
  /// By name and scope. One whose name is not known has an empty one.
  std::map<std::pair<std::string_view, std::string_view>, DeclarationList> by_scope_;
  NamesByPattern matches_;
};

}  // namespace kafkalint
