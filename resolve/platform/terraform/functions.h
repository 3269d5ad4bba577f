#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "resolve/platform/terraform/term.h"

// Terraform's operators and built-in functions. Each family gives nothing for a name that is not its own. A result is
// an error only where Terraform certainly gives one, and unknown in any doubt.
namespace kafkalint::terraform {

struct Call {
  std::string_view name;
  /// At least one, and none is an error.
  std::span<Term> arguments;
  Span span;

  Term Unknown() const { return Term::Unknown(span); }
  Term Error() const { return Term::Error(span); }
};

std::optional<Term> CallOnNumbers(const Call& call);
std::optional<Term> CallOnStrings(const Call& call);
std::optional<Term> CallOnCollections(const Call& call);

/// Any of them.
Term CallFunction(const Call& call);

}  // namespace kafkalint::terraform
