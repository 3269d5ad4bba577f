#include "resolve/link/feeds.h"

#include <algorithm>
#include <array>
#include <map>
#include <string>

#include "kafka/catalog/serializations.h"
#include "model/path.h"
#include "model/text.h"
#include "resolve/build/nearest.h"
#include "resolve/evidence/feeds.h"

namespace kafkalint {
namespace {

/// Each writer of a topic is held against each reader. Past these numbers the topic is left alone.
constexpr std::size_t kMostPairsOfEnds = 10'000;
constexpr std::size_t kMostWritersOfTopic = 200;

struct TopicEnds {
  std::vector<std::pair<TopicEnd, const Send*>> writers;
  std::vector<std::pair<TopicEnd, FedTopic>> readers;
};

/// Tells whether a program can load a class that another one declares.
class ClassFinder {
 public:
  explicit ClassFinder(Loader& loader) : loader_(loader) {}

  bool Lacks(const Application& application, const std::string& binary_name) {
    const auto has_it = [&](const std::string& folder) {
      const auto [entry, is_new] = named_in_.try_emplace({folder, binary_name});
      if (is_new) entry->second = IsNamedIn(folder, binary_name);
      return entry->second;
    };
    return Contains(binary_name, ".") && !application.class_path.empty() &&
           std::ranges::none_of(application.class_path, has_it);
  }

 private:
  /// A source that imports the class shows that the program has it, as much as one that declares it.
  bool IsNamedIn(std::string_view folder, std::string_view binary_name) {
    const std::string_view full = binary_name.substr(0, binary_name.find('$'));
    const std::string package(full.substr(0, full.rfind('.')));
    const std::array<std::string, 4> in_package = {"package " + package + ";", "package " + package + "\n",
                                                   "package " + package + "\r", package + ".*"};
    const std::vector<std::string_view> marks(in_package.begin(), in_package.end());
    return std::ranges::any_of(loader_.Below(folder), [&](const SourceFile& file) {
      const std::string_view extension = Extension(file.path);
      if (extension != "java" && extension != "kt" && extension != "scala" && extension != "groovy") return false;
      return loader_.Mentions(file.id, std::array{AfterLast(full, '.')}) &&
             (loader_.Mentions(file.id, marks) ||
              loader_.Mentions(file.id, std::array<std::string_view, 1>{"import " + std::string(full)}));
    });
  }

  Loader& loader_;
  std::map<std::pair<std::string, std::string>, bool> named_in_;
};

std::vector<std::string> ClassesThatReaderLacks(const Feed& feed, const Application& reader, ClassFinder& classes) {
  std::vector<std::string> lacking;
  const Client* producer = feed.send->client ? &feed.writer->clients[*feed.send->client] : nullptr;
  const Setting* serializer = producer != nullptr ? producer->settings.Find("value.serializer") : nullptr;
  const Serialization* known = serializer != nullptr ? FindSerialization(serializer->value) : nullptr;
  if (known == nullptr || !known->names_class || feed.writer == &reader) return lacking;
  for (const Payload& payload : feed.send->payloads) {
    if (payload.type.kind == PayloadType::Kind::kOwn && classes.Lacks(reader, payload.type.name))
      lacking.push_back(payload.type.name);
  }
  return lacking;
}

std::size_t Nearness(const Application& one, const Application& other) {
  if (&one == &other) return SIZE_MAX;
  return one.folder == other.folder ? SIZE_MAX - 1 : CommonFolder(one.folder, other.folder).size();
}

/// Samples use the same names. So the name alone does not link two programs that each have a nearer partner.
bool AreNearestEnds(const TopicEnds& ends, const Application& writer, const Application& reader) {
  const std::size_t nearness = Nearness(writer, reader);
  const auto is_nearer_writer = [&](const auto& end) { return Nearness(*end.first.application, reader) > nearness; };
  const auto is_nearer_reader = [&](const auto& end) { return Nearness(writer, *end.first.application) > nearness; };
  return std::ranges::none_of(ends.writers, is_nearer_writer) || std::ranges::none_of(ends.readers, is_nearer_reader);
}

std::map<std::string_view, TopicEnds> EndsByTopic(const System& system, const SiteOfClient& site_of) {
  std::map<std::string_view, TopicEnds> ends;
  for (const Application& application : system.applications) {
    if (application.is_guess) continue;
    for (const Send& send : application.sends) {
      if (send.topic.name.IsKnown())
        ends[send.topic.name.text].writers.push_back({{&application, &site_of(application, send.client)}, &send});
    }
    for (const Listener& listener : application.listeners) {
      for (const TopicRef& topic : listener.topics) {
        if (!topic.name.IsKnown() || listener.is_doubted) continue;
        ends[topic.name.text].readers.push_back(
            {{&application, &site_of(application, listener.client)}, {&application, &listener, &topic}});
      }
    }
  }
  return ends;
}

}  // namespace

std::vector<FedTopic> FindFeeds(Loader& loader, const System& system, const SiteOfClient& site_of) {
  std::vector<FedTopic> all;
  ClassFinder classes(loader);
  for (const auto& [name, ends] : EndsByTopic(system, site_of)) {
    const bool is_crowded =
        ends.writers.size() > kMostWritersOfTopic || ends.writers.size() * ends.readers.size() > kMostPairsOfEnds;
    for (const auto& [reader, unfed] : ends.readers) {
      FedTopic& fed = all.emplace_back(unfed);
      for (const auto& [writer, send] : std::span(ends.writers).first(is_crowded ? 0 : ends.writers.size())) {
        Feed feed = {writer.application, send, JudgeFeed(writer, reader, name)};
        if (!IsFor(feed.evidence)) continue;
        feed.is_firm = feed.evidence == Evidence::kSameProgram || IsFirmLink(*writer.site, *reader.site);
        if (!feed.is_firm && !AreNearestEnds(ends, *feed.writer, *fed.reader)) continue;
        feed.lacking_classes = ClassesThatReaderLacks(feed, *fed.reader, classes);
        fed.feeds.push_back(std::move(feed));
      }
    }
  }
  return all;
}

}  // namespace kafkalint
