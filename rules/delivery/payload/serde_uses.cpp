#include <fmt/core.h>

#include <algorithm>

#include "rules/delivery/payload/checks.h"
#include "rules/support/json_types.h"

// The types in a Streams topology against the serdes of its topics and stores.
namespace kafkalint::payload_type_mismatch {
namespace {

std::string SiteTitle(const SerdeUse& use) {
  using enum SerdeUse::Site;
  const std::string_view noun = use.site == kSource        ? "source"
                                : use.site == kSink        ? "sink"
                                : use.site == kRepartition ? "repartition topic"
                                                           : "store";
  return fmt::format("the {} of {}()", noun, use.method);
}

std::string SerdeFor(const Application& application, const PayloadType& type) {
  if (const Serialization* fitting = SerializationFor(type.name)) return fmt::format("Serdes.{}()", fitting->stem);
  if (type.name.ends_with(".Windowed")) return "a serde from WindowedSerdes";
  const std::string name = ShortName(type.name);
  return application.framework_facts && type.kind == PayloadType::Kind::kOwn
             ? fmt::format("a {} for {}", JsonClass(application, "Serde"), name)
             : fmt::format("a serde for {}", name);
}

/// The default is left alone, as the other topics and stores hold data in it.
std::string StateSerde(const Application& application, const SerdeUse& use) {
  const std::string_view before = use.options == "Grouped"                ? "the grouping"
                                  : use.method == "suppress"              ? "the table before it"
                                  : use.site == SerdeUse::Site::kFunction ? "the source"
                                                                          : "it";
  return fmt::format("give {} a {} whose {} serde is {}", before, use.options, PartName(use.part),
                     SerdeFor(application, use.type));
}

/// A store keeps no headers, so Spring's JSON serde can only read it back as its default type.
bool CannotReadBack(const Client& client, const SerdeUse& use, const Serialization& serde) {
  const auto is_unset = [&](std::string_view key) {
    return JsonSetting(client.settings, fmt::format("spring.json.{}.{}", PartName(use.part), key)) == "";
  };
  return serde.names_class && use.is_default && use.site == SerdeUse::Site::kAggregate &&
         use.part == RecordPart::kValue && is_unset("default.type") && is_unset("type.method");
}

std::optional<Diagnostic> CheckSerdeUse(const Application& application, const Client& client, const SerdeUse& use) {
  const Serialization* serde = use.serde ? FindSerialization(*use.serde) : nullptr;
  if (serde == nullptr) return std::nullopt;
  const std::string_view part = PartName(use.part);
  const std::string type = ShortName(use.type.name);
  const std::string title = fmt::format("{}{}", use.is_default ? "the default " : "", ShortName(use.serde->text));
  Diagnostic finding = {.severity = ErrorIf(!serde->has_schema_id && !use.type.may_be_absent),
                        .span = use.span,
                        .subject = std::string(part),
                        .label = "gets " + title,
                        .help = StateSerde(application, use),
                        .related = {{use.type.span, fmt::format("the {}s are {} from here", part, type)},
                                    {use.serde->span, "the serde is named here"}},
                        .profiles = application.profiles};
  if (use.site == SerdeUse::Site::kFunction) {
    finding.message = fmt::format(
        "the source reads values as {} with {}, and the function of {}() takes {}, so the stream thread dies on the "
        "first record",
        serde->type, title, use.method, type);
    finding.related[0].message = "taken as " + type + " here";
  } else if (Rejects(*serde, use.type)) {
    finding.message = fmt::format("{} gets {}s of type {} and has {}, so the stream thread dies on the first record{}",
                                  SiteTitle(use), part, type, title, use.type.may_be_absent ? " with a key" : "");
  } else if (CannotReadBack(client, use, *serde)) {
    finding.message = fmt::format("{} has {} and no default type to read its values back as, so the stream thread dies",
                                  SiteTitle(use), title);
    if (!use.type) finding.help = "give it a Materialized with a serde for the class of its values";
    if (!use.type) finding.related.erase(finding.related.begin());
  } else {
    return std::nullopt;
  }
  return finding;
}

std::optional<Diagnostic> CheckMissingDefault(const Application& application, const Client& client,
                                              const StreamsTopology& topology) {
  const std::vector<SerdeUse>& uses = topology.serde_uses;
  const auto first = std::ranges::find_if(uses, [](const SerdeUse& use) { return !use.serde; });
  if (first == uses.end() || client.settings.visibility() != Visibility::kClosed) return std::nullopt;
  const auto lacks_other = [&](const SerdeUse& use) {
    return !use.serde && use.part != first->part && use.span == first->span;
  };
  const bool lacks_both = std::ranges::any_of(uses, lacks_other);
  const std::string keys =
      lacks_both ? "default.key.serde and default.value.serde" : fmt::format("default.{}.serde", PartName(first->part));
  Diagnostic finding = {
      .severity = Severity::kError,
      .span = first->span,
      .subject = "default serde",
      .message = fmt::format(
          "{} has no serde for its {}, and {} {} not set, so the stream thread dies as it starts", SiteTitle(*first),
          lacks_both ? "keys and values" : fmt::format("{}s", PartName(first->part)), keys, lacks_both ? "are" : "is"),
      .label = "no serde",
      .help = fmt::format("state the serdes with {}, or set {}", first->options, keys),
      .related = {{client.span, "the settings are given here"}},
      .profiles = application.profiles};
  for (const SerdeUse& use : uses) {
    if (!use.serde && use.span != finding.related.back().span)
      finding.related.push_back({use.span, SiteTitle(use) + " lacks one too"});
  }
  return finding;
}

}  // namespace

void CheckSerdeUses(const Application& application, const StreamsTopology& topology, Findings& findings) {
  if (!topology.client) return;
  const Client& client = application.clients[*topology.client];
  if (std::optional<Diagnostic> missing = CheckMissingDefault(application, client, topology))
    findings.push_back(*std::move(missing));
  // A serde that is stated at one place passes on to those behind it.
  std::vector<std::pair<RecordPart, Span>> reported;
  for (const SerdeUse& use : topology.serde_uses) {
    const std::pair origin(use.part, use.type ? use.type.span : use.span);
    std::optional<Diagnostic> finding = CheckSerdeUse(application, client, use);
    if (!finding || std::ranges::count(reported, origin) > 0) continue;
    // The compiler holds a stated serde to the declared type, so it is the source that reads another.
    const auto is_origin = [&](const SerdeUse& source) {
      return source.site == SerdeUse::Site::kSource && source.is_default &&
             std::pair(source.part, source.span) == origin;
    };
    if (!use.is_default && std::ranges::any_of(topology.serde_uses, is_origin))
      finding->help = fmt::format("give the source a Consumed whose {} serde is {} too", PartName(use.part),
                                  ShortName(use.serde->text));
    reported.push_back(origin);
    findings.push_back(*std::move(finding));
  }
}

}  // namespace kafkalint::payload_type_mismatch
