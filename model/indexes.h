#pragma once

#include <memory>

namespace kafkalint {

/// Things that are worked out from one source, each when it is first asked for. Other threads then wait for it.
class Indexes {
 public:
  using Builder = std::shared_ptr<const void> (*)(void* source);

  Indexes();
  Indexes(const Indexes&) = delete;
  Indexes& operator=(const Indexes&) = delete;
  ~Indexes();

  template <typename Index, typename Source>
  static std::shared_ptr<const void> Build(void* source) {
    return std::make_shared<Index>(*static_cast<Source*>(source));
  }

  const void* Of(Builder build, void* source) const;

 private:
  struct Built;

  std::unique_ptr<Built> built_;
};

}  // namespace kafkalint
