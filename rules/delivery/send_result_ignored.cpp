#include <fmt/core.h>

#include <algorithm>

#include "rules/rule.h"
#include "rules/support/client_life.h"

namespace kafkalint::send_result_ignored {
namespace {

using enum Effect::Kind;

/// Failures reach the program by a way that all its sends share.
bool IsToldOfAll(const Lives& lives, const Application& application, const Client& producer) {
  for (const char* key : {"dr_msg_cb", "dr_cb", "on_delivery"}) {
    if (producer.settings.Find(key) != nullptr) return true;
  }
  const auto reports = producer.library->sending.reports;
  const auto is_read = [&](const Reports& each) {
    return !each.are_taken_by_flush && !lives.NeverHappens(application, producer, {each.taken_by});
  };
  return reports != nullptr &&
         (producer.settings.visibility() == Visibility::kOpen || std::ranges::any_of(reports(producer), is_read));
}

void Check(const System& system, Findings& findings) {
  const Lives lives(system);
  for (const Application& application : system.applications) {
    for (const Client& producer : application.clients) {
      const std::string_view remedy = producer.library->sending.check_remedy;
      const auto send = std::ranges::find_if(producer.trace, [](const Effect& effect) {
        return effect.kind == kSent && !effect.is_checked && effect.is_started;
      });
      if (send == producer.trace.end() || remedy.empty() || application.is_guess ||
          FirstEffect(producer.trace, kHandedOn) != nullptr)
        continue;
      // A transaction fails as a whole.
      if (producer.transaction_id_prefix || FindSetting(producer, producer.library->transactions.id) != nullptr ||
          IsToldOfAll(lives, application, producer))
        continue;
      findings.push_back({.span = send->span,
                          .subject = "result",
                          .message = "nothing looks at the result of this send, so the program goes on as if a refused "
                                     "record had been written",
                          .help = producer.maker == &kCodeMaker
                                      ? std::string(remedy)
                                      : "wait for the future that the send returns, or give it a callback",
                          .related = {{producer.span, "the producer is made here"}},
                          .profiles = application.profiles});
    }
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "send-result-ignored",
    .severity = Severity::kWarning,
    .preset = "production",
    .summary = "Nothing looks at whether a send succeeded.",
    .why =
        R"(A send can fail long after the call has returned: the record is too large, the topic is missing, or the brokers stay away. The
failure then goes only to the send's future or callback. A flush does not report it.

The rule reports the first such send of each producer. It is silent for a transactional producer, whose commit fails instead.
Metrics and logs are often sent this way on purpose, so this is an opinion.)",
    .bad = R"code(-- import_stock.py --
from kafka import KafkaProducer

producer = KafkaProducer(bootstrap_servers="kafka:9092")
producer.send("stock", b"item")
producer.flush()
)code",
    .good = R"code(-- import_stock.py --
from kafka import KafkaProducer

producer = KafkaProducer(bootstrap_servers="kafka:9092")
producer.send("stock", b"item").get()
producer.flush()
)code",
    .check = Check,
};

}  // namespace kafkalint::send_result_ignored
