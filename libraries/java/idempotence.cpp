#include <utility>

#include "libraries/java/checks.h"

namespace kafkalint::java_client {

/// Before 3.0 the defaults of acks and retries gave way to idempotence, so only what is set can be in its way.
std::vector<IdempotenceObstacle> IdempotenceObstacles(const Owner& owner) {
  if (owner.role != Role::kProducer) return {};
  const Effective idempotence = owner.Get("enable.idempotence");
  const std::optional<Place> transactions = TransactionsOf(owner);
  if (transactions && IsStated(idempotence) && idempotence.Is("false"))
    return {{.obstacle = idempotence,
             .remedy = "remove enable.idempotence, or set it to true",
             .transactions = transactions}};
  if (!transactions && !idempotence.Is("true")) return {};

  std::vector<IdempotenceObstacle> found;
  const auto add = [&](const Effective& obstacle, std::string remedy, bool is_always_refused) {
    const bool is_refused = transactions || idempotence.setting != nullptr || is_always_refused;
    if (!is_refused && obstacle.setting->route == Route::kImplied) return;
    if (!transactions) remedy += ", or set enable.idempotence to false";
    found.push_back({obstacle, idempotence, std::move(remedy),
                     is_refused ? Consequence::kRefused : Consequence::kHarmless, transactions, true});
  };
  if (const Effective acks = owner.Get("acks"); IsStated(acks) && HasWeakAcks(acks))
    add(acks, "set acks to all", false);
  if (const Effective retries = owner.Get("retries"); IsStated(retries) && retries.AsInteger() == 0)
    add(retries, "remove retries, and bound the wait with delivery.timeout.ms", false);
  if (const Effective in_flight = owner.Get("max.in.flight.requests.per.connection");
      in_flight.AsInteger() > kMostInFlightWhenIdempotent)
    add(in_flight, "allow at most 5 requests in flight", owner.release >= Version{4, 0});
  return found;
}

}  // namespace kafkalint::java_client
