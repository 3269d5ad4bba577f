#include <fmt/core.h>

#include <algorithm>

#include "libraries/kafkajs/clients.h"
#include "libraries/kafkajs/codecs.h"
#include "libraries/kafkajs/library.h"
#include "model/text.h"
#include "resolve/build/npm_version.h"
#include "resolve/builtins/maps.h"
#include "resolve/code/evaluator.h"
#include "resolve/units/unit_clients.h"

// From the objects of options to a client's settings; see options.h for their keys.
namespace kafkalint::kafkajs {
namespace {

bool IsNone(const Datum& options) { return options.unassigned || options.IsNull(); }

/// A constant of the library is known by its name, and a function only as one.
Value OwnValue(const Datum& datum) {
  const Object* object = datum.object;
  if (datum.IsFunction()) return Value::Known("function", datum.value.span, ValueType::kObject);
  if (object != nullptr && object->kind == Object::Kind::kStatics && object->api.starts_with("kafkajs."))
    return Value::Known(std::string(AfterLast(object->api, '.')), datum.value.span, ValueType::kClass);
  if (datum.As("List") == nullptr || object->incomplete) return datum.value;
  Object named = {.api = "List", .span = object->span, .items = object->items};
  for (Datum& item : named.items) item = {item.As("List") != nullptr ? Value() : OwnValue(item)};
  return SettingValue({.object = &named});
}

/// Several addresses in one item of a list are as useless as in one text.
bool HasJoinedAddresses(const Datum& brokers) {
  const Object* list = brokers.As("List");
  return list != nullptr && !list->incomplete && list->items.size() == 1 && list->items[0].IsScalar() &&
         Contains(list->items[0].value.text, ",");
}

class OptionReader {
 public:
  OptionReader(const Call& call, Settings& settings) : call_(call), settings_(settings) {}

  void Read(Site site, const Datum& options) {
    if (IsNone(options)) return;
    const Settings lines = SettingsOf(options, call_.span);
    if (lines.visibility() == Visibility::kOpen) settings_.Open(lines.gap().cause, lines.gap().span);
    for (const Setting& line : lines) {
      const Datum value = OptionIn(options, line.key);
      if (FindOption(site, line.key) == nullptr) {
        AddStray(site, line, line.key);
      } else if (line.key == "retry" || line.key == "sasl" || line.key == "ssl") {
        AddObject(site, line, value);
      } else if (site != Site::kSend || !IsAmong(line.key, "topic messages topicMessages")) {
        Add(line, line.key, value);
      }
    }
  }

 private:
  void Add(Setting line, std::string key, const Datum& value) {
    if (value.unassigned) {
      // Undefined keeps a default. Where there is none, the value is more likely one that was not followed.
      if (!IsAmong(key, "brokers groupId topic topics") && !key.starts_with("sasl.")) return;
      line.value = Value::Unknown({Cause::kNotSet, key}, line.value.span);
    } else if (value.IsFunction() && key == "brokers") {
      line.value = Value::Unknown({Cause::kRunTime, "the brokers"}, line.value.span);
    } else if (value.object != nullptr) {
      const Value own = OwnValue(value);
      if (value.As("List") == nullptr || key == "partitionAssigners") line.value = own;
      if (key == "brokers" && HasJoinedAddresses(value)) line.value = value.object->items[0].value;
    }
    line.key = std::move(key);
    settings_.Set(std::move(line));
  }

  /// A stray of an object that is written elsewhere gets Route::kConverted, as it may be the program's own.
  void AddStray(Site site, Setting line, std::string_view name) {
    const bool is_written_here = call_.span.Contains(line.key_span) && site != Site::kSasl;
    if (line.value.type == ValueType::kNull || (!is_written_here && MeantOption(site, name) == nullptr)) return;
    if (!is_written_here) line.route = Route::kConverted;
    if (line.value.cause.kind == Cause::kObject)
      line.value = Value::Known("object", line.value.span, ValueType::kObject);
    // Nothing tells what it holds.
    line.value.is_secret |= line.value.type == ValueType::kText && MeantOption(site, name) == nullptr;
    line.key = fmt::format("{}.{}", WordOf(site), name);
    settings_.Set(std::move(line));
  }

  void AddObject(Site site, const Setting& line, const Datum& value) {
    const Object* map = value.As("Map");
    // As in `sasl: hasLogin && {...}`.
    if (value.IsScalar() && line.key != "ssl") return;
    if (map == nullptr) return Add(line, line.key, value);
    if (map->incomplete || map->settings.visibility() == Visibility::kOpen) {
      Add(line, line.key, UnknownDatum({Cause::kUnfollowedSource, line.key}, line.value.span));
    } else if (line.key == "ssl") {
      Add({.key_span = line.key_span, .value = Value::Known("true", map->span, ValueType::kBool), .route = line.route},
          "ssl", BoolDatum(true, map->span));
    }
    for (const Setting& part : map->settings) {
      const std::string key = fmt::format("{}.{}", line.key, part.key);
      const Site inner = line.key == "retry" ? Site::kRetry : Site::kSasl;
      if (line.key == "ssl") {
        // The others are Node's, and hold keys and certificates.
        if (IsAmong(part.key, "rejectUnauthorized passphrase")) Add(part, key, OptionIn(value, part.key));
      } else if (FindOption(inner, part.key) == nullptr) {
        AddStray(inner, part, part.key);
      } else if (part.key == "restartOnFailure" && site != Site::kClient && site != Site::kConsumer) {
        AddStray(site, part, key);
      } else {
        Add(part, key, OptionIn(value, part.key));
      }
    }
  }

  const Call& call_;
  Settings& settings_;
};

/// Where no lock file pins it, an install takes the last release of the major version.
std::optional<Version> NewestInRange(const Call& call) {
  const std::optional<Version> lowest = FindNpmVersion(call.run.program().loader(), call.span.file, "kafkajs").version;
  std::optional<Version> newest;
  for (const Version release : Releases()) {
    if (lowest && release.major == lowest->major) newest = release;
  }
  return newest;
}

/// Confluent's client takes these when the client is made, and refuses them in a call.
void KeepRefusedOptions(Client& client, Site site, const Datum& options) {
  if (options.As("Map") == nullptr) return;
  for (Setting line : options.object->settings) {
    const bool is_refused =
        IsAmong(line.key, "autoCommit autoCommitInterval autoCommitThreshold acks timeout compression") ||
        (line.key == "fromBeginning" && line.value.type == ValueType::kBool);
    if (!is_refused || FindOption(site, line.key) == nullptr) continue;
    line.key = fmt::format("{}.{}", WordOf(site), line.key);
    client.settings.Set(std::move(line));
  }
}

/// The settings have room for one value of an option, where each call may give its own.
void KeepWhatHoldsForAll(Settings& settings, std::string_view key, const Setting* earlier, const Setting* given) {
  const Setting* either = given != nullptr ? given : earlier;
  if (either == nullptr || (earlier != nullptr && given != nullptr && given->value.Is(earlier->value.text))) return;
  Setting line = *either;
  if (key == "acks") {
    // The weakest send speaks for the producer.
    if (earlier != nullptr && earlier->value.AsInteger().value_or(-1) != -1) line = *earlier;
  } else {
    line.value = Value::Unknown({Cause::kCondition, "the call"}, line.value.span);
  }
  settings.Remove(key);
  settings.Set(std::move(line));
}

}  // namespace

Datum OptionIn(const Datum& options, std::string_view name) {
  if (IsNone(options)) return {.unassigned = true};
  const Object* map = options.As("Map");
  const Setting* line = map != nullptr ? map->settings.Find(name) : nullptr;
  if (line == nullptr) {
    if (map != nullptr && map->settings.visibility() != Visibility::kOpen) return {.unassigned = true};
    Datum unknown = UnknownDatum(options.value.cause.Or({Cause::kUnfollowedSource}), options.value.span);
    if (options.object != nullptr) unknown.value.cause = {Cause::kUnfollowedSource, std::string(name)};
    unknown.may_be_unset = true;
    return unknown;
  }
  const Datum& held = (*map)[name];
  if (held.object != nullptr && line->value.cause.kind != Cause::kCondition) return held;
  if (line->value.IsKnown() && line->value.type == ValueType::kNull) return {.unassigned = true};
  const bool is_current = held.value.span == line->value.span && held.value.cause == line->value.cause;
  return !held.unassigned && held.object == nullptr && is_current ? held : Datum{line->value};
}

std::string ApiOf(Role role) {
  return role == Role::kProducer ? "KafkaJsProducer" : role == Role::kConsumer ? "KafkaJsConsumer" : "KafkaJsAdmin";
}

Datum CommonOptions(Call& call, const Datum& options) {
  Settings settings;
  OptionReader(call, settings).Read(Site::kClient, options);
  AddSecurityProtocol(settings);
  return NewMap(call.run, std::move(settings), call.span);
}

Datum NewClientWith(Call& call, Role role, const Datum& common, const Datum& options) {
  Settings settings = SettingsOf(common, call.span);
  OptionReader(call, settings).Read(SiteOf(role), options);
  const Setting* group = settings.Find("groupId");
  const Datum map = NewMap(call.run, settings, call.span);
  if (options.object != nullptr) map.object->born = options.object->born;
  Datum made = NewUnitClient(call, ApiOf(role), role, Description(), map);
  if (group != nullptr) made.object->fields["group"].datum = {group->value};
  Recorder& recorder = call.run.recorder();
  Client& client = recorder.client(*made.object->client);
  client.name = RoleName(role);
  if (!client.library.version) client.library.version = NewestInRange(call);
  client.packages = {.span = call.span,
                     .codecs = RegisteredCodecs(call.run.program().loader(), recorder.application().folder)};
  return made;
}

Datum NewClient(Call& call, Role role, const Datum& client_options, const Datum& options) {
  return NewClientWith(call, role, CommonOptions(call, client_options), options);
}

void AddOptions(Call& call, const Datum& client, Site site, const Datum& options) {
  if (client.object == nullptr || !client.object->client) return;
  Client& recorded = call.run.recorder().client(*client.object->client);
  if (recorded.library.description != &Description()) return KeepRefusedOptions(recorded, site, options);
  Settings given;
  OptionReader(call, given).Read(site, options);
  // An open object hides only the options of its own site.
  const bool is_open = given.visibility() == Visibility::kOpen;
  const Settings earlier = recorded.settings;
  for (const Setting& line : given) {
    recorded.settings.Remove(line.key);
    recorded.settings.Set(line);
  }
  const bool is_first = client.object->fields.try_emplace(fmt::format("<{}>", WordOf(site))).second;
  for (const Option& option : AllOptions()) {
    if (option.site != site || IsAmong(option.name, "topic topics messages topicMessages eachMessage eachBatch"))
      continue;
    if (is_open && given.Find(option.name) == nullptr) {
      if (earlier.Find(option.name) == nullptr || option.name != "acks")
        recorded.settings.Set({.key = std::string(option.name), .value = given.gap(), .route = Route::kImplied});
    } else if (!is_first) {
      KeepWhatHoldsForAll(recorded.settings, option.name, earlier.Find(option.name), given.Find(option.name));
    }
  }
}

}  // namespace kafkalint::kafkajs
