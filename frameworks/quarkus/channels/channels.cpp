#include "frameworks/quarkus/channels/channels.h"

#include <algorithm>
#include <utility>

#include "frameworks/quarkus/settings/naming.h"
#include "model/text.h"

namespace kafkalint::quarkus {
namespace {

constexpr Version kAttachesSince = {2, 5};
constexpr std::size_t kMostChannels = 500;

/// Libraries of these groups bring no channels of their own.
constexpr std::string_view kPublicGroups[] = {
    "io.quarkus",     "io.quarkiverse", "io.smallrye",      "io.apicurio",       "io.confluent",  "io.strimzi",
    "io.vertx",       "io.micrometer",  "io.opentelemetry", "io.cloudevents",    "org.apache",    "org.eclipse",
    "org.jboss",      "org.hibernate",  "org.jetbrains",    "org.projectlombok", "org.mapstruct", "org.slf4j",
    "org.postgresql", "org.webjars",    "org.mvnpm",        "com.fasterxml",     "com.google",    "jakarta",
    "javax",          "commons-"};

std::vector<const Dependency*> DependenciesOf(const Module& module) {
  std::vector<const Module*> parts = module.libraries;
  parts.push_back(&module);
  std::vector<const Dependency*> all;
  for (const Module* part : parts) {
    for (const Dependency& each : part->dependencies) all.push_back(&each);
  }
  return all;
}

bool MayHaveOtherEnds(const Module& module) {
  const auto is_in_view = [&](const Dependency* each) {
    return std::ranges::count(module.libraries, each->artifact, &Module::name) > 0 ||
           std::ranges::any_of(kPublicGroups, [&](std::string_view group) { return each->group.starts_with(group); });
  };
  return !module.dependencies_complete || !std::ranges::all_of(DependenciesOf(module), is_in_view);
}

bool HasOtherConnector(const Module& module) {
  return std::ranges::any_of(DependenciesOf(module), [](const Dependency* each) {
    return Contains(each->artifact, "messaging-") &&
           IsAmong(AfterLast(each->artifact, '-'),
                   "amqp rabbitmq mqtt pulsar jms camel http memory sqs sns jetstream pubsub eventbus");
  });
}

bool SourcesAreAtHand(const Module& module) {
  const auto is_code = [](const SourceFile* file) { return jvm::IsSourceCode(file->path); };
  const auto is_unread = [](const SourceFile* file) {
    return file->path.ends_with(".scala") || file->path.ends_with(".groovy");
  };
  const auto has_code = [&](const Module* each) { return std::ranges::any_of(each->files, is_code); };
  return (has_code(&module) || std::ranges::any_of(module.libraries, has_code)) &&
         std::ranges::none_of(module.files, is_unread);
}

class ChannelFinder {
 public:
  ChannelFinder(Config& config, Messaging& messaging, Direction direction)
      : config_(config), messaging_(messaging), direction_(direction) {}

  void Find() {
    const std::string_view prefix = direction_ == Direction::kIncoming ? kIncomingPrefix : kOutgoingPrefix;
    std::vector<const Property*> variables;
    for (const PropertySource* source : config_.resolver().sources) {
      for (const Property* line : source->Below(prefix.substr(0, prefix.size() - 1))) {
        line->is_variable && !Contains(line->key, ".") ? variables.push_back(line) : AddLine(*line);
      }
    }
    for (const Property* variable : variables) AddVariable(*variable);
    for (const ChannelEnd& end : messaging_.ends) {
      if (end.direction != direction_ || !end.name.IsKnown()) continue;
      Channel* channel = messaging_.Find(end.name.text, direction_) != nullptr || IsAttached(end)
                             ? Named(end.name.text, end.span)
                             : nullptr;
      if (channel != nullptr) channel->ends.push_back(&end);
    }
    for (Channel& channel : messaging_.channels) {
      if (channel.direction == direction_) Complete(channel);
    }
  }

 private:
  /// Null past the limit.
  Channel* Named(std::string_view name, Span span) {
    std::vector<Channel>& channels = messaging_.channels;
    if (const Channel* known = messaging_.Find(name, direction_))
      return &channels[static_cast<std::size_t>(known - channels.data())];
    if (channels.size() < kMostChannels)
      return &channels.emplace_back(Channel{.name = std::string(name), .direction = direction_, .span = span});
    if (!std::exchange(is_past_limit_, true))
      config_.files().loader().Report(
          {FileProblem::Kind::kLimit, "there are more than the limit of " + Counted(kMostChannels, "channel"), span});
    messaging_.may_have_other_ends = true;
    return nullptr;
  }

  void Set(Channel& channel, std::string attribute) {
    std::optional<Setting> line =
        attribute.empty() ? std::nullopt : config_.Find(ChannelPrefix(direction_, channel.name) + attribute);
    if (!line || channel.lines.Find(attribute) != nullptr) return;
    line->key = std::move(attribute);
    channel.lines.Set(*std::move(line));
  }

  /// `orders$1` is the first copy of a channel with concurrency, which has the settings of the whole.
  void AddLine(const Property& line) {
    const ChannelKey key = *ParseChannelKey(line.uniform);
    Channel* channel = key.channel.empty() || Contains(key.channel, "$") ? nullptr : Named(key.channel, line.key_span);
    if (channel != nullptr) Set(*channel, std::string(key.attribute));
  }

  /// A variable cannot show where the channel's name ends, so the longest known one is meant.
  void AddVariable(const Property& variable) {
    std::string name(ParseChannelKey(variable.uniform)->channel);
    const std::string first_word = name;
    const auto consider = [&](const std::string& known) {
      if (known.size() >= name.size() &&
          variable.uniform.starts_with(AsVariableSeesIt(ChannelPrefix(direction_, known))))
        name = known;
    };
    for (const ChannelEnd& end : messaging_.ends) consider(end.name.text);
    for (const Channel& channel : messaging_.channels) consider(channel.name);
    const std::size_t start = ChannelPrefix(direction_, name).size();
    Channel* channel = name.empty() || start >= variable.uniform.size() ? nullptr : Named(name, variable.key_span);
    if (channel == nullptr) return;
    const std::string attribute = variable.uniform.substr(start);
    if (IsInFile(name, attribute)) return;
    Set(*channel, attribute);
    if (!CutsNamesShort() || !Contains(name, "-") || attribute == "connector" || attribute.ends_with("serializer"))
      return;
    if (Channel* cut =
            messaging_.Find(first_word, direction_) == nullptr ? Named(first_word, variable.key_span) : nullptr)
      cut->cut_from = name;
  }

  /// SmallRye spells a variable as a key that it overrides, under any profile.
  bool IsInFile(const std::string& channel, const std::string& attribute) const {
    const std::string prefix = ChannelPrefix(direction_, channel);
    const std::string wanted = AsVariableSeesIt(prefix) + attribute;
    return std::ranges::any_of(config_.resolver().sources, [&](const PropertySource* source) {
      return std::ranges::any_of(
          source->Below(std::string_view(prefix).substr(0, prefix.size() - 1)),
          [&](const Property* line) { return Contains(line->key, ".") && AsVariableSeesIt(line->key) == wanted; });
    });
  }

  /// These releases were seen to take `..._PRICE_CHANGES_TOPIC` for a key of the channel `price`.
  bool CutsNamesShort() const { return config_.version() >= Version{3, 15} && config_.version() < Version{3, 21}; }

  bool IsAttached(const ChannelEnd& end) const {
    const auto is_other_end = [&](const ChannelEnd& other) {
      return other.direction != direction_ && other.name.Is(end.name.text);
    };
    return messaging_.has_kafka_connector && config_.version().value_or(kAttachesSince) >= kAttachesSince &&
           std::ranges::none_of(messaging_.ends, is_other_end) && !HasOtherConnector(config_.files().module()) &&
           config_.IsOn("quarkus.messaging.auto-connector-attachment", true) != false &&
           config_.IsOn("quarkus.reactive-messaging.auto-connector-attachment", true) != false;
  }

  void Complete(Channel& channel) {
    const Setting* stated = channel.lines.Find("connector");
    if (stated == nullptr) stated = channel.lines.Find("type");
    if (stated != nullptr) {
      channel.connector = stated->value;
      channel.span = stated->key_span;
    } else if (!channel.ends.empty() && IsAttached(*channel.ends[0])) {
      channel.connector = Value::Known(std::string(kConnector));
    }
    const Setting* enabled = channel.lines.Find("enabled");
    channel.is_enabled = enabled != nullptr    ? AsFlag(enabled->value)
                         : !channel.IsKafkas() ? true
                                               : config_.IsOn(std::string(kConnectorPrefix) + "enabled", true);
  }

  Config& config_;
  Messaging& messaging_;
  Direction direction_;
  bool is_past_limit_ = false;
};

}  // namespace

bool Channel::IsKafkas() const {
  return connector && connector->IsKnown() && IsAmong(Trim(connector->text), "smallrye-kafka kafka");
}

Value Channel::Attribute(std::string_view key) const {
  const Setting* found = attributes.Find(key);
  return found != nullptr ? found->value : Value();
}

const Channel* Messaging::Find(std::string_view name, Direction direction) const {
  const auto found = std::ranges::find_if(
      channels, [&](const Channel& each) { return each.direction == direction && each.name == name; });
  return found == channels.end() ? nullptr : &*found;
}

Messaging FindChannels(Config& config, std::vector<ChannelEnd> ends) {
  const Module& module = config.files().module();
  Messaging messaging{.ends = std::move(ends),
                      .has_kafka_connector = FindDependency(module, "messaging-kafka") != nullptr,
                      .sources_at_hand = SourcesAreAtHand(module)};
  messaging.may_have_other_ends =
      !messaging.sources_at_hand || MayHaveOtherEnds(module) ||
      std::ranges::any_of(messaging.ends, [](const ChannelEnd& end) { return !end.name.IsKnown(); });
  for (const Direction direction : kDirections) ChannelFinder(config, messaging, direction).Find();
  return messaging;
}

}  // namespace kafkalint::quarkus
