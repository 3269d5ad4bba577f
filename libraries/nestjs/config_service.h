#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "resolve/code/call.h"

// `@nestjs/config`.
namespace kafkalint::nestjs {

inline constexpr std::string_view kConfigService = "@nestjs/config.ConfigService";

std::span<const ApiRow> ConfigServiceRows();

Datum NewConfigService(Call& call);
/// What is injected for `ConfigService`, or for the `KEY` of a `registerAs`. Nothing for another token.
std::optional<Datum> InjectedSettings(Call& call, const Datum& token);

}  // namespace kafkalint::nestjs
