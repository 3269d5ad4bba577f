#include <fmt/core.h>

#include "rules/support/client_life.h"
#include "rules/support/owner.h"

namespace kafkalint::send_outside_transaction {
namespace {

using enum Effect::Kind;

/// A request, or a bean's method that no code in view calls. A listener's container may have begun one.
const Frame* StartOutside(const Effect& send) {
  using enum Frame::Kind;
  if (send.IsIn(kTransaction) || send.IsIn(kCallback) || send.IsIn(kRecord)) return nullptr;
  const Frame* request = Innermost(send.path, kRequest);
  return request != nullptr ? request : Innermost(send.path, kManaged);
}

void CheckProducer(const Lives& lives, const Application& application, const Client& producer, Findings& findings) {
  const bool is_own = producer.maker == &kCodeMaker;
  const std::optional<Owner> owner = OwnerOf(application, producer);
  const std::optional<Place> transactions = owner ? TransactionsOf(*owner) : std::nullopt;
  const std::string_view begin_call = producer.library->sending.begin_call;
  if (!transactions || begin_call.empty() || !lives.NeverHappens(application, producer, {kBegun}) ||
      EffectiveValue(producer, "transactional.id").Is(""))
    return;
  for (const Effect* send : EffectsOf(producer.trace, kSent)) {
    const Frame* start = is_own ? nullptr : StartOutside(*send);
    if (!is_own && start == nullptr) continue;
    findings.push_back(
        {.span = send->span,
         .subject = "transaction",
         .message =
             fmt::format("the producer has a {}, and no transaction is open at this send, so the record is refused",
                         transactions->message),
         .help = is_own ? fmt::format("call {} before the send, and commit after it; or remove the id", begin_call)
                        : "send inside executeInTransaction, or in a @Transactional method that another bean calls",
         .related = {{transactions->span, "this makes the producer transactional"},
                     {start != nullptr ? start->span : Span(), "no transaction begins on the way from here"}},
         .profiles = application.profiles});
    if (is_own) return;
  }
}

void Check(const System& system, Findings& findings) {
  const Lives lives(system);
  for (const Application& application : system.applications) {
    for (const Client& client : application.clients) {
      if (FirstEffect(client.trace, kSent) != nullptr && !application.is_guess)
        CheckProducer(lives, application, client, findings);
    }
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "send-outside-transaction",
    .severity = Severity::kWarning,
    .summary = "A transactional producer sends while no transaction is open.",
    .why = R"(A producer with a `transactional.id` takes records only inside a transaction. Outside one, the send fails.

In Spring, `transaction-id-prefix` makes every `KafkaTemplate` of that factory transactional. A send from a web request then throws
`No transaction is in process`. `@Transactional` does not help on a method that its own bean calls, because that call passes no proxy.

The rule is silent where a caller that was not read may have begun a transaction, and where the template allows sends without one.)",
    .bad = R"code(-- import_stock.py --
from confluent_kafka import Producer

producer = Producer({"bootstrap.servers": "kafka:9092", "transactional.id": "stock-import"})
for number in range(10):
    producer.produce("stock", f"item-{number}")
producer.flush()
)code",
    .good = R"code(-- import_stock.py --
from confluent_kafka import Producer

producer = Producer({"bootstrap.servers": "kafka:9092", "transactional.id": "stock-import"})
producer.init_transactions()
producer.begin_transaction()
for number in range(10):
    producer.produce("stock", f"item-{number}")
producer.commit_transaction()
)code",
    .check = Check,
};

}  // namespace kafkalint::send_outside_transaction
