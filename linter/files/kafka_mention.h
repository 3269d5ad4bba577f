#pragma once

#include <cstdint>
#include <string_view>

namespace kafkalint {

enum class FileKind : std::uint8_t { kCode, kSettings, kOther };

/// By name alone. Files of no kind that we read are never opened.
FileKind KindOfFile(std::string_view path);

/// Runs over every byte of every source file, so it is built on memchr.
bool MentionsKafka(std::string_view path, std::string_view text, FileKind kind);
/// Such a file is not read. This tells whether that is worth saying: it mentions Kafka, or it may deploy a client.
bool MentionsKafkaInUtf16(std::string_view path, std::string_view text, FileKind kind);
/// See SourceFile::starts_application.
bool StartsApplication(std::string_view code);

}  // namespace kafkalint
