#include "frameworks/spring/catalog/boot_catalog.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "model/text.h"
#include "resolve/settings/relaxed_naming.h"

namespace kafkalint {
namespace {

using enum BootType;

constexpr BootProperty kBootProperties[] = {
#include "frameworks/spring/catalog/generated/properties.inc"
};

constexpr BootRelease kBootReleases[] = {
#include "frameworks/spring/catalog/generated/releases.inc"
};

using Index = std::unordered_multimap<std::string, const BootProperty*>;

Index IndexOf(std::string_view prefix, std::string_view dash) {
  Index index;
  for (const BootProperty& property : kBootProperties) {
    if (property.name.starts_with(prefix)) index.emplace(ReplaceAll(property.name, "-", dash), &property);
  }
  return index;
}

const BootProperty* Lookup(const Index& index, const std::string& pattern, std::optional<Version> boot) {
  const BootProperty* newest = nullptr;
  for (auto [at, end] = index.equal_range(pattern); at != end; ++at) {
    if (at->second->BindsIn(boot) && (newest == nullptr || at->second->last > newest->last)) newest = at->second;
  }
  return newest;
}

bool HoldsNamedEntries(std::string_view pattern) {
  return pattern.starts_with("spring.cloud.stream.") &&
         (pattern.ends_with(".bindings") || pattern.ends_with(".binders") || pattern.ends_with(".functions"));
}

const BootProperty* Walk(const Index& index, const PropertyName& name, std::optional<Version> boot) {
  std::string pattern;
  for (std::size_t i = 0; i < name.size(); ++i) {
    std::string element = HoldsNamedEntries(pattern) ? "*" : Uniform({&name[i], 1});
    // What stands under `default` applies to every binding.
    if (element == "default" && pattern.starts_with("spring.cloud.stream")) element = "bindings.*";
    if (i > 0) pattern += '.';
    pattern += element;
    // A property has at least three elements.
    if (i < 2) continue;
    const BootProperty* property = Lookup(index, pattern, boot);
    if (property == nullptr) continue;
    const std::size_t rest = name.size() - i - 1;
    if (rest == 0 || property->type == kMap || (property->type == kList && rest == 1 && name.back().IsIndex())) {
      return property;
    }
  }
  return nullptr;
}

// Others keep Kafka settings of their own under these.
bool IsAnotherProject(std::string_view uniform_prefix) {
  constexpr std::string_view kProjects[] = {"spring.cloud",    "spring.embedded",    "spring.sleuth", "spring.zipkin",
                                            "spring.modulith", "spring.integration", "spring.test"};
  return std::ranges::any_of(kProjects, [&](std::string_view project) { return IsBelow(uniform_prefix, project); });
}

bool IsSlipFor(std::string_view written, std::string_view right) {
  if (written == right) return false;
  if (EditDistance(written, right, 2) <= 2) return true;
  if (written.ends_with("." + std::string(right))) return true;
  if (right == "spring.kafka") {
    const bool indented_too_far = written.starts_with("spring.") && written.ends_with(".kafka");
    return written == "spring" || written == "kafka" || written == "spring.cloud.kafka" ||
           (indented_too_far && !IsAnotherProject(written));
  }
  return written == "cloud.stream" || written == "spring.stream" || written == "spring.cloud";
}

}  // namespace

bool BootProperty::BindsIn(std::optional<Version> boot) const {
  const int line = NearestBootRelease(boot).line;
  return type != kRemoved && (!boot || (first <= line && line <= last));
}

std::span<const BootProperty> AllBootProperties() { return kBootProperties; }

std::span<const BootRelease> AllBootReleases() { return kBootReleases; }

const BootRelease& NearestBootRelease(std::optional<Version> boot) {
  const BootRelease* nearest = &kBootReleases[0];
  for (const BootRelease& release : kBootReleases) {
    if (!boot || Version{release.line / 100, release.line % 100} <= *boot) nearest = &release;
  }
  return *nearest;
}

std::string BootLineName(int line) { return fmt::format("{}.{}", line / 100, line % 100); }

const BootProperty* FindBootProperty(const PropertyName& name, std::optional<Version> boot, bool is_variable) {
  if (name.size() < 3 || !EqualsIgnoreCase(name[0].text, "spring")) return nullptr;
  // Each index is built when a project first needs it.
  if (EqualsIgnoreCase(name[1].text, "cloud")) {
    static const Index kStream = IndexOf("spring.cloud.", "");
    return Walk(kStream, name, boot);
  }
  static const Index kKafka = IndexOf("spring.kafka.", "");
  const BootProperty* property = Walk(kKafka, name, boot);
  if (property != nullptr || !is_variable) return property;
  static const Index kSplit = IndexOf("spring.kafka.", ".");
  return Walk(kSplit, name, boot);
}

std::optional<std::string> WithPrefixMended(const PropertyName& name, std::optional<Version> boot) {
  constexpr std::size_t kLongestPrefix = 6;
  for (std::size_t length = 1; length < std::min(name.size(), kLongestPrefix); ++length) {
    const std::string written = Uniform(std::span(name).first(length));
    for (const std::string_view right : {"spring.kafka", "spring.cloud.stream"}) {
      if (!IsSlipFor(written, right)) continue;
      PropertyName mended = ParsePropertyName(right);
      mended.insert(mended.end(), name.begin() + static_cast<std::ptrdiff_t>(length), name.end());
      const BootProperty* property = FindBootProperty(mended, boot);
      // Under a bare `spring`, maps such as `spring.properties` are too common a name to be a slip.
      const bool too_common = written == "spring" && (name.size() < 3 || name[1].text == "ssl" ||
                                                      name[1].text == "security" || name[1].text == "properties");
      if (property != nullptr && !too_common) return Dotted(mended);
    }
  }
  return std::nullopt;
}

}  // namespace kafkalint
