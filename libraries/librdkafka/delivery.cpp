#include "libraries/librdkafka/delivery.h"

namespace kafkalint::librdkafka {
namespace {

/// The size of the channel behind Events() in Go, unless go.events.channel.size is set.
constexpr std::int64_t kGoEvents = 1'000'000;

/// A record stays in the queue until its report is served.
std::vector<Reports> ReportsInQueue(const Client& producer, Span turned_on, std::string_view consequence,
                                    std::string_view remedy) {
  const std::optional<std::int64_t> capacity = EffectiveValue(producer, "queue.buffering.max.messages").AsInteger();
  // Every release reports successes too by default, also those before the catalog.
  const Setting* only_errors = producer.settings.Find("delivery.report.only.error");
  const bool reports_all = only_errors != nullptr ? only_errors->value.AsBool() == false
                                                  : producer.settings.visibility() != Visibility::kOpen;
  if (!reports_all || capacity == 0) return {};
  return {{.span = turned_on,
           .capacity = capacity,
           .name = "delivery reports",
           .consequence = consequence,
           .remedy = remedy,
           .are_taken_by_flush = true}};
}

std::vector<Reports> ReportsToCallback(const Client& producer) {
  const Setting* callback = producer.settings.Find("dr_msg_cb");
  if (callback == nullptr) callback = producer.settings.Find("dr_cb");
  if (callback == nullptr || producer.settings.Find("background_event_cb") != nullptr) return {};
  return ReportsInQueue(producer, callback->key_span, "every further send fails with Queue full",
                        "poll the producer with a timeout of 0 after each send");
}

/// The binding always has a callback of its own.
std::vector<Reports> ReportsToPython(const Client& producer) {
  if (producer.name == "AIOProducer") return {};
  return ReportsInQueue(producer, {}, "every further produce() raises BufferError",
                        "call poll(0) after each produce()");
}

std::vector<Reports> ReportsToGo(const Client& producer) {
  const Setting* reports = producer.settings.Find("go.delivery.reports");
  if (reports != nullptr && reports->value.AsBool() != true) return {};
  std::vector<Reports> found = ReportsInQueue(producer, {}, "every further Produce fails with Queue full",
                                              "read Events() in a goroutine, or set go.delivery.reports to false");
  const Setting* size = producer.settings.Find("go.events.channel.size");
  const std::optional<std::int64_t> events = size != nullptr ? size->value.AsInteger() : kGoEvents;
  for (Reports& each : found) {
    each.capacity = each.capacity && events ? std::optional(*each.capacity + *events) : std::nullopt;
    each.are_taken_by_flush = false;
    each.are_for_unchecked_sends = true;
  }
  return found;
}

/// The other producers have a thread that polls.
std::vector<Reports> ReportsToRust(const Client& producer) {
  if (producer.name != "BaseProducer") return {};
  return ReportsInQueue(producer, {}, "every further send fails with QueueFull",
                        "call poll(Duration::ZERO) after each send, or use a ThreadedProducer");
}

AutoCommit AutoCommitOf(const Client& consumer) {
  AutoCommit commits = AutoCommitBySwitch(consumer, AutoCommit::Kind::kPolled);
  if (commits.kind != AutoCommit::Kind::kPolled) return commits;
  const Effective stores = EffectiveValue(consumer, "enable.auto.offset.store");
  if (!stores.AsBool()) return {AutoCommit::Kind::kUnknown, stores};
  return *stores.AsBool() ? commits : AutoCommit{AutoCommit::Kind::kStored, stores};
}

}  // namespace

SendingBehaviour SendingOf(Wrapper wrapper) {
  switch (wrapper) {
    case Wrapper::kPython:
      return {"flush()",    true,  "pass on_delivery to produce(), and act on its error", ReportsToPython,
              LingerOf,     false, "init_transactions() and begin_transaction()",         true,
              "BufferError"};
    case Wrapper::kGo:
      return {"Flush until it returns 0",
              false,
              "read Events(), and act on each message's TopicPartition.Error",
              ReportsToGo,
              LingerOf,
              true,
              "InitTransactions and BeginTransaction",
              false,
              "",
              "returns an error"};
    // It has a thread that polls, and Dispose does not flush.
    case Wrapper::kDotnet:
      return {.flush_call = "Flush()",
              .check_remedy = "await ProduceAsync, or pass a delivery handler to Produce",
              .batch_timer = LingerOf,
              .outlives_its_variable = true,
              .begin_call = "InitTransactions and BeginTransaction"};
    case Wrapper::kRust:
      return {.flush_call = "flush()",
              .check_remedy = "await the delivery and act on its error, or give the producer a ProducerContext",
              .reports = ReportsToRust,
              .batch_timer = LingerOf,
              .begin_call = "init_transactions() and begin_transaction()",
              .drops_with_its_variable = true};
    case Wrapper::kCppkafka:
      return {.flush_call = "flush()"};
    // It has a thread that polls, and its destructor flushes.
    case Wrapper::kModernCpp:
      return {};
    default:
      return {"rd_kafka_flush(), or flush() in C++,",
              false,
              "set a delivery report callback, and act on its error",
              ReportsToCallback,
              LingerOf,
              true,
              "its functions to initialise and begin transactions"};
  }
}

ReadingBehaviour ReadingOf(Wrapper wrapper) {
  // It commits by rules of its own.
  if (wrapper == Wrapper::kModernCpp) return {};
  if (wrapper == Wrapper::kDotnet) {
    return {.auto_commit = AutoCommitOf,
            .commit_call = "Commit(result)",
            .store_call = "StoreOffset(result)",
            .manual_remedy = "set EnableAutoCommit to false",
            .poll_interval_key = "max.poll.interval.ms"};
  }
  if (wrapper == Wrapper::kRust) {
    return {.auto_commit = AutoCommitOf,
            .commit_call = "commit_message()",
            .store_call = "store_offset_from_message()",
            .manual_remedy = "set enable.auto.commit to false",
            .poll_interval_key = "max.poll.interval.ms"};
  }
  const bool is_go = wrapper == Wrapper::kGo;
  const bool is_python = wrapper == Wrapper::kPython;
  return {.auto_commit = AutoCommitOf,
          .commit_call = is_go       ? "CommitMessage"
                         : is_python ? "commit(message)"
                                     : "rd_kafka_commit_message(), or its C++ form,",
          .store_call = is_go       ? "StoreMessage"
                        : is_python ? "store_offsets(message)"
                                    : "rd_kafka_offsets_store(), or its C++ form,",
          .manual_remedy = "set enable.auto.commit to false",
          .poll_interval_key = "max.poll.interval.ms"};
}

}  // namespace kafkalint::librdkafka
