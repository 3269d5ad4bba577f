#pragma once

#include <optional>

#include "resolve/code/call.h"
#include "resolve/code/tracer.h"

// What a client does, whichever library it is of.
namespace kafkalint {

/// A ProducerRecord. `partition` and `key` are null where there is none.
Datum NewRecord(Evaluator& run, Span span, const Datum& topic, const Datum& partition, const Datum& key,
                const Datum& value);
/// Records that the call's receiver sends this record, which may be unknown.
Datum SendRecord(Call& call, const Datum& record, Completion completion, std::vector<Payload> payloads = {});

/// Records that the consumer subscribes to a name, a list of names or a "Pattern".
void Subscribe(Call& call, Object& consumer, const Datum& topics);
/// Records that it assigns itself a "TopicPartition" or a list of them.
void AssignPartitions(Call& call, Object& consumer, const Datum& partitions);

/// The row of a value that holds an offset, so that it is seen where that is a record's own.
Datum NewOffset(Call& call);

}  // namespace kafkalint
