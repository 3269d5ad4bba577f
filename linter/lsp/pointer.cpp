#include "linter/lsp/pointer.h"

#include <algorithm>

#include "linter/files/lines.h"

namespace kafkalint {

Pointer::Pointer(const Snapshot& snapshot, Span at) : cursor(at), rest(at) {
  Workspace& workspace = snapshot.workspace();
  if (!SyntaxOf(workspace.Path(at.file))) return;
  const std::string_view text = workspace.Text(at.file);
  // Up to a comma, where the next entry of a map on one line starts.
  rest = {at.file, at.end, static_cast<std::uint32_t>(std::min(text.find(',', at.end), LineEnd(text, at.end)))};
}

bool Pointer::At(Span span) const {
  return span.Contains(cursor) || (span.file == rest.file && rest.begin <= span.begin && span.begin < rest.end);
}

bool Pointer::At(const Value& value) const {
  return At(value.span) || std::ranges::any_of(value.via, [this](Span origin) { return At(origin); });
}

}  // namespace kafkalint
