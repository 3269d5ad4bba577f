#include <fmt/core.h>

#include <algorithm>

#include "rules/support/consumption.h"

namespace kafkalint::consumer_shared_between_threads {
namespace {

using enum Effect::Kind;

const Frame* StartOf(const Effect& effect) { return Innermost(effect.path, &Frame::StartsThread); }

/// Unseen code may run a callback on any thread, the polling one included.
bool HasKnownThread(const Effect& effect) {
  return Innermost(InOwnThread(effect.path), Frame::Kind::kCallback) == nullptr;
}

/// Whether the thread of the call has waited for something, which may be the end of the polls.
bool HasWaited(const Consumption& consumption, const Effect& call) {
  return std::ranges::any_of(consumption.application->trace, [&](const Effect& wait) {
    return wait.kind == kWaited && wait.thread() == call.thread() && wait.step < call.last_step;
  });
}

bool MeetsPoll(const Consumption& consumption, const Effect& call) {
  const Effect& poll = *consumption.poll;
  if (call.thread() == poll.thread() || !HasKnownThread(call) || (call.may_be_locked && poll.may_be_locked))
    return false;
  const Frame* own = StartOf(call);
  const Frame* polling = StartOf(poll);
  const bool is_spawned = own != nullptr && own->IsSpawned();
  const bool polls_in_spawned = polling != nullptr && polling->IsSpawned();
  if (is_spawned && StartsWith(call.path, consumption.round)) return consumption.FindInTurn(kWaited) == nullptr;
  if (HasWaited(consumption, call)) return false;
  // One executor may have one thread.
  if (is_spawned)
    return own->kind == Frame::Kind::kThread || !polls_in_spawned || polling->kind == Frame::Kind::kThread;
  // A thread is often made before the consumer is set up, and started after that.
  const bool sets_up = call.kind == kSubscribed || call.kind == kSought || call.kind == kAsked || call.kind == kPolled;
  const bool is_callback = own != nullptr && own->kind == Frame::Kind::kEntry && call.kind != kClosed;
  return polls_in_spawned && !sets_up && !is_callback && (call.last_step > poll.step || call.IsIn(Frame::Kind::kEntry));
}

/// A loop that starts a thread in each round, all of which poll the one consumer.
const Frame* StarterOfSeveral(const Consumption& consumption) {
  const Effect& poll = *consumption.poll;
  const Frame* thread = StartOf(poll);
  if (thread == nullptr || !thread->IsSpawned() || poll.may_be_locked) return nullptr;
  const Frame* loop = Innermost(FramePath(poll.path.data(), thread), &Frame::Repeats);
  const bool is_shared =
      loop != nullptr && loop->kind == Frame::Kind::kItems && loop->rounds > 1 &&
      std::ranges::count(consumption.client->trace.front().path, *loop) == 0 &&
      std::ranges::count(consumption.application->clients, consumption.client->span, &Client::span) == 1 &&
      consumption.client->trace.front().loop() == Span();
  return is_shared ? loop : nullptr;
}

void CheckConsumption(const Consumption& consumption, Findings& findings) {
  const ReadingBehaviour& reading = consumption.reading();
  const Effect& poll = *consumption.poll;
  const bool keeps_polling = !consumption.round.empty() && consumption.round.back().IsLoop();
  if (reading.on_second_thread.empty() || consumption.IsManaged() || consumption.client->maker != &kCodeMaker ||
      !keeps_polling || !HasKnownThread(poll))
    return;
  const Place made = {consumption.client->span, "the consumer is made here"};
  if (const Frame* starter = StarterOfSeveral(consumption)) {
    findings.push_back({.span = poll.span,
                        .subject = "threads",
                        .message = fmt::format("{} threads poll one consumer, so a poll {}", starter->rounds,
                                               reading.on_second_thread),
                        .help = "give each thread a consumer of its own",
                        .related = {made, {poll.thread(), "each thread starts here"}},
                        .profiles = consumption.application->profiles});
    return;
  }
  for (const Effect& call : consumption.client->trace) {
    const bool takes_consumer = call.kind == kSubscribed || call.kind == kPolled || call.kind == kCommitted ||
                                call.kind == kClosed || call.kind == kSought || call.kind == kPaused ||
                                call.kind == kAsked;
    if (!takes_consumer || !MeetsPoll(consumption, call)) continue;
    findings.push_back(
        {.span = call.span,
         .subject = "thread",
         .message = fmt::format("the consumer is used here while another thread polls it, so the call {}{}",
                                reading.on_second_thread,
                                call.kind == kClosed      ? ", and the member does not leave its group"
                                : call.kind == kCommitted ? ", and the offsets are not committed"
                                                          : ""),
         .label = "a consumer belongs to one thread",
         .help =
             std::string(call.kind == kClosed
                             ? reading.stop_remedy
                             : "make this call in the thread that polls, and hand it what it needs through a queue"),
         .related = {made,
                     {poll.span, "the other thread polls here"},
                     {call.thread(), "this call's thread starts here"}},
         .profiles = consumption.application->profiles});
    return;
  }
}

void Check(const System& system, Findings& findings) {
  ForEachConsumption(system, [&](const Consumption& consumption) { CheckConsumption(consumption, findings); });
}

}  // namespace

extern const Rule kRule = {
    .id = "consumer-shared-between-threads",
    .severity = Severity::kWarning,
    .summary = "A consumer is used from a second thread while the first one polls.",
    .why = R"(Java's `KafkaConsumer` belongs to one thread at a time. Any call but `wakeup()` from another thread throws
`ConcurrentModificationException` while a poll runs. A consumer spends most of its time in a poll.

The usual cases are a shutdown hook that closes the consumer, and a worker that commits. The close then fails, so the group
waits for the session to time out. The commit fails, so the records come again.

The rule is silent where the second thread first waits for something, such as the end of the first. It is also silent where
both calls are in files that use locks. The consumers of librdkafka and the Go clients are safe to share.)",
    .bad = R"code(-- src/main/java/Main.java --
import java.time.Duration;
import java.util.*;
import org.apache.kafka.clients.consumer.*;
import org.apache.kafka.common.errors.WakeupException;
import org.apache.kafka.common.serialization.StringDeserializer;

public class Main {
  public static void main(String[] args) {
    Map<String, Object> settings =
        Map.of("bootstrap.servers", "kafka:9092", "group.id", "journal", "auto.offset.reset", "earliest");
    var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer());
    Runtime.getRuntime().addShutdownHook(new Thread(() -> consumer.close()));
    consumer.subscribe(List.of("orders"));
    while (true) {
      for (var record : consumer.poll(Duration.ofSeconds(30))) System.out.println(record.value());
    }
  }
}
)code",
    .good = R"code(-- src/main/java/Main.java --
import java.time.Duration;
import java.util.*;
import org.apache.kafka.clients.consumer.*;
import org.apache.kafka.common.errors.WakeupException;
import org.apache.kafka.common.serialization.StringDeserializer;

public class Main {
  public static void main(String[] args) {
    Map<String, Object> settings =
        Map.of("bootstrap.servers", "kafka:9092", "group.id", "journal", "auto.offset.reset", "earliest");
    var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer());
    Runtime.getRuntime().addShutdownHook(new Thread(() -> consumer.wakeup()));
    consumer.subscribe(List.of("orders"));
    try (consumer) {
      while (true) {
        for (var record : consumer.poll(Duration.ofSeconds(30))) System.out.println(record.value());
      }
    } catch (WakeupException stopped) {
      System.out.println("stopped");
    }
  }
}
)code",
    .check = Check,
};

}  // namespace kafkalint::consumer_shared_between_threads
