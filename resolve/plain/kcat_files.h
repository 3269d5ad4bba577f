#pragma once

#include <string_view>

#include "kafka/library/client_library.h"
#include "model/settings.h"

// librdkafka reads no files itself. Programs do that for it, most of them as kcat does: one key=value a line.
namespace kafkalint {

/// Whether the name is that of a file for `kcat -F`, such as kcat.conf or kafkacat-prod.properties.
bool IsKcatFile(std::string_view path);

Library KcatLibrary();

/// What kcat hands on to librdkafka: it keeps the registry's keys, and understands two of Java's.
Settings AsKcatReads(Settings settings);

/// Drops the blanks around each value, which Java's reader of `.properties` keeps and such programs do not.
void TrimValues(Settings& settings);

}  // namespace kafkalint
