#include "frameworks/quarkus/rules/support/advice.h"

#include <fmt/core.h>

#include <algorithm>

#include "frameworks/quarkus/framework.h"
#include "frameworks/quarkus/settings/naming.h"

namespace kafkalint::quarkus {
namespace {

using Part = UnwiredChannel::Idle;

std::string_view DirectionOf(const Part& part) { return part.is_input ? "incoming" : "outgoing"; }

std::string_view Outcome(const UnwiredChannel& fault) {
  return fault.is_fatal ? "the application does not start" : "the application may not start";
}

void WordNoConnector(const UnwiredChannel& fault, Diagnostic& finding) {
  const std::string_view direction = DirectionOf(fault.idle[0]);
  finding.message = fmt::format("the {} channel \"{}\" has settings and no connector, so {}", direction, fault.written,
                                Outcome(fault));
  finding.label = "no connector";
  if (fault.meant.empty()) {
    finding.help = fmt::format("set mp.messaging.{}.{}.connector to {}, or remove the channel's lines", direction,
                               fault.written, kConnector);
  } else if (fault.meant.starts_with(fault.written + "-")) {
    finding.help = fmt::format(
        "if \"{}\" was meant, also set that key in application.properties: a variable cannot spell the dash",
        fault.meant);
  } else {
    finding.help = fmt::format("rename it to {}, which the code uses", fault.meant);
  }
}

void WordNoCode(const UnwiredChannel& fault, Diagnostic& finding) {
  const Part& channel = fault.idle[0];
  finding.message =
      fmt::format("no code {} the channel \"{}\", so {} \"{}\" through it", channel.is_input ? "reads" : "writes to",
                  fault.written, channel.is_input ? "no record comes from" : "no record goes to",
                  channel.topic.empty() ? fault.written : channel.topic);
  finding.label = "nothing at its other end";
  finding.help = !fault.meant.empty()
                     ? fmt::format("rename it to {}, which the code uses", fault.meant)
                     : fmt::format("add {} for it, or remove the channel's lines",
                                   channel.is_input ? "an @Incoming method" : "an emitter or an @Outgoing method");
  // An idle producer loses nothing.
  if (!channel.is_input && fault.meant.empty()) finding.severity = Severity::kInfo;
}

void WordCodeAlone(const UnwiredChannel& fault, Diagnostic& finding) {
  const Part& end = fault.idle[0];
  finding.message =
      fmt::format("the channel \"{}\" has no connector and no code at its other end, so {}", fault.written,
                  end.is_input ? end.function + " gets no record" : "nothing that is sent to it reaches Kafka");
  finding.label = "nothing at its other end";
  finding.help =
      fmt::format("set {}connector to {}",
                  ChannelPrefix(end.is_input ? Direction::kIncoming : Direction::kOutgoing, fault.written), kConnector);
}

void WordCrowd(const UnwiredChannel& fault, Diagnostic& finding) {
  const bool is_fed = fault.kind == UnwiredChannel::Kind::kSeveralUpstreams;
  const Part& single = fault.idle[0];
  finding.message =
      fmt::format("the channel \"{}\" has {} {} and does not {}, so {}", fault.written, fault.idle.size() - 1,
                  is_fed ? "sources" : "readers", is_fed ? "merge them" : "broadcast", Outcome(fault));
  finding.label = is_fed ? "takes one source" : "feeds one reader";
  const auto is_connector = [](const Part& part) { return part.function.empty(); };
  if (std::ranges::any_of(std::span(fault.idle).subspan(1), is_connector)) {
    finding.help = "give the reading and the writing side a channel each, and set both to the same topic";
  } else if (is_connector(single)) {
    finding.help =
        fmt::format("set the channel's {} to true, or give each a channel of its own", is_fed ? "merge" : "broadcast");
  } else {
    finding.help = fmt::format("annotate {} with @{}", single.function, is_fed ? "Merge" : "Broadcast");
  }
}

}  // namespace

std::optional<Change> AddChannelSetting(const System& /*system*/, const Application& application, const Client& client,
                                        std::string_view key, std::string value) {
  if (client.maker != &kChannelMaker || !application.framework_facts) return std::nullopt;
  const std::vector<const FrameworkProperty*> lines = application.framework_facts->LinesAt(client.span);
  if (lines.empty() || lines[0]->is_variable) return std::nullopt;
  return Change{Change::Kind::kAdd, client.span, lines[0]->key,
                ChannelPrefix(Direction::kIncoming, client.name) + std::string(key), std::move(value)};
}

Diagnostic DescribeRefusal(const RefusedProperty& refused) {
  Diagnostic finding = {.severity = Severity::kError, .span = refused.span, .subject = refused.key};
  if (refused.kind == RefusedProperty::Kind::kExclusive) {
    finding.message =
        fmt::format("SmallRye refuses {} beside {}, so the application does not start", refused.key, refused.name);
    finding.help = "remove one of the two";
    finding.related = {{refused.other, "the other is set here"}};
  } else if (refused.kind == RefusedProperty::Kind::kOnChannel) {
    finding.severity = Severity::kWarning;
    finding.message = fmt::format(
        "with concurrency and no topic, the channel subscribes to \"{0}$1\" and so on, so nothing reads \"{0}\"",
        refused.name);
    finding.help = fmt::format("set {}topic to {}", ChannelPrefix(Direction::kIncoming, refused.name), refused.name);
  } else {
    finding.message =
        fmt::format("SmallRye refuses \"{}\" for {}, so the application does not start", refused.value, refused.key);
    finding.help = "write " + refused.name;
  }
  return finding;
}

Diagnostic DescribeUnwired(const UnwiredChannel& fault) {
  using enum UnwiredChannel::Kind;
  Diagnostic finding{
      .severity = fault.is_fatal ? Severity::kError : Severity::kWarning, .span = fault.span, .subject = fault.written};
  for (const Part& part : fault.idle) {
    finding.related.push_back({part.line, fmt::format("configured as {} here", DirectionOf(part))});
    finding.related.push_back({part.function_span, part.is_input ? "this reads it" : "this writes to it"});
  }
  if (fault.kind == kBothDirections) {
    finding.message =
        fmt::format("the channel \"{}\" is both incoming and outgoing, so {}", fault.written, Outcome(fault));
    finding.label = "a name serves one direction";
    finding.help = "give each direction a channel name of its own, and set topic on the renamed one";
  }
  if (fault.kind == kNoConnector) WordNoConnector(fault, finding);
  if (fault.kind == kNoCode) WordNoCode(fault, finding);
  if (fault.kind == kNoUpstream || fault.kind == kNoDownstream) WordCodeAlone(fault, finding);
  if (fault.kind == kSeveralUpstreams || fault.kind == kSeveralDownstreams) WordCrowd(fault, finding);
  return finding;
}

}  // namespace kafkalint::quarkus
