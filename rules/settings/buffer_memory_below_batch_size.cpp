#include <fmt/core.h>

#include "rules/support/owner.h"

namespace kafkalint::buffer_memory_below_batch_size {
namespace {

void CheckSettings(const Owner& owner, Findings& findings) {
  if (owner.role != Role::kProducer) return;
  const Effective buffer = owner.Get("buffer.memory");
  const Effective batch = owner.Get("batch.size");
  if (const std::optional<Version> end = owner.library().producers.buffer_removed_in; end && owner.release >= *end)
    return;
  if (!buffer.AsInteger() || !batch.AsInteger() || *buffer.AsInteger() >= *batch.AsInteger()) return;
  const Setting* allocation = owner.settings->Find("buffer.memory.allocation.strategy");
  if (allocation != nullptr && !allocation->value.Is("full")) return;

  std::string help = fmt::format("raise {} to at least {}", buffer.key, *batch.AsInteger());
  const bool default_would_do = buffer.setting != nullptr && *batch.AsInteger() <= (32 << 20);
  help += default_would_do ? ", or remove it to get the default of 32 MiB" : fmt::format(", or lower {}", batch.key);
  findings.push_back(AtSettings(owner, {&buffer, &batch}, Severity::kError,
                                fmt::format("{} is below {}, so every send fails", Describe(buffer), Describe(batch)),
                                help));
  findings.back().label = "no batch fits in the buffer";
}

void Check(const System& system, Findings& findings) { CheckOwners(system, CheckSettings, findings, Reach::kAll); }

}  // namespace

extern const Rule kRule = {
    .id = "buffer-memory-below-batch-size",
    .severity = Severity::kError,
    .summary = "A producer's buffer is too small for one batch.",
    .why = R"(The Java producer takes each batch, `batch.size` bytes at once, from a pool of `buffer.memory` bytes.
Where the pool is the smaller, the producer is created without complaint and then every send throws, however small
the record.

Equal sizes work. Either of the two may be a default: `buffer.memory=8192` is too small for the default batch of
16384 bytes.

kafka-python before 2.1 has the same fault. librdkafka does not.)",
    .exception =
        "java.lang.IllegalArgumentException: Attempt to allocate 65536 bytes, but there is a hard limit of 32768 on "
        "memory allocations.",
    .bad = R"(-- producer.properties --
bootstrap.servers=kafka.example.com:9092
key.serializer=org.apache.kafka.common.serialization.StringSerializer
value.serializer=org.apache.kafka.common.serialization.StringSerializer
batch.size=65536
buffer.memory=32768
)",
    .good = R"(-- producer.properties --
bootstrap.servers=kafka.example.com:9092
key.serializer=org.apache.kafka.common.serialization.StringSerializer
value.serializer=org.apache.kafka.common.serialization.StringSerializer
batch.size=65536
buffer.memory=33554432
)",
    .check = Check,
};

}  // namespace kafkalint::buffer_memory_below_batch_size
