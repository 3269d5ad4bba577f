#pragma once

#include <string_view>

#include "model/application.h"
#include "model/evidence.h"
#include "resolve/evidence/site.h"

namespace kafkalint {

/// A program where it writes or reads a topic.
struct TopicEnd {
  const Application* application = nullptr;
  const Site* site = nullptr;
};

/// Whether what one sends to a topic of this name is what the other reads there.
Evidence JudgeFeed(const TopicEnd& writer, const TopicEnd& reader, std::string_view topic);

/// Whether more than a name and a developer's own machine speaks for a link between the two.
bool IsFirmLink(const Site& a, const Site& b);

}  // namespace kafkalint
