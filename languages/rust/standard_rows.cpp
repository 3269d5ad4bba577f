#include <array>

#include "languages/rust/language.h"
#include "languages/rust/rows.h"
#include "model/path.h"
#include "model/text.h"
#include "resolve/builtins/containers.h"
#include "resolve/builtins/documents.h"
#include "resolve/builtins/maps.h"
#include "resolve/builtins/variables.h"
#include "resolve/code/client_api.h"
#include "resolve/code/operators.h"
#include "resolve/code/waits.h"

// The standard library and Tokio: variables, files, holders, time and channels.
namespace kafkalint::rust {
namespace {

Datum GetVariable(Call& call) {
  const Datum value = EnvironmentVariable(call, call[0]);
  return value.IsNull() && !call.name.ends_with("_os") ? NoResult(call.span) : value;
}

Datum LoadDotEnv(Call& call) {
  LoadEnvironmentFile(call, call.size() > 0 ? call[0].value : Value::Known(".env"), call.name.ends_with("override"));
  return call.Unknown();
}

/// Cargo sets these variables for the compiler.
Datum BuildVariable(Call& call) {
  Loader& loader = call.run.program().loader();
  const Package* package = loader.Shared<Packages>().Of(loader.Path(call.span.file));
  if (package != nullptr && call[0].value.Is("CARGO_PKG_NAME")) return KnownDatum(package->name, call.span);
  if (package != nullptr && call[0].value.Is("CARGO_MANIFEST_DIR"))
    return KnownDatum(std::string(kRepositoryRoot) + std::string(package->folder), call.span);
  return call.Unknown();
}

Datum IncludedFile(Call& call) {
  const std::optional<std::string> path =
      JoinPath(Folder(call.run.program().loader().Path(call.span.file)), call[0].value.text);
  if (!path || !call[0].IsScalar()) return call.Unknown();
  return NewProgramFile(call, KnownDatum(std::string(kRepositoryRoot) + *path, call.span));
}

/// `file.read_to_string(&mut text)`
Datum ReadInto(Call& call) {
  if (call[0].place != nullptr) RustRun(call).WriteSlot(*call[0].place, call.receiver);
  return call.Unknown();
}

/// Any thread may change what a lock guards.
Datum Guarded(Call& call) {
  if (HoldsClient(call[0].object)) return call[0];
  call.run.Escape(call[0], call.span);
  return call[0].object != nullptr ? call[0] : call.Unknown();
}

/// Whoever comes first fills it.
Datum GetOrInit(Call& call) {
  Object& cell = call.self();
  if (!std::exchange(cell.touched, true)) {
    call.run.Detached(
        [&] { cell.fields["value"].datum = call.name == "set" ? call[0] : RustRun(call).CallWith(call[0], {}, call); });
  }
  if (call[0].IsFunction()) call[0].object->touched = true;
  return call.name == "set" || cell["value"].unassigned ? call.Unknown() : cell["value"];
}

template <std::int64_t kMillis>
Datum DurationOf(Call& call) {
  Datum duration = call.run.NewObject("Duration", call.span);
  const Datum unit = KnownDatum(std::to_string(kMillis), {}, ValueType::kLong);
  const Datum count = call.name.ends_with("ZERO") ? KnownDatum("0", call.span, ValueType::kLong) : call[0];
  duration.object->fields["millis"].datum = kMillis == 1 ? count : ApplyBinary("*", count, unit, call.span);
  return duration;
}

/// A method as a function, as in `.map(String::as_str)` or `Arc::clone(&x)`.
Datum CallByPath(Call& call) {
  const std::size_t dot = call.name.rfind('.');
  if (dot == std::string_view::npos || call.size() == 0 ||
      !IsAmong(call.name.substr(0, dot), "String str ToString ToOwned Into Clone AsRef Option Result Arc Rc Vec"))
    return {.unassigned = true};
  Call method{call.run, call.scope, call.span, call.name.substr(dot + 1), call[0]};
  method.arguments.assign(call.arguments.begin() + 1, call.arguments.end());
  return call.run.Dispatch(method);
}

Datum NewChannel(Call& call) { return NewTuple(call, {call.run.NewObject("Channel", call.span), call.Unknown()}); }

Datum SendOnChannel(Call& call) {
  Call sending = call;
  sending.name = "<send>";
  call.run.tracer().NoteMethodCall(sending);
  for (const Datum& argument : call.arguments) {
    if (HoldsClient(argument.object)) call.run.Escape(argument, call.span);
  }
  return call.Unknown();
}

Effect* SendBehind(const Call& call) {
  Effect* effect = call[0].result_of ? &call.run.tracer().EffectOf(*call[0].result_of) : nullptr;
  return effect != nullptr && effect->kind == Effect::Kind::kSent ? effect : nullptr;
}

/// The future of a send is dropped. That of an `async fn` then never runs.
Datum Discard(Call& call) {
  if (Effect* send = SendBehind(call); send != nullptr && call[0].result_of->awaits > 0) {
    send->awaited = send->is_checked = false;
    send->is_started = call[0].type.name != kLazyFuture;
  }
  return call[0];
}

Datum IgnoreOutcome(Call& call) {
  if (Effect* send = SendBehind(call)) send->is_checked = false;
  return call.Unknown();
}

Datum Forgive(Call& call) {
  if (call.run.tracer().HasJustWorked()) call.run.tracer().Note(Effect::Kind::kForgiven, call.span);
  return call.Unknown();
}

constexpr auto kStandardRows = std::to_array<ApiRow>({
    {"::", "print!", [](Call& call) { return call.Unknown(); }},
    {"::", "drop|std.mem.drop", [](Call& call) { return call.Unknown(); }},
    {"::", "<discard>", Discard},
    {"::", "<ignore>", IgnoreOutcome},
    {"::", "<forgive>", Forgive},
    {"::", "*", CallByPath},
    {"::", "Default.default", [](Call& call) { return call.run.NewObject("Default", call.span); }},
    {"Any", "clone|to_owned|to_vec|cloned", [](Call& call) { return RustRun(call).CopyOf(call.receiver); }},
    {"Any",
     "into|try_into|as_ref|as_mut|as_str|as_deref|as_deref_mut|as_slice|as_bytes|borrow|borrow_mut|deref|copied|"
     "into_owned|into_inner|get_ref|lock|transpose|expose_secret|to_str|to_string_lossy|to_path_buf|as_path|display|"
     "instrument|in_current_span|boxed|fuse",
     ReturnReceiver},
    {"Any", "read|write", [](Call& call) { return call.size() == 0 ? call.receiver : RustRun(call).CallUnseen(call); }},
    {"::",
     "Arc.new|Arc.from|Rc.new|Box.new|Box.pin|Box.leak|Pin.new|actix_web.Data.new|actix_web.Data.from|Path.new|"
     "PathBuf.from|BufReader.new|usize.from|u64.from|i64.from|i32.from|usize.try_from|i32.try_from|tokio.pin!|pin!|"
     "pin_mut!|axum.routing.get|axum.routing.post|axum.routing.put|axum.routing.patch|axum.routing.delete",
     ReturnFirstArgument},
    {"::", "Mutex.new|RwLock.new|RefCell.new", Guarded},
    {"::", "Lazy.new|LazyLock.new|LazyCell.new", [](Call& call) { return RustRun(call).CallWith(call[0], {}, call); }},
    {"::", "OnceLock.new|OnceCell.new|OnceCell.const_new",
     [](Call& call) { return call.run.NewObject("OnceCell", call.span); }},
    {"OnceCell", "get_or_init|get_or_try_init|set", GetOrInit},
    {"OnceCell", "get", [](Call& call) { return call.self().touched ? call.self()["value"] : call.Unknown(); }},
    {"::", "std.env.var|std.env.var_os|dotenv.var|dotenvy.var", GetVariable},
    {"::", "std.env.vars|dotenv.vars|dotenvy.vars",
     [](Call& call) {
       Call walk{call.run, call.scope, call.span, "iter", Environment(call)};
       return call.run.Dispatch(walk);
     }},
    {"::", "std.env.set_var",
     [](Call& call) {
       PutEntry(call, *Environment(call).object, call[0], call[1]);
       return call.Unknown();
     }},
    {"::",
     "dotenv.dotenv|dotenv.from_filename|dotenv.from_path|dotenvy.dotenv|dotenvy.from_filename|dotenvy.from_path|"
     "dotenvy.dotenv_override|dotenvy.from_filename_override|dotenvy.from_path_override",
     LoadDotEnv},
    {"::", "env!", BuildVariable},
    {"::", "include_str!|include_bytes!", IncludedFile},
    {"::", "std.fs.read_to_string|std.fs.read|tokio.fs.read_to_string|tokio.fs.read|File.open",
     [](Call& call) { return NewProgramFile(call, call[0]); }},
    {"File", "read_to_string|read_to_end", ReadInto},
    {"::", "Duration.from_millis", DurationOf<1>},
    {"=", "Duration.ZERO", DurationOf<1>},
    {"::", "Duration.from_secs", DurationOf<1'000>},
    {"::", "Duration.from_mins", DurationOf<60'000>},
    {"Duration", "as_millis", [](Call& call) { return call.self()["millis"]; }},
    {"::", "std.thread.sleep|tokio.time.sleep|async_std.task.sleep", SleepFor<1000>},
    {"::", "tokio.time.interval|tokio.time.interval_at",
     [](Call& call) {
       call.run.tracer().Note(Effect::Kind::kLingered, call.span);
       return call.Unknown();
     }},
    {"::", "tokio.time.timeout|tokio.time.timeout_at|async_std.future.timeout", [](Call& call) { return call[1]; }},
    {"::",
     "tokio.sync.mpsc.channel|tokio.sync.mpsc.unbounded_channel|std.sync.mpsc.channel|std.sync.mpsc.sync_channel|"
     "crossbeam_channel.bounded|crossbeam_channel.unbounded|flume.bounded|flume.unbounded|async_channel.bounded|"
     "async_channel.unbounded",
     NewChannel},
    {"Channel", "send|try_send|send_async|blocking_send", SendOnChannel},
});

}  // namespace

const ApiTable& Rows() {
  static const ApiTable kTable(WithClientRows(kLanguage.name, {ContainerRows(), kStandardRows, OptionRows(), TextRows(),
                                                               CollectionRows(), ClapRows(), SourceRows()}));
  return kTable;
}

}  // namespace kafkalint::rust
