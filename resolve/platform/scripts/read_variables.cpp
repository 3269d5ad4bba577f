#include "resolve/platform/scripts/read_variables.h"

#include <optional>

#include "model/document.h"
#include "model/text.h"

namespace kafkalint {

ReadVariables::ReadVariables(Loader& loader) {
  for (const SourceFile& file : loader.Below("")) {
    const std::optional<Syntax> syntax = file.mentions_kafka ? SyntaxOf(file.path) : std::nullopt;
    if (syntax != Syntax::kShell && syntax != Syntax::kYaml) continue;
    loader.Scan(file.id, [&](std::string_view text) {
      for (const std::string_view line : Split(text, '\n')) AddLine(Trim(line), syntax == Syntax::kYaml);
    });
  }
}

void ReadVariables::AddLine(std::string_view line, bool is_yaml) {
  if (line.starts_with('#')) return;
  const std::size_t first = line.find("KAFKA_");
  const auto name_at = [line](std::size_t at) {
    return line.substr(at, line.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_", at) - at);
  };
  for (std::size_t at = first; at != std::string_view::npos; at = line.find("KAFKA_", at + name_at(at).size())) {
    const std::string_view before = line.substr(0, at);
    if (!before.ends_with("$") && !before.ends_with("${") && !before.ends_with("$(")) continue;
    // `KAFKA_X: ${KAFKA_X}` only hands the variable on.
    if (!is_yaml || at == first || name_at(first) != name_at(at)) names_.emplace(name_at(at));
  }
}

}  // namespace kafkalint
