#include "resolve/code/recorder.h"

#include <algorithm>
#include <deque>
#include <map>

#include "kafka/catalog/other_keys.h"
#include "kafka/library/client_library.h"
#include "resolve/plain/client_maps.h"

namespace kafkalint {
namespace {

/// Kafka takes -1, an empty Optional or nothing at all as the broker's default.
std::optional<Value> Count(const Object& topic, std::string_view field) {
  const Datum& count = topic[field];
  if (count.IsNull() || count.value.Is("-1") || (count.unassigned && !topic.incomplete)) return std::nullopt;
  return count.value;
}

void DropProjectMarks(TypeName& type) {
  if (type.name.starts_with('.')) type.name.erase(0, 1);
  std::ranges::for_each(type.arguments, DropProjectMarks);
}

}  // namespace

std::vector<Application> RunAlternatives(Program& program, const Application& blank,
                                         const std::function<void(Recorder&)>& run) {
  std::deque<Application> runs;
  const auto run_once = [&](const Choices& choices) {
    Application& application = runs.emplace_back(blank);
    Recorder recorder(program, application);
    recorder.alternatives().Assume(choices);
    run(recorder);
    return Explored{&application, recorder.alternatives().Questions(application)};
  };
  std::vector<Application> kept;
  for (const std::size_t number : Explore(run_once({}), run_once)) kept.push_back(std::move(runs[number]));
  return kept;
}

Settings SettingsOf(const Datum& map, Span where) {
  if (Object* known = map.As("Map")) {
    known->put_by.clear();
    return known->settings;
  }
  Settings unknown;
  unknown.Open(map.value.cause.Or({Cause::kUnfollowedSource, "the map"}),
               map.value.span.InSource() ? map.value.span : where);
  return unknown;
}

std::vector<TopicRef> TopicRefsOf(const Datum& names) {
  std::vector<TopicRef> topics;
  for (const Datum& item : ItemsOf(names)) topics.push_back({item.IsNull() ? Value() : item.value});
  return topics;
}

Client& Recorder::AddClient(Object& holder, Role role, const Maker* maker, const Datum& map) {
  holder.client = application_.clients.size();
  Client& added =
      application_.clients.emplace_back(Client{.role = role,
                                               .library = {.version = program_.module().kafka_version},
                                               .maker = maker,
                                               .name = holder.api,
                                               .span = holder.span,
                                               .settings = SettingsOf(map, holder.span),
                                               .usage = maker == &kCodeMaker ? Usage::kUsed : Usage::kUnused});
  tracer_.Add(&holder, Effect::Kind::kMade, holder.span);
  return added;
}

void Recorder::NoteUse(const Object& holder, Use use) {
  if (!holder.client) return;
  Client& used = client(*holder.client);
  used.usage = Usage::kUsed;
  if (std::ranges::find(used.uses, use.span, &Use::span) == used.uses.end()) used.uses.push_back(std::move(use));
}

void Recorder::AddTopic(const Datum& topic) {
  const Object* object = topic.As("NewTopic");
  if (object != nullptr && std::ranges::find(topics_, object) == topics_.end()) topics_.push_back(object);
}

void Recorder::AddSend(Send send) {
  std::vector<Send>& sends = application_.sends;
  // A framework adds sends by itself too.
  while (sends_by_place_.size() < sends.size())
    sends_by_place_.emplace(sends[sends_by_place_.size()].span, sends_by_place_.size());
  for (auto [each, end] = sends_by_place_.equal_range(send.span); each != end; ++each) {
    Send& earlier = sends[each->second];
    if (earlier.topic.name.text != send.topic.name.text || earlier.client != send.client ||
        (earlier.key_kind == KeyKind::kNull) != (send.key_kind == KeyKind::kNull)) {
      continue;
    }
    if (earlier.key_kind != send.key_kind || earlier.key.text != send.key.text) earlier.key_kind = KeyKind::kVarying;
    earlier.in_loop = earlier.in_loop || send.in_loop;
    for (Payload& payload : send.payloads) {
      const auto is_same = [&](const Payload& other) {
        return other.part == payload.part && other.type.name == payload.type.name;
      };
      if (std::ranges::none_of(earlier.payloads, is_same)) earlier.payloads.push_back(std::move(payload));
    }
    return;
  }
  sends.push_back(std::move(send));
}

void Recorder::AddPartitionUse(const Value& topic, const Datum& partition, bool is_send) {
  Value highest = partition.value;
  if (partition.highest) {
    highest.certainty = Certainty::kKnown;
    highest.text = std::to_string(*partition.highest);
  }
  if (highest.AsInteger() && topic.IsKnown())
    application_.partition_uses.push_back({{topic}, std::move(highest), is_send});
}

void Recorder::NoteEscape(Object& object) {
  if (object.api == "NewTopic") AddTopic({.object = &object});
  if (!object.client) return;
  Client& escaped = client(*object.client);
  if (escaped.usage == Usage::kUnused) escaped.usage = Usage::kUnknown;
}

void Recorder::GiveUp(std::string limit, Span where) {
  if (gave_up_) return;
  gave_up_ = where;
  program_.loader().Report({FileProblem::Kind::kLimit, std::move(limit), where});
}

void Recorder::AddUnusedConfs() {
  std::set<Span> used;
  for (const Client& each : application_.clients) {
    for (const Setting& setting : each.settings) {
      used.insert(setting.key_span);
      used.insert(setting.overrode.begin(), setting.overrode.end());
    }
    for (const TopicConf& conf : each.topic_confs) {
      for (const Setting& setting : conf.settings) used.insert(setting.key_span);
    }
  }
  for (const auto& [conf, library] : confs_) {
    if (std::ranges::all_of(conf->settings, [&](const Setting& setting) { return used.contains(setting.key_span); }))
      continue;
    Client client{.role = conf->settings.Find("group.id") != nullptr ? Role::kConsumer : Role::kProducer,
                  .library = library,
                  .maker = &kCodeMaker,
                  .name = "conf",
                  .span = conf->span,
                  .settings = conf->settings,
                  .usage = Usage::kUnknown};
    client.settings.Open({Cause::kNotFound, "the client of this conf"}, conf->span);
    for (Setting& setting : client.settings) {
      setting.shared = true;
      used.insert(setting.key_span);
    }
    application_.clients.push_back(std::move(client));
  }
}

/// Programs try a key on the topic conf, and set it on the global conf if that turns it down.
void Recorder::DropTriesOnTopicConfs() {
  std::set<Span> global;
  for (const auto& [conf, library] : confs_) {
    for (const Setting& setting : conf->settings) {
      if (!setting.on_topic_conf) global.insert(setting.key_span);
    }
  }
  const auto drop = [&](Settings& settings) {
    for (const Setting& setting : Settings(settings)) {
      if (setting.on_topic_conf && global.contains(setting.key_span)) settings.Remove(setting.key);
    }
  };
  for (Client& each : application_.clients) {
    drop(each.settings);
    for (TopicConf& conf : each.topic_confs) drop(conf.settings);
  }
}

void Recorder::MarkSharedLines() {
  std::map<Span, std::set<Role>> roles;
  for (const Client& each : application_.clients) {
    for (const Setting& setting : each.settings) roles[setting.key_span].insert(each.role);
  }
  for (Client& each : application_.clients) {
    for (Setting& setting : each.settings)
      setting.shared |= setting.key_span.InSource() && roles[setting.key_span].size() > 1;
  }
}

std::vector<FileId> Recorder::Finish() {
  for (const Object* topic : topics_) {
    const Datum& configs = (*topic)["configs"];
    application_.topics.push_back({.name = (*topic)["name"].value,
                                   .span = topic->span,
                                   .partitions = Count(*topic, "partitions"),
                                   .replication_factor = Count(*topic, "replicas"),
                                   .updates_settings = updates_topics_,
                                   .settings = configs.unassigned ? Settings() : SettingsOf(configs, topic->span)});
  }
  tracer_.Finish(program_.loader());
  if (gave_up_) application_.untraced.insert(Effect::Kind::kHandedOn);
  AddUnusedConfs();
  if (!confs_.empty()) DropTriesOnTopicConfs();
  MarkSharedLines();
  std::vector<FileId> files;
  for (Client& each : application_.clients) {
    if (gave_up_) each.settings.Open({Cause::kLimit, "the code"}, *gave_up_);
    std::vector<std::string> own_keys;
    for (const Setting& setting : each.settings) {
      files.push_back(setting.value.span.file);
      if (each.library->uses_config_def && own_lines_.contains(setting.key_span) && !IsClientKey(setting.key) &&
          !IsPluginKey(each.role, setting.key))
        own_keys.push_back(setting.key);
    }
    for (const std::string& key : own_keys) each.settings.Remove(key);
  }
  for (Send& send : application_.sends) DropProjectMarks(send.value_type);
  for (Listener& listener : application_.listeners) {
    if (!listener.parameters) continue;
    for (ListenerParameter& parameter : *listener.parameters) DropProjectMarks(parameter.type);
  }
  return files;
}

}  // namespace kafkalint
