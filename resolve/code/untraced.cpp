#include <algorithm>
#include <array>

#include "model/memo.h"
#include "model/text.h"
#include "resolve/code/tracer.h"

// A rule says that something never happens only if no call of that name has escaped the trace.
namespace kafkalint {
namespace {

using enum Effect::Kind;

constexpr auto kLockWords =
    std::to_array<std::string_view>({"synchronized", "Synchronized", "Lock", "Mutex", "Semaph"});

/// What a call of this name would do to a client.
std::optional<Effect::Kind> KindByName(std::string_view written) {
  if (written.size() > 32) return std::nullopt;
  const std::string lower = Lower(written);
  std::string_view name = lower;
  if (name.starts_with("rd_kafka_")) name.remove_prefix(std::string_view("rd_kafka_").size());
  if (name.starts_with("flush") || name.starts_with("outq_len")) return kFlushed;
  if (name.starts_with("commit") || name.starts_with("acknowledge") || name.starts_with("sendoffsets") ||
      name.starts_with("send_offsets"))
    return kCommitted;
  if (IsAmong(name, "close stop destroy")) return kClosed;
  if (IsAmong(name, "poll events successes queue_poll")) return kPolled;
  if (IsAmong(name, "begintransaction begin_transaction begintxn transaction")) return kBegun;
  if (name == "errors") return kErrorsRead;
  if (name.starts_with("seek")) return kSought;
  if (IsAmong(
          name,
          "store_offsets offsets_store offset_store storeoffset storeoffsets storemessage markmessage markoffset") ||
      name.starts_with("markcommit") || name.starts_with("store_offset"))
    return kStored;
  return std::nullopt;
}

bool IsNamedLikeAClient(const Expr& receiver) {
  const std::string name = Lower(receiver.text);
  return std::ranges::any_of(std::array{"produc", "consum", "kafka", "reader", "writer", "client", "session"},
                             [&](const char* word) { return Contains(name, word); });
}

/// A result of a library's function is no client, unless the client was handed on before.
bool MayBeAClient(const Datum& receiver) {
  if (const Object* object = receiver.object) {
    const bool is_unseen = object->kind == Object::Kind::kLibrary && !object->client && object->incomplete;
    return is_unseen && object->api.starts_with("Kafka");
  }
  const std::string_view type = AfterLast(receiver.type.name, '.');
  if (type.size() > 1 && !Contains(type, "Producer") && !Contains(type, "Consumer") && !type.ends_with("Closeable"))
    return false;
  return receiver.value.cause.kind != Cause::kCall && !receiver.result_of && !receiver.value.IsKnown();
}

/// A call, or a method as a value, whose name would make it an effect on a client.
struct Suspect {
  Span span;
  Effect::Kind kind = kMade;
  /// Otherwise it counts only in a file that has effects.
  bool is_likely = false;
  bool is_at_exit = false;
  /// The parts of each `if` around it.
  std::vector<const Expr*> branches;
};

void FindSuspects(const Expr& code, std::vector<const Expr*>& branches, std::vector<Suspect>& found) {
  const auto note = [&](const Expr& part, bool is_at_exit) {
    const bool is_function = part.text.starts_with("rd_kafka_");
    if (const std::optional<Effect::Kind> kind = part[0] || is_function ? KindByName(part.text) : std::nullopt)
      found.push_back({part.span, *kind, is_function || IsNamedLikeAClient(part[0]), is_at_exit, branches});
  };
  if (code.kind == Expr::Kind::kCall || code.kind == Expr::Kind::kReference) note(code, false);
  for (const Expr& part : code.operands) {
    // A method may be passed as a value.
    const bool is_argument =
        code.kind == Expr::Kind::kNamed || (code.kind == Expr::Kind::kCall && &part != code.operands.data());
    if (is_argument && part.kind == Expr::Kind::kField) note(part, code[0].text == "atexit");
    if (code.kind == Expr::Kind::kIf) branches.push_back(&part);
    FindSuspects(part, branches, found);
    if (code.kind == Expr::Kind::kIf) branches.pop_back();
  }
}

std::vector<Suspect> SuspectsIn(const CodeFile& file) {
  std::vector<Suspect> found;
  std::vector<const Expr*> branches;
  for (const Class& type : file.classes) {
    for (const Function& function : type.functions) FindSuspects(function.body, branches, found);
    for (const Expr& block : type.static_blocks) FindSuspects(block, branches, found);
  }
  return found;
}

/// Many runs pass through the same files. By the id of a file that the loader keeps.
struct SuspectsByFile : Memo<FileId, std::vector<Suspect>> {
  explicit SuspectsByFile(Loader& /*loader*/) {}
};

}  // namespace

void Tracer::NoteAttributed(const Call& call) {
  const std::optional<Effect::Kind> kind = KindByName(call.name);
  if (!kind) return;
  attributed_.insert(call.span);
  const bool is_function = call.name.starts_with("rd_kafka_");
  const bool is_unseen_ack = call.name == "acknowledge" && call.receiver.object == nullptr;
  if (is_unseen_ack || MayBeAClient(is_function ? call[0] : call.receiver)) application_.untraced.insert(*kind);
}

void Tracer::ListUntraced(Loader& loader, const CodeFile& file, const std::set<FileId>& files_of_effects) {
  // A unit that is linked from several files has no id.
  const auto search = [&] { return SuspectsIn(file); };
  const std::vector<Suspect> of_linked = file.id == kNoFile ? search() : std::vector<Suspect>();
  for (const Suspect& each : file.id == kNoFile ? of_linked : loader.Shared<SuspectsByFile>().Of(file.id, search)) {
    if (attributed_.contains(each.span) || (!each.is_likely && !files_of_effects.contains(each.span.file))) continue;
    const bool is_skipped = std::ranges::any_of(each.branches, [&](auto* branch) { return skipped_.contains(branch); });
    (each.is_at_exit || is_skipped ? application_.skipped : application_.untraced).insert(each.kind);
  }
}

void Tracer::Finish(Loader& loader) {
  std::set<FileId> files_of_effects;
  bool runs_own_client = false;
  for (Client& client : application_.clients) {
    const bool polls = std::ranges::count(client.trace, kPolled, &Effect::kind) > 0;
    if (client.maker != &kCodeMaker && !polls) continue;
    runs_own_client = true;
    std::map<FileId, bool> has_locks;
    for (Effect& effect : client.trace) {
      const auto [file, is_new] = has_locks.try_emplace(effect.span.file);
      if (is_new && polls && client.role == Role::kConsumer) file->second = loader.Mentions(file->first, kLockWords);
      effect.may_be_locked = file->second;
      files_of_effects.insert(effect.span.file);
    }
  }
  for (const Effect& effect : application_.trace) {
    const bool is_of_ack = effect.kind == kCommitted || effect.kind == kHandedOn;
    if (is_of_ack && !effect.IsIn(Frame::Kind::kRecord)) application_.untraced.insert(kCommitted);
  }
  if (!runs_own_client) {
    std::erase_if(application_.trace, [](const Effect& effect) { return !effect.IsIn(Frame::Kind::kRecord); });
    return;
  }
  for (const CodeFile* file : files_) ListUntraced(loader, *file, files_of_effects);
}

}  // namespace kafkalint
