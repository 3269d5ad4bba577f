// The host's builders, its services and its options. A row of the type "<host>" gives what the host itself supplies.

#include <algorithm>
#include <array>

#include "languages/csharp/evaluator.h"
#include "languages/csharp/forms.h"
#include "languages/csharp/host/binder.h"
#include "languages/csharp/language.h"
#include "resolve/code/wrappers.h"

namespace kafkalint::csharp {
namespace {

Host& HostOf(const Call& call) { return Run(call).host(); }

Datum As(Datum datum, std::string_view type) {
  datum.type = {std::string(type)};
  return datum;
}

Datum NewBuilder(Call& call) {
  if (call.name.starts_with("Web")) HostOf(call).NoteWeb();
  const bool has_defaults = Contains(call.name, ".Create") && !Contains(call.name, "Empty");
  return As(HostOf(call).Create(call.span, has_defaults || call.name == "HostApplicationBuilder"),
            call.name.starts_with("WebApplication") ? "WebApplicationBuilder" : "IHostBuilder");
}

Datum RootConfiguration(Call& call) { return HostOf(call).ValueOf(HostOf(call).Root(call), call.span); }

Datum NewEnvironment(Call& call) { return call.run.NewObject("HostEnvironment", call.span); }

Datum PropertyOfHost(Call& call) {
  if (call.name == "Configuration") return RootConfiguration(call);
  if (call.name.ends_with("Environment")) return NewEnvironment(call);
  const bool is_part = IsAmong(call.name, "Services Host WebHost ServiceProvider ApplicationServices");
  return is_part ? As(call.receiver, call.name == "Services" ? "IServiceCollection" : "IHostBuilder") : call.Unknown();
}

Datum IsInEnvironment(Call& call) {
  const Value name = HostOf(call).Environment();
  const Value wanted = call.name == "IsEnvironment" ? call[0].value : Value::Known(std::string(call.name.substr(2)));
  return name.IsKnown() && wanted.IsKnown() ? BoolDatum(EqualsIgnoreCase(name.text, wanted.text), call.span)
                                            : call.Unknown();
}

std::size_t ParameterCount(const Datum& function) {
  const Object& object = *function.object;
  return object.function != nullptr ? object.function->parameters.size() : object.lambda->operands.size() - 1;
}

/// It runs when its time comes, and never as a loose lambda.
Datum Kept(Datum function) {
  if (function.IsFunction()) function.object->touched = true;
  return function;
}

/// Such a callback may take the host's context before its own argument.
Datum DeferCallback(Call& call) {
  if (!call[0].IsFunction()) return call.receiver;
  const bool adds_providers = call.name.ends_with("Configuration");
  HostOf(call).Defer(adds_providers, [adds_providers, later = call, callback = Kept(call[0])]() mutable {
    std::vector arguments = {adds_providers ? RootConfiguration(later) : As(later.receiver, "IServiceCollection")};
    if (ParameterCount(callback) == 2) arguments.insert(arguments.begin(), later.receiver);
    later.run.Apply(callback, std::move(arguments), later.span);
  });
  return call.receiver;
}

Datum UseStartup(Call& call) {
  HostOf(call).Defer(false, [later = call] {
    const Datum startup = HostOf(later).services().Activate(TypeArgument(later, 0), later.receiver, later.span);
    Run(later).CallMethod(startup, "ConfigureServices", {As(later.receiver, "IServiceCollection")}, later.span);
  });
  return call.receiver;
}

Datum ConfigureWebHost(Call& call) {
  HostOf(call).NoteWeb();
  call.run.Apply(call[0], {call.receiver}, call.span);
  return call.receiver;
}

/// `AddSingleton`, `TryAddScoped`, `AddKeyedTransient` and `AddHostedService`, in all their forms.
Datum Register(Call& call) {
  using enum Service::Lifetime;
  CSharpEvaluator& run = Run(call);
  Service service = {.lifetime = call.name.ends_with("Scoped")      ? kScoped
                                 : call.name.ends_with("Transient") ? kTransient
                                                                    : kSingleton,
                     .span = call.span};
  // Each call of a chain starts where the chain does.
  if (call.span.end > call.span.begin) service.span.begin = call.span.end - 1;
  std::vector<TypeName> types;
  for (std::size_t i = 0; i < 2 && !TypeArgument(call, i).name.empty(); ++i) types.push_back(TypeArgument(call, i));
  bool wants_key = Contains(call.name, "Keyed");
  for (const Datum& argument : call.arguments) {
    if (argument.As("Type") != nullptr) {
      types.push_back(argument.type);
    } else if (std::exchange(wants_key, false)) {
      service.key = Display(argument.value);
    } else if (argument.IsFunction()) {
      service.make = [&run, argument, span = call.span](const Datum& provider) {
        return run.Apply(argument, {provider}, span);
      };
    } else {
      service.make = [argument](const Datum& /*provider*/) { return argument; };
    }
  }
  // A type that reflection finds may be any.
  if (types.empty() && call[0].object == nullptr) HostOf(call).services().Open();
  if (!types.empty()) service.type = types.front();
  if (!types.empty() && !service.make) service.implementation = types.back();
  if (types.empty() && !call[0].IsFunction()) service.type = call[0].type;
  if (call.name == "AddHostedService") service.type = {"IHostedService"};
  const auto repeats = [&](const Service& earlier) {
    const bool is_same =
        call.name == "AddHostedService"
            ? !service.make && earlier.implementation.name == service.implementation.name &&
                  service.implementation.arguments.empty()
            : call.name.starts_with("Try") && !service.type.name.empty() && service.type.arguments.empty();
    return is_same && earlier.is_certain && earlier.key == service.key && earlier.type.name == service.type.name;
  };
  if (std::ranges::any_of(HostOf(call).services().all(), repeats)) {
    Kept(call[0]);
  } else if (call.name == "AddHostedService" && !call.run.Times().Is("1")) {
    // The container keeps one hosted service of each type, however often it is added.
    call.run.Detached([&] { HostOf(call).services().Add(std::move(service)); });
  } else {
    HostOf(call).services().Add(std::move(service));
  }
  return call.receiver;
}

Datum ProviderOf(Call& call) {
  return call.receiver.As("Host") != nullptr ? call.receiver : HostOf(call).Create(call.span, false);
}

Datum GetService(Call& call) {
  TypeName type = call[0].As("Type") != nullptr ? call[0].type : TypeArgument(call, 0);
  if (call.name == "GetServices") type = {"[]", {type}};
  const std::string key = Contains(call.name, "Keyed") ? Display(call[call.size() - 1].value) : "";
  const std::optional<Datum> found = HostOf(call).services().Find(type, ProviderOf(call), call.span, key);
  return found ? *found : call.run.Typed(call.Unknown(), {}, type);
}

Datum CreateInstance(Call& call) {
  const bool names_type = call[1].As("Type") != nullptr;
  const std::span given = std::span(call.arguments).subspan(std::min<std::size_t>(call.size(), names_type ? 2 : 1));
  call.receiver = call[0];
  return HostOf(call).services().Activate(names_type ? call[1].type : TypeArgument(call, 0), ProviderOf(call),
                                          call.span, {given.begin(), given.end()});
}

/// One way to fill options: a section, a path, or a callback that may also take services.
void AddOptionsStep(Call& call, const TypeName& type, const std::string& name, const Datum& how) {
  if (const std::optional<Section> section = HostOf(call).SectionOf(how); section && type.name.empty())
    section->configuration->NoteOpaque(section->path);
  HostOf(call).services().Configure(
      type, name, call.name.starts_with("Post"), [later = call, how = Kept(how)](const Datum& options) mutable {
        Host& host = HostOf(later);
        if (how.IsFunction()) {
          std::vector arguments = {options};
          for (std::size_t i = 0; i + 1 < ParameterCount(how); ++i) {
            arguments.push_back(
                host.services().Find(TypeArgument(later, i), ProviderOf(later), later.span).value_or(later.Unknown()));
          }
          later.run.Apply(how, std::move(arguments), later.span);
        } else if (const auto section = how.IsScalar() ? host.Root(later)[how.value.text] : host.SectionOf(how)) {
          BindInto(later, *section, options);
        } else {
          later.run.Escape(options, later.span);
        }
      });
}

Datum ConfigureOptions(Call& call) {
  const bool is_named = call.size() > 1 && call[0].object == nullptr;
  const Datum& how = call[is_named ? 1 : 0];
  TypeName type = TypeArgument(call, 0);
  // A callback's parameter may tell the type.
  const Object* lambda = how.IsFunction() && how.object->lambda != nullptr ? how.object : nullptr;
  if (type.name.empty() && lambda != nullptr) type = Run(call).Resolved((*lambda->lambda)[1].type, *lambda->closure);
  if (type.name.empty() && how.IsFunction()) return call.receiver;
  AddOptionsStep(call, type, is_named ? Display(call[0].value) : "", how);
  return call.receiver;
}

/// A class that implements IConfigureOptions.
Datum ConfigureByClass(Call& call) {
  const TypeName setup = TypeArgument(call, 0);
  const ClassRef own = Run(call).ClassOf(setup);
  for (const TypeName& base : own ? own->supertypes : std::vector<TypeName>()) {
    if (!Contains(base.name, "Configure") || base.arguments.size() != 1) continue;
    const bool is_late = Contains(base.name, "Post");
    HostOf(call).services().Configure(
        Run(call).Resolved(base.arguments[0], own, nullptr), "", is_late,
        [later = call, setup, is_late](const Datum& options) {
          const Datum instance = HostOf(later).services().Activate(setup, later.receiver, later.span);
          if (is_late) Run(later).CallMethod(instance, "PostConfigure", {KnownDatum("", {}), options}, later.span);
          if (!is_late) Run(later).CallMethod(instance, "Configure", {options}, later.span);
        });
  }
  return call.receiver;
}

Datum AddOptions(Call& call) {
  if (TypeArgument(call, 0).name.empty()) return call.receiver;
  Datum builder = call.run.NewObject("OptionsBuilder", call.span);
  builder.object->fields = {{"type", {{.type = TypeArgument(call, 0)}}}, {"Services", {call.receiver}}};
  builder.object->class_name = call.size() > 0 ? Display(call[0].value) : "";
  return builder;
}

Datum NewOptions(Call& call) {
  Datum options = call.run.NewObject("Options", call.span);
  const bool is_given = call.name == "Options.Create";
  options.object->fields[is_given ? "given" : "type"].datum =
      is_given ? call[0] : Datum{.type = call[0].type.arguments.empty() ? TypeName() : call[0].type.arguments[0]};
  return options;
}

Datum ValueOfOptions(Call& call) {
  if (!call.self()["given"].unassigned) return call.self()["given"];
  return HostOf(call).services().Options(call.self()["type"].type, call.size() > 0 ? Display(call[0].value) : "",
                                         call.span);
}

Datum MapRoute(Call& call) {
  call.run.tracer().Note(Effect::Kind::kLingered, call.span);
  const Datum& handler = call[call.size() - 1];
  if (!handler.IsFunction()) return call.Unknown();
  std::vector<Datum> arguments(ParameterCount(handler), UnknownDatum({Cause::kCaller}, call.span));
  call.run.Round({Frame::Kind::kRequest, call.span},
                 [&] { call.run.Perhaps([&] { call.run.Apply(handler, std::move(arguments), call.span); }); });
  return call.Unknown();
}

/// A package's own set-up. Its callbacks run later, as loose lambdas.
Datum OtherOfHost(Call& call) {
  if (std::optional<Datum> described = CallStatedWrapper(call)) return *std::move(described);
  if (IsAmong(call.name,
              "Scan UseServiceProviderFactory ConfigureContainer Add TryAdd TryAddEnumerable Replace AddApplication "
              "AddApplicationAsync"))
    HostOf(call).services().Open();
  if (call.name.starts_with("Run")) HostOf(call).Start(call.span);
  for (const Datum& argument : call.AllArguments()) {
    if (!argument.IsFunction() && argument.As("Host") == nullptr && argument.As("List") == nullptr)
      call.run.Escape(argument, call.span);
    // It may read a section by a name that it is given, or by one of its own.
    if (argument.IsScalar())
      HostOf(call).Root(call).configuration->NoteOpaque(argument.value.text.empty() ? ":" : argument.value.text);
  }
  if (ContainsIgnoreCase(call.name, "kafka") && std::ranges::none_of(call.arguments, &Datum::IsFunction) &&
      !Contains(call.name, "Instrument"))
    HostOf(call).Root(call).configuration->NoteOpaque("");
  return call.receiver;
}

constexpr auto kHostRows = std::to_array<ApiRow>({
    {"::",
     "Host.CreateDefaultBuilder|Host.CreateApplicationBuilder|Host.CreateEmptyApplicationBuilder|"
     "HostApplicationBuilder|"
     "HostBuilder|WebApplication.CreateBuilder|WebApplication.CreateSlimBuilder|WebApplication.CreateEmptyBuilder|"
     "WebApplication.Create|WebHost.CreateDefaultBuilder|WebHostBuilder|FunctionsApplication.CreateBuilder|"
     "ServiceCollection",
     NewBuilder},
    {"<host>",
     "IServiceCollection|IServiceProvider|IServiceScopeFactory|IHostBuilder|IWebHostBuilder|IHostApplicationBuilder|"
     "HostApplicationBuilder|WebApplicationBuilder|WebApplication|IHost|IApplicationBuilder|IEndpointRouteBuilder|"
     "HostBuilderContext|WebHostBuilderContext",
     [](Call& call) { return As(call.receiver, call.name); }},
    {"<host>", "IConfiguration|IConfigurationRoot|IConfigurationBuilder|ConfigurationManager|IConfigurationManager",
     RootConfiguration},
    {"<host>", "IConfigurationSection", ReturnUnknown},
    {"<host>", "IHostEnvironment|IWebHostEnvironment|IHostingEnvironment", NewEnvironment},
    {"<host>", "IOptions|IOptionsMonitor|IOptionsSnapshot", NewOptions},
    {"::", "Options.Create", NewOptions},
    {"Options", "<attribute>|Get", ValueOfOptions},
    {"HostEnvironment", "<attribute>",
     [](Call& call) { return call.name == "EnvironmentName" ? Datum{HostOf(call).Environment()} : call.Unknown(); }},
    {"HostEnvironment", "IsDevelopment|IsStaging|IsProduction|IsEnvironment", IsInEnvironment},
    {"Host", "<attribute>", PropertyOfHost},
    {"Host", "ConfigureAppConfiguration|ConfigureServices", DeferCallback},
    {"Host", "ConfigureWebHostDefaults|ConfigureWebHost", ConfigureWebHost},
    {"Host", "UseStartup", UseStartup},
    {"Host", "Build|BuildServiceProvider",
     [](Call& call) {
       HostOf(call).Build();
       return As(call.receiver, call.name == "Build" ? "WebApplication" : "IServiceProvider");
     }},
    {"Host", "Start|StartAsync",
     [](Call& call) {
       HostOf(call).Start(call.span);
       return call.receiver;
     }},
    {"Host",
     "AddSingleton|AddScoped|AddTransient|TryAddSingleton|TryAddScoped|TryAddTransient|AddKeyedSingleton|"
     "AddKeyedScoped|"
     "AddKeyedTransient|TryAddKeyedSingleton|AddHostedService",
     Register},
    {"Host|String", "GetService|GetRequiredService|GetServices|GetKeyedService|GetRequiredKeyedService", GetService},
    {"Host", "CreateScope|CreateAsyncScope", [](Call& call) { return call.run.NewObject("Host", call.span); }},
    {"::", "ActivatorUtilities.CreateInstance", CreateInstance},
    {"Host", "Configure|PostConfigure", ConfigureOptions},
    {"Host", "ConfigureOptions", ConfigureByClass},
    {"Host", "AddOptions|AddOptionsWithValidateOnStart", AddOptions},
    {"OptionsBuilder", "Bind|BindConfiguration|Configure|PostConfigure",
     [](Call& call) {
       AddOptionsStep(call, call.self()["type"].type, call.self().class_name, call[0]);
       return call.receiver;
     }},
    {"OptionsBuilder", "*", ReturnReceiver},
    {"Host|String", "MapGet|MapPost|MapPut|MapPatch|MapDelete|MapMethods", MapRoute},
    {"Host", "*", OtherOfHost},
});

}  // namespace

std::span<const ApiRow> HostRows() { return kHostRows; }

}  // namespace kafkalint::csharp
