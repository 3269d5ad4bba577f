#include "model/translation_unit.h"

#include <cstring>
#include <type_traits>
#include <utility>

namespace kafkalint {
namespace {

/// Change it with any of the lists of members below.
constexpr std::string_view kFormat = "kafkalint-clang 2\n";

template <typename T, typename Record>
constexpr bool kIs = std::is_same_v<std::remove_const_t<T>, Record>;

/// Hands a record's members to a writer or a reader. What only the JVM's languages have is left out.
template <typename Stream, typename T>
void Members(Stream& stream, T& r) {
  if constexpr (kIs<T, CompileFlags>) stream(r.include_folders, r.forced_includes, r.options);
  if constexpr (kIs<T, UnitFile>) stream(r.id, r.path, r.text, r.is_repeated);
  if constexpr (kIs<T, TranslationUnit>)
    stream(r.files, r.flags, r.stand_ins, r.skipped_headers, r.language, r.standard_headers, r.precompiled);
  if constexpr (kIs<T, Span>) stream(r.file, r.begin, r.end);
  if constexpr (kIs<T, TypeName>) stream(r.name);
  if constexpr (kIs<T, Expr>) stream(r.kind, r.literal, r.span, r.text, r.type, r.operands);
  if constexpr (kIs<T, Variable>) stream(r.name, r.span, r.type, r.initial, r.is_static, r.is_final, r.is_variadic);
  if constexpr (kIs<T, Function>) stream(r.name, r.span, r.result, r.parameters, r.body, r.is_static);
  if constexpr (kIs<T, Class>) stream(r.name, r.span, r.supertypes, r.fields, r.functions, r.is_file);
  if constexpr (kIs<T, FileProblem>) stream(r.kind, r.message, r.span);
  if constexpr (kIs<T, CodeFile>) stream(r.id, r.classes, r.problem);
}

class Writer {
 public:
  template <typename... T>
  void operator()(const T&... items) {
    (Put(items), ...);
  }
  std::string Take() { return std::move(bytes_); }

 private:
  template <typename T>
  void Put(const T& item) {
    if constexpr (std::is_scalar_v<T>) {
      bytes_.append(reinterpret_cast<const char*>(&item), sizeof item);
    } else {
      Members(*this, item);
    }
  }
  void Put(const std::string& text) {
    Put(static_cast<std::uint32_t>(text.size()));
    bytes_ += text;
  }
  template <typename T>
  void Put(const std::vector<T>& items) {
    Put(static_cast<std::uint32_t>(items.size()));
    for (const T& item : items) Put(item);
  }
  template <typename T>
  void Put(const std::optional<T>& item) {
    Put(item ? std::vector{*item} : std::vector<T>());
  }

  std::string bytes_{kFormat};
};

class Reader {
 public:
  explicit Reader(std::string_view bytes) : rest_(bytes) { sound_ = Take(kFormat.size()) == kFormat; }

  template <typename... T>
  void operator()(T&... items) {
    (Get(items), ...);
  }
  template <typename T>
  std::optional<T> Whole() {
    T record;
    Get(record);
    return sound_ && rest_.empty() ? std::optional(std::move(record)) : std::nullopt;
  }

 private:
  std::string_view Take(std::size_t size) {
    sound_ = sound_ && size <= rest_.size();
    if (!sound_) return {};
    return std::exchange(rest_, rest_.substr(size)).substr(0, size);
  }
  std::uint32_t Count() {
    std::uint32_t count = 0;
    Get(count);
    return count;
  }
  template <typename T>
  void Get(T& item) {
    if constexpr (std::is_scalar_v<T>) {
      if (const std::string_view bytes = Take(sizeof item); sound_) std::memcpy(&item, bytes.data(), bytes.size());
    } else {
      Members(*this, item);
    }
  }
  void Get(std::string& text) { text = Take(Count()); }
  template <typename T>
  void Get(std::vector<T>& items) {
    for (std::uint32_t left = Count(); left > 0 && sound_; --left) Get(items.emplace_back());
  }
  template <typename T>
  void Get(std::optional<T>& item) {
    if (Count() > 0) Get(item.emplace());
  }

  std::string_view rest_;
  bool sound_ = true;
};

template <typename T>
std::string Written(const T& record) {
  Writer writer;
  writer(record);
  return writer.Take();
}

}  // namespace

std::string Encode(const TranslationUnit& unit) { return Written(unit); }

std::string Encode(const CodeFile& facts) { return Written(facts); }

std::optional<TranslationUnit> DecodeUnit(std::string_view bytes) { return Reader(bytes).Whole<TranslationUnit>(); }

std::optional<CodeFile> DecodeFacts(std::string_view bytes) { return Reader(bytes).Whole<CodeFile>(); }

}  // namespace kafkalint
