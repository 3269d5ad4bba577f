#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "model/application.h"
#include "resolve/code/alternatives.h"
#include "resolve/code/datum.h"
#include "resolve/code/program.h"
#include "resolve/code/tracer.h"

namespace kafkalint {

/// Gathers what evaluated code does with Kafka into an application.
class Recorder {
 public:
  Recorder(Program& program, Application& application)
      : program_(program), application_(application), tracer_(application) {}

  Application& application() const { return application_; }
  Tracer& tracer() { return tracer_; }
  Alternatives& alternatives() { return alternatives_; }
  Client& client(std::size_t index) const { return application_.clients[index]; }

  /// Makes `holder` a client with a copy of the settings in `map`, which may be unknown.
  Client& AddClient(Object& holder, Role role, const Maker* maker, const Datum& map);
  void NoteUse(const Object& holder, Use use);
  /// A NewTopic that gets created. It is read when the run ends, as its settings may come later.
  void AddTopic(const Datum& topic);
  /// What creates the topics also changes the settings of those that exist.
  void NoteTopicUpdates() { updates_topics_ = true; }
  /// Sends from one place to one topic are one send.
  void AddSend(Send send);
  /// Notes the number, or the highest that it reaches, if either is known.
  void AddPartitionUse(const Value& topic, const Datum& partition, bool is_send);
  /// The code itself looks this line of a loaded file up, so it need not mean anything to Kafka.
  void NoteOwnLine(Span key) { own_lines_.insert(key); }
  /// A librdkafka conf, which judges each key as it is set, whether or not a known client is made of it.
  void NoteConf(const Object& conf, Library library) { confs_.emplace_back(&conf, library); }
  void NoteEscape(Object& object);
  /// Evaluation stopped at a limit, so no client's settings are complete.
  void GiveUp(std::string limit, Span where);

  /// Completes the application. Returns the files that its clients' settings came from.
  std::vector<FileId> Finish();

 private:
  void AddUnusedConfs();
  void DropTriesOnTopicConfs();
  void MarkSharedLines();

  Program& program_;
  Application& application_;
  Tracer tracer_;
  Alternatives alternatives_;
  std::vector<const Object*> topics_;
  std::vector<std::pair<const Object*, Library>> confs_;
  std::set<Span> own_lines_;
  std::multimap<Span, std::size_t> sends_by_place_;
  std::optional<Span> gave_up_;
  bool updates_topics_ = false;
};

/// The applications that `run` makes of a blank one: one, or one for each alternative. `run` finishes the recorder.
std::vector<Application> RunAlternatives(Program& program, const Application& blank,
                                         const std::function<void(Recorder&)>& run);

/// A copy of a map's settings; open and empty for anything else.
Settings SettingsOf(const Datum& map, Span where);
/// A reference to a topic for each name in a list, or for a single name.
std::vector<TopicRef> TopicRefsOf(const Datum& names);

}  // namespace kafkalint
