#include "model/settings.h"

#include <algorithm>
#include <array>
#include <utility>

#include "model/limits.h"
#include "model/text.h"

namespace kafkalint {

const Setting* Settings::Find(std::string_view key) const {
  const auto found = std::ranges::find(entries_, key, &Setting::key);
  return found == entries_.end() ? nullptr : &*found;
}

void Settings::Set(Setting setting) {
  const auto earlier = std::ranges::find(entries_, setting.key, &Setting::key);
  if (earlier == entries_.end()) {
    if (entries_.size() == kMostSettings) return Open({Cause::kTooManySettings}, setting.key_span);
    entries_.push_back(std::move(setting));
    return;
  }
  std::vector<Span> overrode = std::move(earlier->overrode);
  if (earlier->key_span.InSource() && earlier->key_span != setting.key_span) overrode.push_back(earlier->key_span);
  // Maps that are merged again and again would double the list each time.
  for (const Span place : setting.overrode) {
    if (std::ranges::find(overrode, place) == overrode.end()) overrode.push_back(place);
  }
  setting.overrode = std::move(overrode);
  *earlier = std::move(setting);
}

void Settings::SetAgain(Setting setting) {
  if (const auto earlier = std::ranges::find(entries_, setting.key, &Setting::key); earlier != entries_.end()) {
    setting.duplicates = std::move(earlier->duplicates);
    setting.duplicates.push_back(earlier->key_span);
    if (setting.value.IsKnown() && earlier->value.Is(setting.value.text)) setting.repeats = earlier->repeats + 1;
  }
  Set(std::move(setting));
}

void Settings::Remove(std::string_view key) {
  std::erase_if(entries_, [key](const Setting& setting) { return setting.key == key; });
}

void Settings::Overlay(const Settings& other) {
  for (const Setting& setting : other) Set(setting);
  if (other.visibility_ == Visibility::kOpen) Open(other.gap_.cause, other.gap_.span);
  if (other.visibility_ == Visibility::kPartial) MarkPartial();
}

void Settings::Open(Cause cause, Span where) {
  // The limit is reported from this cause, so no other may hide it.
  const bool reaches_limit = cause.kind == Cause::kTooManySettings && gap_.cause != cause;
  if (visibility_ == Visibility::kOpen && !reaches_limit) return;
  visibility_ = Visibility::kOpen;
  gap_ = Value::Unknown(std::move(cause), where);
}

void Settings::MarkPartial() { visibility_ = std::max(visibility_, Visibility::kPartial); }

bool IsSecretKey(std::string_view key) {
  static constexpr std::array<std::string_view, 14> kEndings = {
      "password", "passwd",    "pwd",       "secret", "token",       "jaasconfig", "userinfo",
      "keypem",   "secretkey", "accesskey", "apikey", "keystorekey", "privatekey", "passphrase"};
  std::string letters = Lower(key);
  std::erase_if(letters, [](char c) { return c < 'a' || c > 'z'; });
  // A key with a slip in it is the one that a finding points at.
  const std::string_view last_word = key.substr(key.find_last_of("._-") + 1);
  const auto in_password = [](char c) { return std::ranges::count(std::string_view("password"), c | ' ') > 0; };
  if (std::ranges::count_if(last_word, in_password) >= 6 && EditDistance(Lower(last_word), "password", 2) <= 2)
    return true;
  if (last_word != key && EqualsIgnoreCase(last_word, "pass")) return true;
  return std::ranges::any_of(kEndings, [&](std::string_view ending) { return letters.ends_with(ending); }) ||
         Contains(letters, "jaasoptions") || letters.ends_with("connectionstring");
}

std::string Display(const Setting& setting) {
  const bool has_text = setting.value.certainty != Certainty::kUnknown && !setting.value.text.empty();
  return has_text && IsSecretKey(setting.key) ? "****" : Display(setting.value);
}

}  // namespace kafkalint
