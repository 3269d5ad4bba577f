#include "model/trace.h"

#include <algorithm>

namespace kafkalint {

const Frame* Innermost(FramePath path, bool (Frame::*test)() const) {
  const auto found = std::find_if(path.rbegin(), path.rend(), [&](const Frame& frame) { return (frame.*test)(); });
  return found == path.rend() ? nullptr : &*found;
}

const Frame* Innermost(FramePath path, Frame::Kind kind) {
  const auto found = std::find_if(path.rbegin(), path.rend(), [&](const Frame& frame) { return frame.kind == kind; });
  return found == path.rend() ? nullptr : &*found;
}

FramePath InOwnThread(FramePath path) {
  const Frame* start = Innermost(path, &Frame::StartsThread);
  return start == nullptr ? path : path.subspan(static_cast<std::size_t>(start - path.data()) + 1);
}

bool StartsWith(FramePath path, FramePath start) {
  return path.size() >= start.size() && std::ranges::equal(path.first(start.size()), start);
}

bool AreExclusive(FramePath one, FramePath other) {
  const auto [first, second] = std::ranges::mismatch(one, other);
  return first != one.end() && second != other.end() && first->kind == Frame::Kind::kBranch &&
         second->kind == Frame::Kind::kBranch && first->span == second->span;
}

Span ThreadOf(FramePath path) {
  const Frame* start = Innermost(path, &Frame::StartsThread);
  return start == nullptr ? Span() : start->span;
}

Span Effect::loop() const {
  const Frame* innermost = Innermost(path, &Frame::IsLoop);
  return innermost == nullptr ? Span() : innermost->span;
}

}  // namespace kafkalint
