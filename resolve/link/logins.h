#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "model/system.h"
#include "resolve/evidence/site.h"

namespace kafkalint {

/// Finds the principals of a client: by its user's name, else by a user's Secret that it gets, else by its key store.
class LoginFinder {
 public:
  void Add(const Principal& principal, Site site);

  Login Find(const Application& application, const Client& client, const Site& site) const;
  Login Find(const ConnectWorker& worker, const Site& site) const;

 private:
  struct Entry {
    const Principal* principal = nullptr;
    Site site;
  };
  using Index = std::multimap<std::string_view, Entry>;

  static std::vector<const Principal*> Near(const Index& index, std::string_view key, const Site& site);
  Login ByName(Value name, const Site& site) const;
  Login BySecrets(const std::vector<Value>& secrets, const Site& site) const;

  /// Those whose name is not known are under "".
  Index by_name_;
  Index by_secret_;
};

}  // namespace kafkalint
