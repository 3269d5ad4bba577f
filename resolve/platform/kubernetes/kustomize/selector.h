#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "resolve/platform/kubernetes/kustomize/build.h"

namespace re2 {
class RE2;
}

namespace kafkalint::kustomize {

/// A regular expression for a whole text. An empty one fits every text.
class NamePattern {
 public:
  explicit NamePattern(const std::string& pattern);

  bool Fits(std::string_view text) const;

 private:
  std::string pattern_;
  /// Null for a plain name.
  std::shared_ptr<re2::RE2> expression_;
};

/// The `target` of a patch, or a `select` or `reject` of a replacement.
class Selector {
 public:
  explicit Selector(const Node& written);

  /// As a patch selects: by the first or the present name, and by the first or the present namespace.
  bool Selects(const Resource& resource) const;
  /// As a replacement selects: by any name and namespace that the object has had together.
  bool SelectsAnyId(const Resource& resource) const;
  bool FitsLabels(const Resource& resource) const;
  bool HasLabels() const;
  bool HasId() const;

 private:
  bool FitsType(const Resource& resource) const;

  const Node& written_;
  NamePattern group_;
  NamePattern version_;
  NamePattern kind_;
  NamePattern name_;
  NamePattern space_;
};

}  // namespace kafkalint::kustomize
