#pragma once

#include <span>
#include <string_view>

#include "resolve/code/call.h"

// Applications, and the servers and clients of the Kafka transport.
namespace kafkalint::nestjs {

/// The `class_name` of a provider that is an entry of `ClientsModule.register`.
inline constexpr std::string_view kClientProvider = "client";

std::span<const ApiRow> TransportRows();

/// As `ClientProxyFactory.create({transport, options})`. Unknown for another transport.
Datum NewClientProxy(Call& call, const Datum& settings);
/// The same for an entry of `ClientsModule.register` or `registerAsync`.
Datum NewRegisteredClient(Call& call, Object& module, const Datum& entry);

}  // namespace kafkalint::nestjs
