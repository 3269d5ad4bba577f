#include <fmt/core.h>

#include <algorithm>

#include "rules/rule.h"
#include "rules/support/client_life.h"

namespace kafkalint::send_after_close {
namespace {

using enum Effect::Kind;

/// What runs the send again after the close: a frame that repeats, or one with no span for their plain order.
std::optional<Frame> WayBack(const Effect& made, const Effect& close, const Effect& send) {
  const auto [own, other] = std::ranges::mismatch(close.path, send.path);
  const auto is_rare = [](const Frame& frame) {
    return frame.kind != Frame::Kind::kTry && frame.kind != Frame::Kind::kFinally;
  };
  if (close.thread() != send.thread() || std::any_of(own, close.path.end(), is_rare)) return std::nullopt;
  const FramePath shared(close.path.begin(), own);
  const Frame* loop = Innermost(shared, &Frame::Repeats);
  const bool is_in_branch =
      loop != nullptr && Innermost(FramePath(loop, shared.data() + shared.size()), Frame::Kind::kBranch) != nullptr;
  if (loop != nullptr && loop->rounds != 1 && !is_in_branch && std::ranges::count(made.path, *loop) == 0) return *loop;
  return send.last_step > close.step && loop == nullptr ? std::optional(Frame()) : std::nullopt;
}

void CheckProducer(const Application& application, const Client& producer, Findings& findings) {
  const std::string_view failure = producer.library->sending.after_close;
  const Effect* close = FirstEffect(producer.trace, kClosed);
  // Another producer may take its place before the next round.
  const auto may_replace_it = [&](const Client& other) {
    return &other != &producer && other.role == Role::kProducer && !other.trace.empty() &&
           other.trace.front().step > close->step;
  };
  if (failure.empty() || close == nullptr || std::ranges::any_of(application.clients, may_replace_it)) return;
  for (const Effect* send : EffectsOf(producer.trace, kSent)) {
    const std::optional<Frame> way = WayBack(producer.trace.front(), *close, *send);
    if (!way) continue;
    findings.push_back(
        {.span = close->span,
         .subject = "close",
         .message = fmt::format("the producer is closed here and then used again, so each later send {}", failure),
         .help = "flush here, and close the producer once, when the program ends",
         .related = {{producer.span, "the producer is made here"},
                     {send->span, "it sends here"},
                     {way->span, "this runs both again"}},
         .profiles = application.profiles});
    return;
  }
}

void Check(const System& system, Findings& findings) {
  ForEachOwnProducer(system, [&](const Application& application, const Client& producer) {
    CheckProducer(application, producer, findings);
  });
}

}  // namespace

extern const Rule kRule = {
    .id = "send-after-close",
    .severity = Severity::kWarning,
    .summary = "A producer is closed, and then sends again.",
    .why =
        R"(A closed producer refuses every record. The usual cause is a helper or a request handler that closes a shared producer after its send.
The first record arrives, and no other does.

The rule needs the close and the send in one thread, and no condition on the close.)",
    .bad = R"code(-- import_stock.py --
from kafka import KafkaProducer

producer = KafkaProducer(bootstrap_servers="kafka:9092")


def send(item):
    producer.send("stock", item)
    producer.close()


for number in range(10):
    send(b"item")
)code",
    .good = R"code(-- import_stock.py --
from kafka import KafkaProducer

producer = KafkaProducer(bootstrap_servers="kafka:9092")


def send(item):
    producer.send("stock", item)
    producer.flush()


for number in range(10):
    send(b"item")
)code",
    .check = Check,
};

}  // namespace kafkalint::send_after_close
