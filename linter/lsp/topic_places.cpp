#include "linter/lsp/topic_places.h"

#include <algorithm>
#include <cctype>
#include <set>

#include "linter/context/own_place.h"
#include "linter/files/lines.h"
#include "linter/report/walk.h"

namespace kafkalint {
namespace {

using Kind = TopicPlace::Kind;

/// The shortest of the name's places that lies in `site`.
Span NarrowedTo(const Value& name, Span site) {
  std::vector<Span> places = name.via;
  places.push_back(name.span);
  for (const Span place : places) {
    if (site.Contains(place)) site = place;
  }
  return site;
}

std::string_view WordAt(std::string_view text, std::size_t at) {
  const auto is_in_word = [&](std::size_t i) {
    return i < text.size() && (std::isalnum(static_cast<unsigned char>(text[i])) != 0 || text[i] == '_');
  };
  std::size_t end = at;
  while (is_in_word(at - 1)) --at;
  while (is_in_word(end)) ++end;
  return text.substr(at, end - at);
}

TopicPlace UseAt(Kind kind, const TopicRef& use, Span site, const Application* application, const Value* group) {
  return {kind, &use.name, NarrowedTo(use.name, site), &use.partitions, use.declaration, application, group};
}

void AddUses(const Workspace& workspace, const Application& application, std::vector<TopicPlace>& places) {
  const auto add = [&](Kind kind, const TopicRef& use, Span site, const Value* group) {
    places.push_back(UseAt(kind, use, OwnPlace(workspace, application, site, use.name), &application, group));
  };
  for (const Send& send : application.sends) add(Kind::kWrites, send.topic, send.span, nullptr);
  for (const Listener& listener : application.listeners) {
    const Value* group = listener.group && !listener.assigns_manually ? &*listener.group : nullptr;
    for (const TopicRef& topic : listener.topics)
      add(Kind::kReads, topic, listener.topics_span.Or(listener.span), group);
    if (!listener.container) continue;
    for (const DeadLetters& letters : listener.container->errors.dead_letters)
      add(Kind::kWrites, letters.topic, listener.span, nullptr);
  }
}

}  // namespace

std::vector<TopicPlace> TopicPlacesIn(const Snapshot& snapshot) {
  std::vector<TopicPlace> places;
  for (const Project& project : snapshot.projects()) {
    ForEachTopic(project.system, [&](const Topic& topic) {
      places.push_back({Kind::kDeclares, &topic.name, NarrowedTo(topic.name, topic.span),
                        topic.partitions ? &*topic.partitions : nullptr, &topic});
    });
    for (const Application& application : project.system.applications) {
      if (!application.is_guess) AddUses(snapshot.workspace(), application, places);
    }
    for (const Group& group : project.system.groups) {
      for (const MemberSet& members : group.members) {
        if (members.application != nullptr) continue;
        for (const TopicRef& topic : members.topics)
          places.push_back(UseAt(Kind::kReads, topic, members.span, nullptr, &group.id));
      }
    }
  }
  std::erase_if(places, [](const TopicPlace& place) { return !place.span.InSource(); });
  return places;
}

std::vector<TopicPlace> PlacesAt(const Snapshot& snapshot, std::span<const TopicPlace> all, Span cursor) {
  const Pointer pointer(snapshot, cursor);
  std::vector<TopicPlace> found;
  const auto find = [&](const auto& test) {
    if (found.empty()) std::ranges::copy_if(all, std::back_inserter(found), test);
  };
  find([&](const TopicPlace& place) { return pointer.At(*place.name); });
  find([&](const TopicPlace& place) { return place.span.Contains(cursor); });
  // In a list of constants, the one at the cursor is that whose line has its name.
  Workspace& workspace = snapshot.workspace();
  const std::string_view word = WordAt(workspace.Text(cursor.file), cursor.begin);
  const auto is_other = [&](const TopicPlace& place) {
    const Span given = place.name->span;
    return !given.InSource() || !Contains(LineAt(workspace.Text(given.file), given.begin), word);
  };
  if (!std::ranges::all_of(found, is_other)) std::erase_if(found, is_other);
  return found;
}

std::vector<TopicPlace> PlacesNamedAs(std::span<const TopicPlace> all, std::span<const TopicPlace> some) {
  std::set<std::string_view> names;
  for (const TopicPlace& place : some) {
    if (place.name->IsKnown()) names.insert(place.name->text);
  }
  std::vector<TopicPlace> found;
  std::ranges::copy_if(all, std::back_inserter(found), [&](const TopicPlace& place) {
    return place.name->IsKnown() && names.contains(place.name->text);
  });
  return found;
}

}  // namespace kafkalint
