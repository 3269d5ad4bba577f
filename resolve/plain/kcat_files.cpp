#include "resolve/plain/kcat_files.h"

#include <string>
#include <vector>

#include "model/path.h"
#include "model/text.h"

namespace kafkalint {

bool IsKcatFile(std::string_view path) {
  const std::string name = Lower(FileName(path));
  const std::string_view extension = Extension(name);
  return (Contains(name, "kcat") || Contains(name, "kafkacat")) &&
         (extension == "conf" || extension == "config" || extension == "cfg" || extension == "properties");
}

Library KcatLibrary() { return ParseLibrary("librdkafka").value_or(Library()); }

Settings AsKcatReads(Settings settings) {
  std::vector<std::string> own = {"ssl.endpoint.identification.algorithm"};
  for (const Setting& setting : settings) {
    const bool is_plain_login =
        setting.key == "sasl.jaas.config" &&
        setting.value.text.starts_with("org.apache.kafka.common.security.plain.PlainLoginModule required username=\"");
    if (is_plain_login || setting.key.starts_with("schema.registry.")) own.push_back(setting.key);
  }
  for (const std::string& key : own) settings.Remove(key);
  return settings;
}

void TrimValues(Settings& settings) {
  for (Setting& setting : settings) setting.value.text = std::string(Trim(setting.value.text));
}

}  // namespace kafkalint
