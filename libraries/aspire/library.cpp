// Aspire.Confluent.Kafka, which registers a client of Confluent.Kafka as a service.

#include "libraries/aspire/library.h"

#include <algorithm>
#include <array>

#include "languages/csharp/evaluator.h"
#include "languages/csharp/host/binder.h"
#include "libraries/librdkafka/dotnet_config.h"
#include "model/text.h"
#include "resolve/builtins/containers.h"

namespace kafkalint::aspire {
namespace {

/// Each of its overloads takes a callback for the settings, for the builder, or both. Only its code tells which.
bool TakesSettings(const Datum& callback) {
  const Expr* lambda = callback.IsFunction() ? callback.object->lambda : nullptr;
  bool names_settings = false;
  if (lambda != nullptr && lambda->operands.size() == 2) {
    ForEachExpr(*lambda, [&](const Expr& part) {
      names_settings |= part.kind == Expr::Kind::kField && part[0].text == (*lambda)[1].text;
    });
  }
  return names_settings;
}

Datum SettingsOfClient(Call& call, std::string_view noun) {
  const csharp::Section root = csharp::Run(call).host().Root(call);
  const csharp::Section section = root["Aspire:Confluent:Kafka"][noun];
  const std::string name = Display(call.Given("connectionName", 0).value);
  Datum config = librdkafka::NewDotnetConfig(call, std::string(noun) + "Config");
  Datum brokers = root.configuration->Read(call, root["ConnectionStrings"][name].path);
  for (const csharp::Section& each : {section, section[name]}) {
    if (!each["Config"].Children().empty()) csharp::BindInto(call, each["Config"], config);
    const std::optional<Setting> line = root.configuration->Line(each["ConnectionString"].path, call.span);
    if (line && brokers.may_be_unset) brokers = {line->value};
  }
  const Datum settings = call.run.NewObject("AspireSettings", call.span);
  settings.object->fields = {{"Config", {config, settings.object->born}},
                             {"ConnectionString", {brokers, settings.object->born}}};
  for (const Datum& callback : call.AllArguments()) {
    if (TakesSettings(callback)) call.run.Apply(callback, {settings}, call.span);
    if (callback.IsFunction() && callback.object->lambda == nullptr) call.run.Escape(config, call.span);
  }
  brokers = (*settings.object)["ConnectionString"];
  config.object->put_by.clear();
  if (!brokers.may_be_unset || config.object->settings.Find("bootstrap.servers") == nullptr)
    PutSetting(call, *config.object, KnownDatum("bootstrap.servers", {}), brokers);
  config.object->settings.MarkPartial();
  return config;
}

Datum AddClient(Call& call) {
  using csharp::TypeArgument;
  // Other packages have methods of these names.
  if (TypeArgument(call, 1).name.empty() || call[0].object != nullptr) return call.run.FindRow("Host", "*")->run(call);
  const bool consumes = call.name.ends_with("Consumer");
  const Datum builder = librdkafka::NewDotnetBuilder(call, consumes ? Role::kConsumer : Role::kProducer,
                                                     SettingsOfClient(call, consumes ? "Consumer" : "Producer"));
  const auto make = [later = call, builder](const Datum& provider) mutable {
    for (const Datum& callback : later.AllArguments()) {
      if (!callback.IsFunction() || TakesSettings(callback)) continue;
      const bool takes_provider = callback.object->lambda != nullptr && callback.object->lambda->operands.size() == 3;
      later.run.Apply(callback, takes_provider ? std::vector{provider, builder} : std::vector{builder}, later.span);
    }
    return librdkafka::BuildDotnetClient(later, *builder.object);
  };
  csharp::Run(call).host().services().Add(
      {.type = {consumes ? "IConsumer" : "IProducer", {TypeArgument(call, 0), TypeArgument(call, 1)}},
       .make = make,
       .span = call.span,
       .key = Contains(call.name, "Keyed") ? Display(call[0].value) : ""});
  return call.receiver;
}

constexpr auto kRows = std::to_array<ApiRow>({
    {"Host", "AddKafkaConsumer|AddKafkaProducer|AddKeyedKafkaConsumer|AddKeyedKafkaProducer", AddClient},
});

constexpr std::string_view kWords[] = {"Aspire.Confluent.Kafka", "KafkaConsumer<", "KafkaProducer<"};

}  // namespace

constexpr ClientApi kApi = {
    .language = "csharp", .rows = [] { return std::span<const ApiRow>(kRows); }, .import_words = kWords};

}  // namespace kafkalint::aspire
