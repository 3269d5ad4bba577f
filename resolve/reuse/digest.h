#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <ranges>
#include <string_view>
#include <type_traits>

#include "model/document.h"
#include "model/infrastructure.h"
#include "model/module.h"

namespace kafkalint {

/// A hash of the inputs of a module, by which one process tells that they are the same again.
class Digest {
 public:
  template <typename... Parts>
  void operator()(const Parts&... parts) {
    (Add(parts), ...);
  }
  std::uint64_t value() const { return value_; }

 private:
  template <typename Part>
  void Add(const Part& part) {
    if constexpr (std::is_integral_v<Part> || std::is_enum_v<Part>) {
      Mix(static_cast<std::uint64_t>(part));
    } else if constexpr (std::is_convertible_v<Part, std::string_view>) {
      Mix(std::hash<std::string_view>()(part));
    } else if constexpr (std::is_same_v<Part, Settings>) {
      for (const Setting& setting : part) Add(setting);
      (*this)(part.visibility(), part.gap());
    } else if constexpr (std::ranges::range<Part>) {
      for (const auto& item : part) Add(item);
      Add(std::ranges::size(part));
    } else if constexpr (requires { *part; }) {
      if (part) Add(*part);
      Add(static_cast<bool>(part));
    } else if constexpr (requires { part.second; }) {
      (*this)(part.first, part.second);
    } else {
      AddFields(part);
    }
  }

  void Mix(std::uint64_t number);
  void AddFields(const Span& span);
  void AddFields(const Version& version);
  void AddFields(const Value& value);
  void AddFields(const Setting& setting);
  void AddFields(const Node& node);
  void AddFields(const SourceFile& file);
  void AddFields(const Dependency& dependency);
  void AddFields(const Module& module);
  void AddFields(const PartitionCap& cap);
  void AddFields(const Replicas& replicas);
  void AddFields(const MountedFile& file);
  void AddFields(const Wiring& wiring);
  void AddFields(const Subscription& subscription);
  void AddFields(const Workload& workload);
  void AddOwnFields(const Module& module);

  std::uint64_t value_ = 0;
};

template <typename... Parts>
std::uint64_t DigestOf(const Parts&... parts) {
  Digest digest;
  digest(parts...);
  return digest.value();
}

}  // namespace kafkalint
