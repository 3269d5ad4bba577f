#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <tuple>
#include <vector>

#include "model/application.h"
#include "model/trace.h"
#include "resolve/code/call.h"

namespace kafkalint {

/// When a call to a client is done.
enum class Completion : std::uint8_t {
  kBlocks,          ///< When it returns.
  kFuture,          ///< When its result has been awaited.
  kFutureOfFuture,  ///< When the result of that has been awaited too.
  kBackground,      ///< Later, and its result does not tell when.
};

/// Writes the effect traces while the evaluator runs. Its parts are tracer.cpp, record_flow.cpp and untraced.cpp.
class Tracer {
 public:
  explicit Tracer(Application& application) : application_(application) {}

  /// The evaluator keeps it up to date.
  std::vector<Frame>& path() { return path_; }

  /// Nothing where `holder` is no client. An effect that happens again in the same threads and loops is kept once.
  std::optional<EffectResult> Add(const Object* holder, Effect::Kind kind, Span span,
                                  Completion completion = Completion::kBlocks);
  /// Adds an effect to the application's own trace.
  EffectResult Note(Effect::Kind kind, Span span) { return Add(EffectResult::kNoClient, kind, span); }
  Effect& EffectOf(const EffectResult& result) const { return TraceOf(result.client)[result.effect]; }
  /// The code waits for the value. Returns what the result of that stands for.
  std::optional<EffectResult> Await(const Datum& value);
  /// Whether the newest effect is that a function works on a record.
  bool HasJustWorked() const { return steps_ > 0 && EffectOf(newest_).is_work; }

  // record_flow.cpp
  /// Whether it is what a poll returned, a part of that, or made of it.
  bool IsRecord(const Datum& value) const { return RecordIn(value).has_value(); }
  /// Sees `future.get()`, `records.forEach(handler)` and `queue.put(record)`. Returns what the result stands for.
  std::optional<EffectResult> NoteMethodCall(const Call& call);
  /// What a field or a getter of the value stands for.
  std::optional<EffectResult> PartOf(const Datum& value, std::string_view name, Span span) const;
  /// A function gets these values, and so handles any records among them.
  void NotePassed(std::span<const Datum> arguments, Span call, bool is_work = false);
  /// The same for a library's function, by whose name it is told whether it works on them.
  void NotePassedToLibrary(std::span<const Datum> arguments, const Call& call);
  /// What a call makes of a record stands for the record too.
  void Derive(const Call& call, Datum& result) const;

  // untraced.cpp
  void NoteFile(const CodeFile* file) { files_.insert(file); }
  void NoteSkipped(const Expr& branch) { skipped_.insert(&branch); }
  /// The call ran, and its receiver is either a client or surely none.
  void NoteAttributed(const Call& call);
  /// Lists the calls that may be a client's and were not traced, and drops what no rule reads.
  void Finish(Loader& loader);

 private:
  std::vector<Effect>& TraceOf(std::uint32_t client) const;
  EffectResult Add(std::uint32_t client, Effect::Kind kind, Span span);
  std::optional<EffectResult> RecordIn(const Datum& value) const;
  void ListUntraced(Loader& loader, const CodeFile& file, const std::set<FileId>& files_of_effects);

  Application& application_;
  std::vector<Frame> path_;
  /// By the client, the kind, the place and a hash of the path.
  std::map<std::tuple<std::uint32_t, Effect::Kind, Span, std::size_t>, std::uint32_t> positions_;
  std::uint32_t steps_ = 0;
  EffectResult newest_;
  std::set<const CodeFile*> files_;
  std::set<Span> attributed_;
  std::set<const Expr*> skipped_;
};

/// Puts the effects of its lifetime in a frame.
class InFrame {
 public:
  InFrame(Tracer& tracer, Frame frame) : path_(tracer.path()) { path_.push_back(frame); }
  ~InFrame() { path_.pop_back(); }
  InFrame(const InFrame&) = delete;
  InFrame& operator=(const InFrame&) = delete;

 private:
  std::vector<Frame>& path_;
};

/// Traces the call as an effect on `client`, and returns its unknown result.
Datum TraceCall(Call& call, const Datum& client, Effect::Kind kind, Completion completion = Completion::kBlocks);
/// The same for a poll. One of a producer that is given a timeout of 0 is not awaited. The unit is in microseconds.
Datum TracePoll(Call& call, const Datum& client, const Datum& timeout, double unit = 1000);
/// Marks the send whose result this is as checked, where it is given a callback.
Datum WithCallback(Call& call, Datum sent, const Datum& callback);

/// The row of a client's method that has this effect and changes no setting.
template <Effect::Kind kKind, Completion kCompletion = Completion::kBlocks>
Datum Traced(Call& call) {
  return TraceCall(call, call.receiver, kKind, kCompletion);
}

}  // namespace kafkalint
