#include "frameworks/quarkus/channels/wiring.h"

#include <algorithm>
#include <set>
#include <utility>

#include "frameworks/quarkus/channels/listeners.h"
#include "frameworks/quarkus/settings/naming.h"
#include "model/text.h"

namespace kafkalint::quarkus {
namespace {

/// Errors are shown on releases from this one on. Older ones wired their channels by other code.
constexpr Version kRefusesSince = {2, 0};

UnwiredChannel::Idle PartAt(const Channel& channel) {
  return {.binding = channel.name,
          .line = channel.span,
          .topic = channel.Attribute("topic").IsKnown() ? Display(channel.Attribute("topic")) : "",
          .is_input = channel.direction == Direction::kIncoming};
}

UnwiredChannel::Idle PartAt(const ChannelEnd& end) {
  return {.binding = end.name.text,
          .function = end.method != nullptr ? end.method->name : end.point->name,
          .function_span = end.span,
          .is_input = end.direction == Direction::kIncoming};
}

class Wiring {
 public:
  Wiring(Config& config, const Messaging& messaging) : config_(config), messaging_(messaging) {}

  std::vector<UnwiredChannel> Find() {
    std::set<std::string> names;
    for (const Channel& channel : messaging_.channels) names.insert(channel.name);
    for (const ChannelEnd& end : messaging_.ends) {
      if (end.name.IsKnown()) names.insert(end.name.text);
    }
    for (const std::string& name : names) Check(name);
    // A misspelt name is one fault, at its settings.
    std::set<std::string> meant;
    for (const UnwiredChannel& fault : faults_) meant.insert(fault.meant);
    std::erase_if(faults_, [&](const UnwiredChannel& fault) {
      return (fault.kind == Kind::kNoUpstream || fault.kind == Kind::kNoDownstream) && meant.contains(fault.written);
    });
    return std::move(faults_);
  }

 private:
  using Kind = UnwiredChannel::Kind;

  /// A connector or an end, as something that feeds the channel or is fed by it.
  struct Party {
    UnwiredChannel::Idle part;
    bool takes_several = false;
    bool is_certain = true;
  };

  bool IsOld() const { return config_.version().value_or(kRefusesSince) < kRefusesSince; }
  bool IsCertain() const { return !config_.MayBeCompleted() && !IsOld(); }

  std::vector<const ChannelEnd*> EndsOf(const std::string& name, Direction direction) const {
    std::vector<const ChannelEnd*> ends;
    for (const ChannelEnd& end : messaging_.ends) {
      if (end.direction == direction && end.name.IsKnown() && EqualsIgnoreCase(end.name.text, name))
        ends.push_back(&end);
    }
    return ends;
  }

  void Check(const std::string& name) {
    const Channel* incoming = messaging_.Find(name, Direction::kIncoming);
    const Channel* outgoing = messaging_.Find(name, Direction::kOutgoing);
    const auto is_anothers = [](const Channel* each) {
      return each != nullptr && each->connector && !each->IsKafkas();
    };
    if (is_anothers(incoming) || is_anothers(outgoing)) return;
    if (incoming != nullptr && outgoing != nullptr) return AddBothDirections(*incoming, *outgoing);
    const Channel* channel = incoming != nullptr ? incoming : outgoing;
    if (channel == nullptr) return CheckCodeAlone(name);
    if (!channel->connector) return AddNoConnector(*channel);
    if (channel->is_enabled != true) return;
    if (EndsOf(name, channel->direction).empty()) return AddNoCode(*channel);
    if (IsOld()) return;
    CheckCrowd(*channel, Direction::kOutgoing);
    CheckCrowd(*channel, Direction::kIncoming);
  }

  void AddBothDirections(const Channel& incoming, const Channel& outgoing) {
    const Channel& later =
        incoming.lines.empty() || (!outgoing.lines.empty() && incoming.span < outgoing.span) ? outgoing : incoming;
    const bool is_stated = !incoming.lines.empty() && !outgoing.lines.empty();
    UnwiredChannel fault{
        .kind = Kind::kBothDirections, .span = later.span, .written = later.name, .is_fatal = is_stated};
    for (const Channel* each : {&incoming, &outgoing}) {
      if (!each->lines.empty()) fault.idle.push_back(PartAt(*each));
      for (const ChannelEnd* end : each->ends) fault.idle.push_back(PartAt(*end));
    }
    faults_.push_back(std::move(fault));
  }

  /// The name in the code that the channel's is a slip for.
  std::string MeantBy(const Channel& channel) const {
    std::vector<std::string_view> names;
    for (const ChannelEnd& end : messaging_.ends) {
      if (end.direction != channel.direction || !end.name.IsKnown() || end.name.text == channel.name) continue;
      const Channel* own = messaging_.Find(end.name.text, end.direction);
      const bool lacks_lines = own == nullptr || own->lines.empty();
      if ((lacks_lines || !channel.connector) && EndsOf(end.name.text, Opposite(end.direction)).empty())
        names.emplace_back(end.name.text);
    }
    return std::string(NearestWord(channel.name, names).value_or(""));
  }

  void AddNoConnector(const Channel& channel) {
    const std::string meant = channel.cut_from.empty() ? MeantBy(channel) : channel.cut_from;
    const bool may_be_attached = channel.ends.empty() && messaging_.may_have_other_ends;
    if (!messaging_.has_kafka_connector || config_.MayBeCompleted() || (may_be_attached && meant.empty())) return;
    faults_.push_back({.kind = Kind::kNoConnector,
                       .span = channel.span,
                       .written = channel.name,
                       .meant = meant,
                       .idle = {PartAt(channel)},
                       .is_fatal = IsCertain() && !may_be_attached && channel.cut_from.empty()});
  }

  /// Code may also look a channel up by its name.
  void AddNoCode(const Channel& channel) {
    const std::string meant = MeantBy(channel);
    if ((messaging_.may_have_other_ends && meant.empty()) ||
        !config_.files().CodeWith('"' + channel.name + '"').empty())
      return;
    faults_.push_back({.kind = Kind::kNoCode,
                       .span = channel.span,
                       .written = channel.name,
                       .meant = meant,
                       .idle = {PartAt(channel)}});
  }

  void CheckCodeAlone(const std::string& name) {
    if (!messaging_.has_kafka_connector || messaging_.may_have_other_ends || config_.MayBeCompleted() ||
        config_.resolver().sources.size() < 2)
      return;
    const auto has_name = [&](const Channel& each) { return EqualsIgnoreCase(each.name, name); };
    if (std::ranges::any_of(messaging_.channels, has_name)) return;
    for (const Direction direction : kDirections) {
      const std::vector<const ChannelEnd*> ends = EndsOf(name, direction);
      if (ends.empty() || ends[0]->is_doubtful || !EndsOf(name, Opposite(direction)).empty()) continue;
      faults_.push_back({.kind = direction == Direction::kIncoming ? Kind::kNoUpstream : Kind::kNoDownstream,
                         .span = ends[0]->span,
                         .written = name,
                         .idle = {PartAt(*ends[0])}});
    }
  }

  /// Code that writes is `kOutgoing`, and feeds the channel as an incoming connector does. All that @Channel injects
  /// for one name counts once.
  std::vector<Party> PartiesOf(const Channel& channel, Direction of_code) const {
    std::vector<Party> parties;
    if (channel.direction != of_code) {
      const std::string_view key = channel.direction == Direction::kIncoming ? "broadcast" : "merge";
      parties.push_back({PartAt(channel), channel.Has(key) && AsFlag(channel.Attribute(key)) != false});
    }
    bool has_point = false;
    for (const ChannelEnd* end : EndsOf(channel.name, of_code)) {
      if (end->is_doubtful || (end->point != nullptr && std::exchange(has_point, true))) continue;
      parties.push_back({PartAt(*end), end->takes_several, end->method != nullptr});
    }
    return parties;
  }

  void CheckCrowd(const Channel& channel, Direction of_code) {
    const std::vector<Party> crowd = PartiesOf(channel, of_code);
    const std::vector<Party> others = PartiesOf(channel, Opposite(of_code));
    const auto single = std::ranges::find(others, false, &Party::takes_several);
    if (crowd.size() < 2 || single == others.end() || config_.Gap() != nullptr) return;
    const Span span = single->part.function.empty() ? single->part.line : single->part.function_span;
    UnwiredChannel fault{.kind = of_code == Direction::kOutgoing ? Kind::kSeveralUpstreams : Kind::kSeveralDownstreams,
                         .span = span,
                         .written = channel.name,
                         .idle = {single->part},
                         .is_fatal = IsCertain() && std::ranges::all_of(crowd, &Party::is_certain)};
    for (const Party& each : crowd) fault.idle.push_back(each.part);
    faults_.push_back(std::move(fault));
  }

  Config& config_;
  const Messaging& messaging_;
  std::vector<UnwiredChannel> faults_;
};

/// The project or a library may add a strategy of its own, so only a slip for a known one is sure to be none.
bool IsNoStrategy(Config& config, const Messaging& messaging, const Setting& line) {
  const std::vector<std::string_view> known = Split(StrategiesOf(line.key), ' ');
  const std::string word = Lower(Trim(line.value.text));
  if (!line.value.IsKnown() || std::ranges::count(known, word) > 0 ||
      !config.files().CodeWith("Handler.Factory").empty())
    return false;
  return NearestWord(word, known) || (!messaging.may_have_other_ends && KnowsAllAttributes(config.version()));
}

void CheckAttributes(Config& config, const Messaging& messaging, const Channel& channel,
                     std::vector<RefusedProperty>& refused) {
  const auto key_of = [&](const Setting& line) { return ChannelPrefix(channel.direction, channel.name) + line.key; };
  const auto refuse = [&](const Setting& line, std::string wanted) {
    refused.push_back({RefusedProperty::Kind::kWrongValue, key_of(line), line.value.span, std::move(wanted),
                       line.key_span, Display(line.value)});
  };
  for (const Setting& line : channel.too_large)
    refuse(line, "at most 2147483647: the connector hands Kafka a larger number as a decimal");
  if (channel.direction == Direction::kOutgoing) return;
  for (const Setting& line : channel.attributes) {
    if (!StrategiesOf(line.key).empty() && IsNoStrategy(config, messaging, line))
      refuse(line, "one of " + ReplaceAll(StrategiesOf(line.key), " ", ", "));
    if (line.key == "partitions" && line.value.IsKnown() && !line.value.text.empty() &&
        ParseInteger(Trim(line.value.text)) < 1)
      refuse(line, "a whole number of at least 1");
  }
  if (ReadsNamesOfCopies(config, channel)) {
    const Setting& copies = *channel.attributes.Find("concurrency");
    refused.push_back({RefusedProperty::Kind::kOnChannel, key_of(copies), copies.key_span, channel.name});
  }
  const Setting* one = channel.attributes.Find("topic");
  const Setting* several = channel.attributes.Find("topics");
  const auto is_set = [](const Setting* line) {
    return line != nullptr && line->value.IsKnown() && !line->value.text.empty();
  };
  if (is_set(one) && is_set(several))
    refused.push_back({RefusedProperty::Kind::kExclusive, key_of(*several), several->key_span, "topic", one->key_span});
}

}  // namespace

std::vector<UnwiredChannel> FindUnwiredChannels(Config& config, const Messaging& messaging) {
  return Wiring(config, messaging).Find();
}

std::vector<RefusedProperty> FindRefusedAttributes(Config& config, const Messaging& messaging) {
  std::vector<RefusedProperty> refused;
  for (const Channel& channel : messaging.channels) {
    if (channel.client && channel.is_enabled) CheckAttributes(config, messaging, channel, refused);
  }
  return refused;
}

}  // namespace kafkalint::quarkus
