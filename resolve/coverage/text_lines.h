#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "model/span.h"

namespace kafkalint {

/// A file's text, searched without a parser.
class TextLines {
 public:
  /// `comments` are the choices of what starts a comment's line.
  TextLines(FileId file, std::string_view text, std::string_view comments)
      : file_(file), text_(text), comments_(comments) {}

  std::string_view text() const { return text_; }
  /// The trimmed lines that are neither blank nor a comment.
  std::vector<std::string_view> Lines() const;
  /// Where the word next stands outside a comment's line, from `from` on.
  std::optional<std::string_view> Find(std::string_view word, std::size_t from = 0) const;
  /// The first of the choices that Find finds.
  std::optional<std::string_view> FindChoice(std::string_view choices) const;
  /// `part` is a view into the text.
  Span SpanOf(std::string_view part) const;

 private:
  FileId file_;
  std::string_view text_;
  std::string_view comments_;
};

/// By its byte order mark, or by two ASCII letters at its start.
bool IsUtf16(std::string_view text);
/// Whether the text has "kafka", "Kafka" or "KAFKA".
bool SaysKafka(std::string_view text);

}  // namespace kafkalint
