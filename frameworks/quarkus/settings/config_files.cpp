#include "frameworks/quarkus/settings/config_files.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "frameworks/quarkus/settings/naming.h"
#include "model/limits.h"
#include "model/path.h"
#include "model/text.h"
#include "resolve/settings/yaml_scalar.h"

namespace kafkalint::quarkus {
namespace {

Syntax SyntaxOfConfig(std::string_view path) {
  if (FileName(path) == ".env") return Syntax::kDotEnv;
  return IsAmong(Extension(path), "yml yaml") ? Syntax::kYaml : Syntax::kProperties;
}

/// Numbers stay as they are written, and `yes` and `on` are booleans.
Value ValueOfYaml(const Node& node) {
  if (!node.IsScalar()) return node.ToValue();
  Value value = YamlScalarValue(node);
  if (value.IsKnown() && value.type != ValueType::kBool) value.text = node.text;
  value.type = ValueType::kText;
  return value;
}

/// A key with dots is quoted, and so is another key than the nested one.
void AddYaml(const Node& map, const std::string& path, PropertySource& lines) {
  for (const Node& child : map.children) {
    const std::string element = Contains(child.key, ".") ? fmt::format("\"{}\"", child.key) : child.key;
    const std::string key = IsAmong(child.key, "~ null") ? path
                            : path.empty()               ? element
                                                         : fmt::format("{}.{}", path, element);
    if (child.IsMap()) {
      AddYaml(child, key, lines);
    } else if (child) {
      lines.Add({key, child.key_span, ValueOfYaml(child)});
    }
  }
}

void AddLines(const Node& root, Syntax syntax, PropertySource& lines) {
  if (!root.IsMap()) return;
  if (syntax == Syntax::kYaml) return AddYaml(root, "", lines);
  for (const Node& line : root.children)
    lines.Add({line.key, line.key_span, Value::Known(line.text, line.span.InSource() ? line.span : line.key_span),
               syntax == Syntax::kDotEnv});
}

/// A secret keys handler decodes `${handler::text}`, and a template or the build fills its own blanks.
void MarkUnknown(Value& value) {
  const std::size_t handler = value.text.find("::");
  if (value.text.starts_with("${") && handler != std::string::npos && handler == value.text.find_first_of(":}")) {
    value = Value::Unknown({Cause::kSecret}, value.span);
  } else if (Contains(value.text, "{{")) {
    value = Value::Unknown({Cause::kTemplate}, value.span);
  } else if (value.text.size() > 2 && value.text.starts_with('@') && value.text.ends_with('@')) {
    value = Value::Unknown({Cause::kSuppliedBy, "the build"}, value.span);
  }
}

/// Quarkus's own keys for a web server or a database change nothing of Kafka's.
bool MayBearOnKafka(std::string_view key) {
  return !key.starts_with("quarkus.") || Contains(key, "kafka") || Contains(key, "messaging") ||
         Contains(key, "application.name");
}

}  // namespace

bool IsConfigFile(std::string_view path) {
  const std::string_view stem = Stem(path);
  return (stem == "application" || stem.starts_with("application-")) && IsAmong(Extension(path), "properties yml yaml");
}

const ConfigFile* ConfigFiles::Keep(Span identity, const Document* document, std::string_view path) {
  const auto [entry, is_new] = files_.try_emplace(identity, ConfigFile{PropertySource(kNaming)});
  ConfigFile& file = entry->second;
  if (!is_new) return &file;
  if (document == nullptr || document->problem) {
    const bool is_template = document != nullptr && document->is_template;
    file.gap = Value::Unknown({is_template ? Cause::kTemplate : Cause::kUnreadable, std::string(FileName(path))},
                              document != nullptr ? document->problem->span : Span());
    if (document == nullptr) return &file;
    if (!is_template) loader().Report(*document->problem);
  }
  for (const Node& root : document->roots) AddLines(root, SyntaxOfConfig(path), file.lines);
  if (file.lines.properties().size() > kMostSettings) {
    const Span place = file.lines.properties()[kMostSettings].key_span;
    loader().Report({FileProblem::Kind::kLimit,
                     fmt::format("this file has more than the limit of {} properties", kMostSettings), place});
    file = {PropertySource(kNaming), Value::Unknown({Cause::kLimit, "the number of properties"}, place)};
  }
  for (Property& line : file.lines.properties()) MarkUnknown(line.value);
  return &file;
}

const ConfigFile* ConfigFiles::Read(const SourceFile& file) {
  return Keep({file.id}, &loader().ReadDocument(file.id, SyntaxOfConfig(file.path)), file.path);
}

std::vector<const ConfigFile*> ConfigFiles::OnClassPath(std::string_view name) {
  std::vector<const ConfigFile*> found;
  for (const SourceFile* file : program_.FindResources(name)) found.push_back(Read(*file));
  return found;
}

const ConfigFile* ConfigFiles::InModule(std::string_view path) {
  const std::optional<std::string> full = JoinPath(module().folder, path);
  const SourceFile* file = full ? loader().Find(*full) : nullptr;
  return file != nullptr ? Read(*file) : nullptr;
}

const ConfigFile* ConfigFiles::Mounted(const Workload& workload, std::string_view path) {
  for (const MountedFile& mount : workload.files) {
    // Of a folder whose content is not known, any file may be there.
    const bool may_hold_it = mount.file == kNoFile && !Folder(path).empty() && mount.path.ends_with(Folder(path));
    if (!mount.path.ends_with(path) && !may_hold_it) continue;
    return Keep(mount.text ? mount.text->span : Span{mount.file}, mount.Read(loader(), SyntaxOfConfig(path)), path);
  }
  return nullptr;
}

std::vector<std::string> ConfigFiles::Profiles() const {
  constexpr std::string_view kStart = "application-";
  std::set<std::string> profiles;
  for (const SourceFile* file : module().files) {
    if (IsConfigFile(file->path) && FileName(Folder(file->path)) == "resources" && Stem(file->path).starts_with(kStart))
      profiles.emplace(Stem(file->path).substr(kStart.size()));
  }
  for (const PropertySource* document : Documents()) {
    for (const Property& line : document->properties()) {
      const ProfiledKey key = SplitProfiles(line.key);
      for (const std::string_view profile : key.profiles) {
        if (!profile.empty() && MayBearOnKafka(key.key)) profiles.emplace(profile);
      }
    }
  }
  return {profiles.begin(), profiles.end()};
}

std::vector<const PropertySource*> ConfigFiles::Documents() const {
  std::vector<const PropertySource*> documents;
  documents.reserve(files_.size());
  for (const auto& [identity, file] : files_) documents.push_back(&file.lines);
  return documents;
}

std::vector<FileId> ConfigFiles::FilesRead() const {
  std::vector<FileId> files;
  for (const auto& [identity, file] : files_) {
    if (identity.InSource() && identity.end == 0) files.push_back(identity.file);
  }
  return files;
}

}  // namespace kafkalint::quarkus
