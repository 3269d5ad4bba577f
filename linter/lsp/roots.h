#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>

#include "linter/lsp/live_root.h"

namespace kafkalint {

/// The editor's folders and open files, each file dealt to the roots that hold it. Paths are physical.
class Roots {
 public:
  /// `contexts` are those of the command line. The folders are also each other's context.
  Roots(RuleChoice rules, std::vector<std::string> contexts, Sender& sender)
      : rules_(std::move(rules)), contexts_(std::move(contexts)), sender_(sender) {}

  /// `folder` is as the editor names it.
  void AddFolder(const std::string& folder);
  void RemoveFolder(const std::string& folder);

  /// Null for a file that is not open.
  const OpenFile* Find(const std::string& path) const;
  /// `file` is null for one that was closed. One outside all folders brings its project in while it is open.
  void Edit(const std::string& path, const std::shared_ptr<const OpenFile>& file);
  void NoteDiskChange(const std::string& path);
  void AnswerEdits();
  void Settle();
  /// See LiveRoot::Current. Null too for a file outside all roots.
  Views Current(const std::string& path, Sight sight);

 private:
  /// The deepest root that holds the path; empty where none does. Any thread may ask.
  std::string OwnerOf(const std::string& path) const;
  void Add(const std::string& root, const std::string& editor_root, bool is_loose = false);
  std::vector<std::string> ContextsOf(const std::string& root) const;
  bool Sees(const std::string& root, const std::string& path) const;
  OpenFiles OpenFilesOf(const std::string& root) const;
  void RenewContexts();
  void Remove(const std::string& root);
  void AddProjectOf(const std::string& path, const OpenFile& file);

  RuleChoice rules_;
  std::vector<std::string> contexts_;
  Sender& sender_;
  OpenFiles open_;
  std::set<std::string> folders_;
  mutable std::mutex paths_mutex_;
  std::set<std::string, std::less<>> paths_;
  /// Last, as their threads use the rest.
  std::map<std::string, std::unique_ptr<LiveRoot>> live_;
};

}  // namespace kafkalint
