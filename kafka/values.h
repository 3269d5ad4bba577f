#pragma once

#include <optional>
#include <string_view>

#include "kafka/catalog/catalog.h"
#include "kafka/refusal.h"
#include "model/settings.h"
#include "model/value.h"
#include "model/version.h"

namespace kafkalint {

/// Why that release refuses the setting, whatever the other settings are. Absent also where it cannot be told.
std::optional<Refusal> CheckValue(const KeyDef& key, const Setting& setting, Version release);

/// Whether the value is there to be replaced before Kafka sees it: a config provider's `${file:...}`, a template's
/// `<broker>` or `$HOST`, or the empty fallback of `${X:}`.
bool IsStandIn(const Value& value);

/// Whether the text starts and ends with the same quotation mark.
bool IsQuoted(std::string_view text);
/// What stands between the quotes. Nothing where it needs them: it has more quotes, or what would pass for a comment.
std::optional<std::string> Unquoted(std::string_view quoted);
/// Makes the refusal of an item, which is a view into the list, one of the whole list.
Refusal InList(Refusal refusal, std::string_view list, std::string_view item);
/// Where a `# comment` or `// comment` starts after a value and outside its quotes, or npos.
std::size_t FindInlineComment(std::string_view text);

}  // namespace kafkalint
