// .NET's host. Its code is run in languages/csharp/host, and no build of the JVM can show it, so it is not in the list
// of frameworks.

#include "model/framework.h"

#include <fmt/format.h>

#include "languages/csharp/host/host.h"
#include "model/settings.h"
#include "model/text.h"
#include "resolve/settings/framework_editing.h"

namespace kafkalint::csharp {
namespace {

Diagnostic DescribeRefusal(const RefusedProperty& refused) {
  const bool is_member = !Contains(refused.name, " ");
  Diagnostic finding = {.severity = Severity::kError,
                        .span = refused.span,
                        .subject = refused.key,
                        .message = fmt::format("{} is {}, which .NET cannot convert, so binding the section throws",
                                               refused.key, IsSecretKey(refused.key) ? "a value" : refused.value),
                        .label = is_member ? "no member of the enum" : "not " + refused.name,
                        .help = "write " + refused.name,
                        .related = {{refused.other, "bound here"}}};
  if (is_member)
    finding.fix = Fix{.title = "write " + refused.name,
                      .changes = {{Change::Kind::kSetValue, refused.span, refused.value, refused.name}}};
  return finding;
}

/// The names of its sections are the program's own.
constexpr FrameworkEditing kEditing = {
    .own_property = [](std::string_view /*name*/, std::optional<Version> /*version*/) {
      return std::optional<KnownKey>();
    }};

constexpr Framework kHost = {.name = "dotnet",
                             .title = ".NET",
                             .language = "csharp",
                             .advice = {.describe_refusal = DescribeRefusal},
                             .editing = &kEditing};

}  // namespace

const Framework& HostFramework() { return kHost; }

}  // namespace kafkalint::csharp
