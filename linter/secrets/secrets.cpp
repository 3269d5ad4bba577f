#include "linter/secrets/secrets.h"

#include <algorithm>
#include <unordered_map>

#include "linter/files/kafka_mention.h"
#include "linter/files/workspace.h"
#include "linter/report/walk.h"
#include "model/text.h"

namespace kafkalint {
std::string Mask(std::string_view text, const std::vector<bool>& hidden, std::size_t begin, std::size_t end) {
  std::string shown;
  bool in_mask = false;
  for (std::size_t i = begin; i < end; ++i) {
    const bool is_layout = text[i] == '\r' || text[i] == '\n' || (!in_mask && (text[i] == ' ' || text[i] == '\t'));
    if (!hidden[i] || is_layout) shown += text[i];
    if (hidden[i] && !is_layout && !in_mask) shown += "****";
    in_mask = hidden[i] && !is_layout;
  }
  return shown;
}

Secrets::Secrets(const Project& project) : workspace_(*project.workspace) {
  std::unordered_map<std::string_view, bool> is_secret;
  const auto note = [&](std::string_view key, const Value& value) {
    const auto [known, is_new] = is_secret.try_emplace(key);
    if (is_new) known->second = IsSecretKey(key);
    if (!known->second && !value.is_secret) return;
    const auto may_spell_it = [&](Span span) {
      if (!span.InSource()) return false;
      // An unknown value points at why it is unknown, and code can spell a secret only in a literal.
      if (KindOfFile(workspace_.Path(span.file)) != FileKind::kCode) return value.certainty != Certainty::kUnknown;
      return workspace_.Text(span.file).substr(span.begin, span.end - span.begin).find_first_of("\"'`") !=
             std::string_view::npos;
    };
    if (may_spell_it(value.span)) values_.push_back(value.span);
    if (known->second) std::ranges::copy_if(value.via, std::back_inserter(values_), may_spell_it);
  };
  ForEachSetting(project.system, [&](const Setting& setting) { note(setting.key, setting.value); });
  for (const Application& application : project.system.applications) {
    if (!application.framework_facts) continue;
    for (const FrameworkProperty& property : application.framework_facts->properties)
      note(property.key, property.value);
  }
  std::ranges::sort(values_);
}

const std::vector<bool>& Secrets::In(FileId file) const {
  const auto [hidden, is_new] = files_.try_emplace(file);
  if (is_new) {
    hidden->second = FindSecretBytes(workspace_.Text(file), workspace_.Path(file));
    for (const Span& value : std::ranges::equal_range(values_, file, {}, &Span::file)) {
      Hide(value.begin, value.end, hidden->second);
    }
  }
  return hidden->second;
}

std::string Secrets::Masked(Span span) const {
  return Mask(workspace_.Text(span.file), In(span.file), span.begin, span.end);
}

}  // namespace kafkalint
