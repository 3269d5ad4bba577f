#include "languages/jvm/runtime_rows.h"

#include <array>

#include "languages/jvm/config/rows.h"
#include "languages/jvm/config/sources.h"
#include "languages/jvm/evaluator.h"
#include "languages/jvm/language.h"
#include "languages/jvm/launch_options.h"
#include "languages/jvm/threads.h"
#include "model/text.h"
#include "resolve/builtins/builtins.h"
#include "resolve/builtins/maps.h"
#include "resolve/code/client_api.h"
#include "resolve/code/operators.h"
#include "resolve/plain/flat_settings.h"

// What a program takes from its surroundings, and the helpers that only pass a value on.
namespace kafkalint::jvm {
namespace {

Datum GetSystemProperty(Call& call) {
  const Datum given = SystemProperty(call, call[0].value);
  return call.size() > 1 && given.may_be_unset ? AsFallback(call[1]) : given;
}

/// A path, a stream or a reader: all that matters is which file it leads to.
Datum NewFile(Call& call, bool on_class_path) {
  if (call.size() > 0 && call[0].As("File") != nullptr) return call[0];
  Datum file = call.run.NewObject("File", call.span);
  Datum path = call[0];
  for (std::size_t i = 1;
       i < call.size() && call[i].value.type == ValueType::kText && (call.name == "get" || call.name == "of"); ++i) {
    path = ApplyBinary("+", ApplyBinary("+", path, KnownDatum("/", {}), call.span), call[i], call.span);
  }
  file.object->fields[on_class_path ? "resource" : "path"].datum = std::move(path);
  return file;
}

Datum OnDisk(Call& call) { return NewFile(call, false); }
Datum OnClassPath(Call& call) { return NewFile(call, true); }

Datum LoadedProperties(Call& call, const Datum& source) {
  const Object* file = source.As("File");
  const Document* found = ReadProgramFile(call, source, Syntax::kProperties);
  if (found == nullptr) return UnknownDatum({Cause::kNotFound, "the settings file"}, call.span);
  const Document& document = *found;
  Settings settings = document.roots.empty() ? Settings() : FlatSettings(document.roots[0]);
  MarkBlanks(settings);
  MarkUnfilledForm(settings);
  if (document.problem || document.is_template) settings.Open({Cause::kUnreadable, "the file"}, call.span);
  // A file beside the program is there to be edited.
  if ((*file)["resource"].unassigned) settings.MarkPartial();
  return NewMap(call.run, std::move(settings), call.span);
}

Datum Load(Call& call) {
  // `if (in != null) load(in)` and a `try` around it are about a file that was found.
  const Datum loaded = LoadedProperties(call, call[0]);
  call.self().put_by.clear();
  PutAll(call.self().settings, loaded, call.run.IsCertain(call.self().born), call.span);
  return call.Unknown();
}

Datum LoadNew(Call& call) {
  const Datum file = call.name == "loadAllProperties" ? OnClassPath(call) : OnDisk(call);
  Datum map = NewMap(call.run, {}, call.span);
  PutAll(map.object->settings, LoadedProperties(call, file), true, call.span);
  return map;
}

/// An Optional is its value, or null.
Datum OrElse(Call& call) {
  const bool is_static = call.size() == 2;
  const Datum& value = is_static ? call[0] : call.receiver;
  const std::optional<bool> is_null = AreEqual(value, NullDatum({}));
  if (is_null == false) return value;
  const Datum& given = call[call.size() - 1];
  const Datum fallback = call.name.ends_with("Get") ? call.run.Apply(given, {}, call.span) : given;
  return is_null ? fallback : call.run.Merge(value, fallback);
}

/// Runs a lambda on a value unless that is null, as after Kotlin's `?.`.
Datum RunOn(Call& call, const Datum& subject, const Datum& lambda, bool as_receiver) {
  if (subject.IsNull()) return subject;
  Datum result;
  const auto run = [&] {
    result =
        as_receiver ? call.run.Apply(lambda, {}, call.span, &subject) : call.run.Apply(lambda, {subject}, call.span);
  };
  subject.object != nullptr || subject.value.IsKnown() ? run() : call.run.Perhaps(run);
  return result;
}

Datum Also(Call& call) {
  RunOn(call, call.receiver, call[0], call.name == "apply");
  return call.receiver;
}

Datum BoxedConstant(Call& call) {
  const std::string& type = call.receiver.value.text;
  if (type == "Boolean" && (call.name == "TRUE" || call.name == "FALSE"))
    return BoolDatum(call.name == "TRUE", call.span);
  if (call.name != "MAX_VALUE") return {.unassigned = true};
  return type == "Long" ? KnownDatum("9223372036854775807", call.span, ValueType::kLong)
                        : KnownDatum("2147483647", call.span, ValueType::kInt);
}

/// Kotlin's `use` closes its receiver after the block.
Datum Use(Call& call) {
  Datum result = RunOn(call, call.receiver, call[0], false);
  call.run.tracer().Add(call.receiver.object, Effect::Kind::kClosed, call.span);
  return result;
}

constexpr auto kRuntimeRows = std::to_array<ApiRow>({
    {"=", "Integer|Int|Long|Boolean", BoxedConstant},
    {"=", "TimeUnit", EnumConstant},
    {"Any", "use", Use},
    {"System::", "getProperty", GetSystemProperty},
    {"Any", "getResourceAsStream|getResource|getSystemResourceAsStream", OnClassPath},
    {"ClassPathResource", "<init>", OnClassPath},
    {"File|FileInputStream|FileReader|FileSystemResource|InputStreamReader|BufferedReader|BufferedInputStream",
     "<init>", [](Call& call) { return call.size() > 1 && call.self().api == "File" ? call.Unknown() : OnDisk(call); }},
    {"Paths::|Path::|Files::", "get|of|newInputStream|newBufferedReader|readString|readAllBytes", OnDisk},
    {"File",
     "getInputStream|openStream|inputStream|reader|bufferedReader|toFile|toPath|readText|readBytes|readAllBytes",
     ReturnReceiver},
    {"File", "*", ReturnUnknown},
    {"Map", "load", Load},
    {"PropertiesLoaderUtils::|Utils::", "loadProperties|loadAllProperties|loadProps", LoadNew},
    {"Optional::|Objects::", "of|ofNullable|requireNonNull", ReturnFirstArgument},
    {"::", "requireNotNull|checkNotNull", ReturnFirstArgument},
    {"Optional::", "empty", [](Call& call) { return NullDatum(call.span); }},
    {"Any", "orElse|orElseGet|requireNonNullElse", OrElse},
    {"Any", "orElseThrow", ReturnReceiver},
    {"Any", "apply|also", Also},
    {"Any", "let|ifPresent|ifAvailable", [](Call& call) { return RunOn(call, call.receiver, call[0], false); }},
    {"Any", "run",
     [](Call& call) { return call.size() == 1 ? RunOn(call, call.receiver, call[0], true) : ReturnUnknown(call); }},
    {"::", "with", [](Call& call) { return RunOn(call, call[0], call[1], true); }},
    {"::", "run|lazy|runCatching", [](Call& call) { return call.run.Apply(call[call.size() - 1], {}, call.span); }},
});

}  // namespace

const ApiTable& Rows() {
  static const ApiTable kTable = [] {
    std::vector<std::span<const ApiRow>> own = BuiltinRows();
    own.insert(own.end(), {kRuntimeRows, KotlinRows(), NameRows(), HolderRows(), LombokRows(), TypesafeRows(),
                           KtorRows(), MapperRows(), KonfigRows(), InjectionRows(), VertxRows(), ThreadRows()});
    return ApiTable(WithClientRows(kLanguage.name, std::move(own)));
  }();
  return kTable;
}

const ApiTable& JvmEvaluator::Rows() const { return jvm::Rows(); }

Datum EnumConstant(Call& call) {
  if (call.name != Upper(call.name)) return {.unassigned = true};
  Datum constant = call.run.NewObject("Enum", call.span);
  constant.object->class_name = call.receiver.value.text;
  constant.object->fields["<name>"].datum = KnownDatum(std::string(call.name), call.span);
  return constant;
}

Datum UnseenObject(Call& call, std::string api) {
  Datum made = call.run.NewObject(std::move(api), call.span);
  made.object->incomplete = true;
  return made;
}

}  // namespace kafkalint::jvm
