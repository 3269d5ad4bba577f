// Dafda, which makes and runs clients of Confluent.Kafka from options.

#include "libraries/dafda/library.h"

#include <algorithm>
#include <array>

#include "languages/csharp/evaluator.h"
#include "libraries/librdkafka/dotnet_config.h"
#include "model/text.h"
#include "resolve/builtins/builtins.h"
#include "resolve/builtins/containers.h"
#include "resolve/builtins/maps.h"
#include "resolve/units/unit_clients.h"

namespace kafkalint::dafda {
namespace {

/// The only keys that it looks for in its source of settings. The first three are a consumer's.
constexpr std::string_view kKeys[] = {"group.id",          "enable.auto.commit",      "allow.auto.create.topics",
                                      "bootstrap.servers", "broker.version.fallback", "api.version.fallback.ms",
                                      "ssl.ca.location",   "sasl.username",           "sasl.password",
                                      "sasl.mechanisms",   "security.protocol"};
constexpr std::size_t kConsumerKeys = 3;

Datum AddTo(Call& call, std::string_view list, const Datum& item) {
  Builtin(call, "List", "add", call.self()[list], {item});
  return call.Unknown();
}

Datum SetOption(Call& call, const Datum& key, const Datum& value) {
  PutSetting(call, *call.self()["settings"].object, key, value);
  return call.Unknown();
}

Datum WithEnvironmentStyle(Call& call) {
  if (call.size() == 0) return AddTo(call, "prefixes", NullDatum(call.span));
  for (const Datum& prefix : call.arguments) AddTo(call, "prefixes", prefix);
  return call.Unknown();
}

/// The names under which it looks for a key, in order.
std::vector<std::string> SpellingsOf(std::string_view key, const Object& prefixes) {
  std::vector<std::string> names;
  for (const Datum& prefix : prefixes.items) {
    std::string name = Upper((prefix.IsNull() ? "" : prefix.value.text + "_") + std::string(key));
    std::ranges::replace_if(name, [](char c) { return c == '.' || c == '-' || c == ' '; }, '_');
    names.push_back(std::move(name));
  }
  return names.empty() ? std::vector{std::string(key)} : names;
}

void FillFromSource(Call& call, const Object& options, Role role) {
  Settings& settings = options["settings"].object->settings;
  const Object& prefixes = *options["prefixes"].object;
  if (options["source"].unassigned) return;
  const std::optional<csharp::Section> source = csharp::Run(call).host().SectionOf(options["source"]);
  const auto is_known = [](const Datum& prefix) { return prefix.value.IsKnown(); };
  if (!source || prefixes.incomplete || !std::ranges::all_of(prefixes.items, is_known))
    return settings.Open({Cause::kUnfollowedSource, "the source of settings"}, call.span);
  settings.MarkPartial();
  if (const std::optional<Value>& gap = source->configuration->gap()) settings.Open(gap->cause, gap->span);
  for (const std::string_view key : std::span(kKeys).subspan(role == Role::kConsumer ? 0 : kConsumerKeys)) {
    const std::vector<std::string> names = SpellingsOf(key, prefixes);
    for (const std::string& name : names) {
      std::optional<Setting> line = source->configuration->Line((*source)[name].path, call.span);
      if (!line || settings.Find(key) != nullptr) continue;
      line->key = key;
      line->route = Route::kConverted;
      settings.Set(*std::move(line));
    }
    // It does not start without these.
    if (settings.Find(key) == nullptr && IsAmong(key, "group.id bootstrap.servers")) {
      const Value value = source->configuration->Read(call, (*source)[names[0]].path).value;
      settings.Set({.key = std::string(key), .value = value, .route = Route::kImplied});
    }
  }
}

bool IsInProgram(Call& call) {
  const csharp::Names& names = csharp::Run(call).names();
  return std::ranges::any_of(names.solution().files(), [&](const csharp::FileOutline& file) {
    return names.IsBuilt(file) && file.Names("Dafda");
  });
}

Datum AddClient(Call& call) {
  const auto configure = std::ranges::find_if(call.arguments, &Datum::IsFunction);
  if (configure == call.arguments.end() || !IsInProgram(call)) return call.run.FindRow("Host", "*")->run(call);
  const Role role = call.name == "AddConsumer" ? Role::kConsumer : Role::kProducer;
  const Datum options = call.run.NewObject("DafdaOptions", call.span);
  options.object->fields = {{"settings", {NewMap(call.run, {}, call.span)}},
                            {"prefixes", {call.run.NewList({}, call.span)}},
                            {"topics", {call.run.NewList({}, call.span)}}};
  call.run.Apply(*configure, {options}, call.span);
  const Datum topics = (*options.object)["topics"];
  if (options.object->incomplete) {
    for (const std::string_view part : {"settings", "topics"}) call.run.Escape((*options.object)[part], call.span);
  }
  FillFromSource(call, *options.object, role);
  // The call spans all its options.
  Call making = call;
  making.span.end = std::min(call.span.end, configure->object->span.begin);
  if (making.span.end <= making.span.begin) making.span = call.span;
  making.written = {};
  call.run.Concurrently(call.span, [&] {
    const Datum client = librdkafka::NewDotnetClient(making, role, (*options.object)["settings"]);
    call.run.recorder().client(*client.object->client).settings.MarkPartial();
    if (role == Role::kConsumer) SubscribeTo(making, client, topics);
    for (const Datum& topic : role == Role::kProducer ? topics.object->items : std::vector<Datum>())
      call.run.tracer().Await(SendTo(making, client, topic, {.unassigned = true}, call.Unknown(), Completion::kFuture));
    // It polls, commits and flushes by itself.
    call.run.Escape(client, making.span);
  });
  return call.receiver;
}

Datum AddTopic(Call& call) {
  const Datum topic = call.Given("topic", 0);
  const auto is_it = [&](const Datum& each) { return topic.IsScalar() && each.value.Is(topic.value.text); };
  return std::ranges::any_of(call.self()["topics"].object->items, is_it) ? call.Unknown()
                                                                         : AddTo(call, "topics", topic);
}

constexpr auto kRows = std::to_array<ApiRow>({
    {"Host", "AddConsumer|AddProducerFor|AddOutboxProducer", AddClient},
    {"DafdaOptions", "WithConfigurationSource",
     [](Call& call) {
       call.run.WriteField(call.self(), "source", call[0]);
       return call.Unknown();
     }},
    {"DafdaOptions", "WithEnvironmentStyle", WithEnvironmentStyle},
    {"DafdaOptions", "WithNamingConvention", [](Call& call) { return AddTo(call, "prefixes", call.Unknown()); }},
    {"DafdaOptions", "WithConfiguration", [](Call& call) { return SetOption(call, call[0], call[1]); }},
    {"DafdaOptions", "WithGroupId",
     [](Call& call) { return SetOption(call, KnownDatum("group.id", call.SpanOf(0)), call[0]); }},
    {"DafdaOptions", "WithBootstrapServers",
     [](Call& call) { return SetOption(call, KnownDatum("bootstrap.servers", call.SpanOf(0)), call[0]); }},
    {"DafdaOptions", "RegisterMessageHandler|Register", AddTopic},
    {"DafdaOptions", "*", ReturnUnknown},
});

constexpr std::string_view kWords[] = {"Dafda"};

}  // namespace

constexpr ClientApi kApi = {
    .language = "csharp", .rows = [] { return std::span<const ApiRow>(kRows); }, .import_words = kWords};

}  // namespace kafkalint::dafda
