#pragma once

#include <span>

#include "resolve/code/call.h"

namespace kafkalint::reactor_kafka {

std::span<const ApiRow> OptionRows();
std::span<const ApiRow> ReceiverRows();
std::span<const ApiRow> SenderRows();

/// Makes `holder` a client of ReceiverOptions or SenderOptions, which may be unknown.
void MakeClient(Call& call, Object& holder, Role role, const Datum& options);

}  // namespace kafkalint::reactor_kafka
