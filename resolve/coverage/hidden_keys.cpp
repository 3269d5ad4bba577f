#include "resolve/coverage/hidden_keys.h"

#include <fmt/core.h>

#include <algorithm>

#include "kafka/catalog/catalog.h"
#include "kafka/library/key_spelling.h"
#include "model/framework.h"
#include "model/path.h"
#include "model/text.h"
#include "resolve/coverage/choices.h"
#include "resolve/plain/client_maps.h"

namespace kafkalint {
namespace {

bool IsForKafka(std::string_view key) {
  return IsClientKey(key) || !KeyHistory(key).empty() || HasChoice(Lower(key), "kafka|topic|connector|converter");
}

bool HasOwner(const System& system, Span key) {
  const auto has = [key](const auto& owner) {
    return std::ranges::any_of(owner.settings, [key](const Setting& setting) { return setting.key_span == key; });
  };
  return std::ranges::any_of(system.topics, has) ||
         std::ranges::any_of(system.applications, [&](auto& each) { return std::ranges::any_of(each.clients, has); }) ||
         std::ranges::any_of(system.clusters, [&](auto& each) { return std::ranges::any_of(each.brokers, has); });
}

}  // namespace

void ReportHiddenKeys(Loader& loader, const System& system) {
  for (const SourceFile& file : loader.Below("")) {
    // Spring's relaxed names drop the mark.
    if (!file.mentions_kafka || !file.path.ends_with(".properties") || IsFrameworkFile(file.path)) continue;
    if (!loader.Text(file.id).starts_with(kByteOrderMark)) continue;
    for (const Node& root : loader.ReadDocument(file.id, Syntax::kProperties).roots) {
      if (root.children.empty() || !root.children[0].key.starts_with(kByteOrderMark)) continue;
      const Node& first = root.children[0];
      const std::string key = first.key.substr(kByteOrderMark.size());
      if (!IsForKafka(key) || key.starts_with("spring.") || HasOwner(system, first.key_span)) continue;
      loader.Report({FileProblem::Kind::kUnreadable,
                     fmt::format("{} is not read, as Java takes the file's byte order mark for part of the key", key),
                     first.key_span, "save the file as UTF-8 without a byte order mark"});
    }
  }
}

}  // namespace kafkalint
