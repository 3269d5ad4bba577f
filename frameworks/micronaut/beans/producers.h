#pragma once

#include <optional>
#include <span>
#include <vector>

#include "frameworks/micronaut/beans/context.h"

// The producers behind @KafkaClient.
namespace kafkalint::micronaut {

/// Whether Micronaut implements the type's abstract methods by sending records.
bool IsDeclaredClient(jvm::ClassPath& program, ClassRef type);

/// A `Producer` that is injected, with or without the annotation.
Datum InjectProducer(Context& context, ClassRef scope, const Variable& point);
/// A call to a method of a declared client.
Datum SendThrough(Context& context, ClassRef type, const MethodRef& method, const std::vector<Datum>& arguments,
                  Call& call);
/// Adds the producers and the sends of the methods that no code was seen to call.
void AddUncalledSends(Context& context, std::span<const ClassRef> classes);

/// The producer that has this id, as a listener asks for it to send its results.
Datum ProducerWithId(Context& context, const std::optional<Value>& id, const std::optional<Value>& transactional_id,
                     Span span);

}  // namespace kafkalint::micronaut
