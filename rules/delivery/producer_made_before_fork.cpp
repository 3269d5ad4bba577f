#include <fmt/core.h>

#include "rules/rule.h"
#include "rules/support/client_life.h"

namespace kafkalint::producer_made_before_fork {
namespace {

using enum Effect::Kind;

void CheckProducer(const Application& application, const Client& producer, Findings& findings) {
  const Effect& made = producer.trace.front();
  for (const Effect* send : EffectsOf(producer.trace, kSent)) {
    const Frame* fork = Innermost(send->path, Frame::Kind::kForked);
    const Frame* child = fork != nullptr ? fork : Innermost(send->path, Frame::Kind::kWorker);
    // Only what a module makes as it loads is sure to come before a job queue's workers.
    if (child == nullptr ||
        (fork != nullptr ? made.IsIn(Frame::Kind::kForked) || made.thread() != ThreadOf({send->path.data(), fork - 1})
                         : !made.path.empty()))
      continue;
    findings.push_back(
        {.span = send->span,
         .subject = "fork",
         .message = fmt::format(
             "the producer is made before {}, and its threads stay in the parent, so these records are never sent",
             fork != nullptr ? "this process is forked" : "Celery's default pool forks its workers"),
         .help = "make the producer in the child process, on its first use",
         .related = {{producer.span, "the producer is made here"}, {child->span, "this runs in the child"}},
         .profiles = application.profiles,
         .is_opinion = fork == nullptr});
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
    .id = "producer-made-before-fork",
    .severity = Severity::kWarning,
    .summary = "A producer is made in one process and used in a forked one.",
    .why =
        R"(A fork copies the producer, and not the thread that sends its records. In the child, a send only fills a buffer, and a flush waits
in vain. `multiprocessing` forks on Linux before Python 3.14.

Celery's default pool forks too. A worker can be started with another pool, so only `--preset production` reports a task.)",
    .bad = R"code(-- import_stock.py --
import multiprocessing

from confluent_kafka import Producer

producer = Producer({"bootstrap.servers": "kafka:9092"})


def upload():
    for number in range(10):
        producer.produce("stock", f"item-{number}")
    producer.flush(3)


worker = multiprocessing.Process(target=upload)
worker.start()
worker.join()
)code",
    .good = R"code(-- import_stock.py --
import multiprocessing

from confluent_kafka import Producer


def upload():
    producer = Producer({"bootstrap.servers": "kafka:9092"})
    for number in range(10):
        producer.produce("stock", f"item-{number}")
    producer.flush()


worker = multiprocessing.Process(target=upload)
worker.start()
worker.join()
)code",
    .check = Check,
};

}  // namespace kafkalint::producer_made_before_fork
