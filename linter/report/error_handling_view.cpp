#include "linter/report/error_handling_view.h"

#include <fmt/core.h>

#include <array>
#include <nlohmann/json.hpp>

#include "model/text.h"

namespace kafkalint {
namespace {

struct RecoveryWords {
  const char* name;
  const char* sentence;
};

constexpr auto kRecoveries =
    std::to_array<RecoveryWords>({{"unknown", ""},
                                  {"log", "is logged and skipped"},
                                  {"dead-letters", "is dead-lettered"},
                                  {"retry-topics", "goes to the next retry or dead-letter topic"},
                                  {"stop", "stops the container"},
                                  {"never", "is tried for ever"}});

const RecoveryWords& WordsFor(ErrorHandling::Recovery recovery) {
  return kRecoveries.at(static_cast<std::size_t>(recovery));
}

std::string RetryLine(const Retry& retry) {
  const std::string attempts = !retry.attempts                     ? "? attempts"
                               : retry.attempts == Retry::kEndless ? "endless attempts"
                                                                   : Counted(*retry.attempts, "attempt");
  std::string text = fmt::format("on a failure: {} by {}", attempts, retry.name);
  if (retry.longest_wait > 0 && retry.longest_wait != Retry::kEndless)
    text += fmt::format(", up to {} ms apart", *retry.longest_wait);
  return text;
}

Json AmountJson(std::optional<std::int64_t> amount) {
  return !amount ? Json() : amount == Retry::kEndless ? Json("endless") : Json(*amount);
}

}  // namespace

std::vector<Place> ErrorHandlingLines(const Listener& listener) {
  std::vector<Place> lines;
  if (!listener.container) return lines;
  const ErrorHandling& errors = listener.container->errors;
  if (listener.container->is_transactional.Is("true"))
    lines.push_back({listener.container->is_transactional.span, "runs in Kafka transactions"});
  for (const Retry& retry : errors.retries) lines.push_back({retry.span, RetryLine(retry)});
  const std::optional<Value>& batch = listener.container->batch;
  if (errors.recovers_whole_batch && batch && batch->Is("false")) {
    lines.push_back({errors.span, "a record that fails is logged, and skipped with the rest of its batch"});
  } else if (errors.recovery != ErrorHandling::Recovery::kUnknown) {
    lines.push_back(
        {errors.span, fmt::format("a {} that keeps failing {}", errors.recovers_whole_batch ? "batch" : "record",
                                  WordsFor(errors.recovery).sentence)});
  }
  for (const DeadLetters& letters : errors.dead_letters) {
    lines.push_back(
        {letters.span, fmt::format("dead letters of {} go to {}", Display(listener.topics[letters.source].name),
                                   Display(letters.topic.name))});
  }
  return lines;
}

Json ErrorHandlingJson(const Listener& listener, const std::function<Json(Span)>& locate) {
  if (!listener.container) return {};
  const ErrorHandling& errors = listener.container->errors;
  const std::optional<bool> is_transactional = listener.container->is_transactional.AsBool();
  const auto text = [](const Value& name) {
    return name.certainty == Certainty::kUnknown ? Json() : Json(Display(name));
  };
  Json json = {{"handler", errors.handler.empty() ? Json() : Json(errors.handler)},
               {"recovery", WordsFor(errors.recovery).name},
               {"whole_batch", errors.recovers_whole_batch},
               {"transactional", is_transactional ? Json(*is_transactional) : Json()},
               {"retries", Json::array()},
               {"dead_letters", Json::array()},
               {"location", locate(errors.span)}};
  for (const Retry& retry : errors.retries) {
    json["retries"].push_back({{"by", retry.name},
                               {"attempts", AmountJson(retry.attempts)},
                               {"longest_wait_ms", AmountJson(retry.longest_wait)},
                               {"location", locate(retry.span)}});
  }
  for (const DeadLetters& letters : errors.dead_letters) {
    json["dead_letters"].push_back({{"source", text(listener.topics[letters.source].name)},
                                    {"topic", text(letters.topic.name)},
                                    {"location", locate(letters.span)}});
  }
  return json;
}

}  // namespace kafkalint
