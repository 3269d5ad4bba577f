#include "resolve/plain/plain_files.h"

#include <algorithm>
#include <array>
#include <map>

#include "kafka/catalog/catalog.h"
#include "model/framework.h"
#include "model/language.h"
#include "model/path.h"
#include "model/text.h"
#include "resolve/plain/chart_syntax.h"
#include "resolve/plain/client_maps.h"
#include "resolve/plain/flat_settings.h"
#include "resolve/plain/kcat_files.h"
#include "resolve/plain/topic_list.h"
#include "resolve/platform/releases/charts.h"

namespace kafkalint {
namespace {

bool IsJvmSource(std::string_view path) {
  const std::string_view extension = Extension(path);
  return extension == "java" || extension == "kt" || extension == "scala" || extension == "groovy";
}

bool IsCandidate(const SourceFile& file) {
  const std::string_view extension = Extension(file.path);
  const std::optional<Syntax> syntax = SyntaxOf(file.path);
  const bool is_settings = syntax == Syntax::kProperties || syntax == Syntax::kYaml || syntax == Syntax::kToml ||
                           syntax == Syntax::kJson || extension == "config" || extension == "cfg" ||
                           extension == "conf";
  if (IsKcatFile(file.path)) return true;
  if (!is_settings || FileName(file.path) == "kafkalint.toml") return false;
  return file.mentions_kafka || RoleInName(Stem(file.path)) || ContainsIgnoreCase(Stem(file.path), "topic");
}

bool IsNearClientKey(std::string_view key) {
  std::string dotted = Lower(key);
  std::ranges::replace_if(dotted, [](char c) { return c == '-' || c == '_'; }, '.');
  if (dotted.starts_with("\xEF\xBB\xBF")) dotted.erase(0, 3);
  const auto is_near = [&](std::string_view known) {
    return EditDistance(dotted, known, 2) <= (dotted.size() > 8 ? 2U : 1U) && IsClientKey(known);
  };
  return std::ranges::any_of(AllKeys(), is_near, &KeyDef::name) ||
         std::ranges::any_of(NativeLibrary().files->all_keys(), is_near);
}

/// Kafka's first producer shared many key names with librdkafka, and had other values for them.
bool IsForScalaProducer(const Settings& settings) {
  return settings.Find("metadata.broker.list") != nullptr &&
         (settings.Find("serializer.class") != nullptr || settings.Find("producer.type") != nullptr);
}

void KeepWhatJavaKnows(ClientMap& client) {
  std::vector<std::string> own_keys;
  for (const Setting& setting : client.settings) {
    if (IsNativeOnlyKey(setting.key)) own_keys.push_back(setting.key);
  }
  for (const std::string& key : own_keys) client.settings.Remove(key);
  client.settings.Open({Cause::kAddedBy, "the code that reads single lines of the file"}, client.span);
}

/// Reads one file, in the light of the Kafka code nearest to it.
class PlainFile {
 public:
  PlainFile(Loader& loader, const SourceFile& file, const Module* module, const ResolveOptions& options,
            const std::vector<const SourceFile*>& kafka_code)
      : loader_(loader), file_(file), module_(module), options_(options), kafka_code_(kafka_code) {}

  void ReadAsStated(const StatedClientFiles& stated, System& system) {
    const Document& document = ReadSettingsFile(loader_, file_.id);
    if (document.problem) loader_.Report(*document.problem);
    for (const Node& root : document.roots) {
      Settings settings = FlatSettings(root, stated.prefix);
      if (settings.empty()) continue;
      const Span span = settings.begin()->key_span;
      Add({.span = span, .role = stated.role, .settings = std::move(settings)}, stated.library, document, system);
    }
  }

  void ReadByItsLooks(bool with_topics, System& system) {
    if (IsKcatFile(file_.path)) return ReadForKcat(system);
    const Document& document = ReadSettingsFile(loader_, file_.id);
    const bool names_topics = ContainsIgnoreCase(Stem(file_.path), "topic");
    if (document.problem && ConfiguresKafka(names_topics)) loader_.Report(*document.problem);
    const bool is_for_chart = SyntaxOf(file_.path) == Syntax::kYaml && IsHelmValues(file_.path);
    for (const Node& written : document.roots) {
      const Node hidden = is_for_chart ? WithoutChartSyntax(written) : Node();
      const Node& root = is_for_chart ? hidden : written;
      const bool is_hocon = !SyntaxOf(file_.path) && root.Find("}") != nullptr;
      if (is_hocon || root["apiVersion"] || root["asyncapi"] || root["openapi"]) continue;
      if (with_topics) std::ranges::move(ReadTopicList(root, names_topics), std::back_inserter(system.topics));
      for (ClientMap& client : FindClientMaps(root, Stem(file_.path))) {
        if (IsForScalaProducer(client.settings)) continue;
        DropForeignKeys(client);
        Add(std::move(client), std::nullopt, document, system);
      }
    }
  }

 private:
  void ReadForKcat(System& system) {
    const Document& document = ReadSettingsFile(loader_, file_.id);
    for (const Node& root : document.roots) {
      Settings settings = AsKcatReads(FlatSettings(root));
      if (settings.empty()) continue;
      const Span span = settings.begin()->key_span;
      Add({.span = span, .role = Role::kAdmin, .settings = std::move(settings)}, KcatLibrary(), document, system);
    }
  }

  /// For a file that does not parse, and so can only be searched.
  bool ConfiguresKafka(bool names_topics) {
    static constexpr auto kKeys = std::to_array<std::string_view>(
        {"bootstrap.servers", "group.id", "buffer.memory", "batch.size", "linger.ms", "key.serializer"});
    static constexpr auto kTopicKeys = std::to_array<std::string_view>({"artitions"});
    const std::string_view stem = Stem(file_.path);
    if (!SyntaxOf(file_.path)) return false;
    if (RoleInName(stem) || ContainsIgnoreCase(stem, "kafka") || ContainsIgnoreCase(stem, "client")) {
      if (loader_.Mentions(file_.id, kKeys)) return true;
    }
    return (names_topics || ContainsIgnoreCase(stem, "kafka")) && loader_.Mentions(file_.id, kTopicKeys);
  }

  std::vector<const SourceFile*> NearestKafkaCode() const {
    std::vector<const SourceFile*> nearest;
    std::string_view folder = file_.path;
    while (nearest.empty() && !folder.empty()) {
      folder = Folder(folder);
      auto file =
          std::ranges::lower_bound(kafka_code_, folder.empty() ? "" : std::string(folder) + "/", {}, &SourceFile::path);
      for (; file != kafka_code_.end() && IsInside((*file)->path, folder); ++file) nearest.push_back(*file);
    }
    return nearest;
  }

  /// A program often keeps settings of its own beside Kafka's.
  void DropForeignKeys(ClientMap& client) {
    std::vector<std::string> foreign;
    for (const Setting& setting : client.settings) {
      const std::string& key = setting.key;
      if (IsClientKey(key) || NativeLibrary().files->has_key(key, {})) continue;
      const bool is_for_kafka = IsNearClientKey(key) || (client.named && !KeyHistory(key).empty()) ||
                                (client.named && Contains(key, ".") && !ContainsIgnoreCase(key, "topic")) ||
                                key.starts_with("schema.registry.") || key.starts_with("spring.");
      const std::string quoted = '"' + key + '"';
      const auto reads_it = [&](const SourceFile* code) {
        return loader_.Mentions(code->id, std::array<std::string_view, 1>{quoted});
      };
      if (!is_for_kafka || std::ranges::any_of(NearestKafkaCode(), reads_it)) foreign.push_back(key);
    }
    for (const std::string& key : foreign) client.settings.Remove(key);
  }

  bool LoadsIntoNativeLibrary(const SourceFile& code) const {
    return loader_.Mentions(code.id, std::array{FileName(file_.path)}) &&
           loader_.Mentions(code.id, NativeLibrary().files->loader_words);
  }

  /// Java code that names the file and takes single lines from it, so that the file is not all that a client gets.
  bool IsPickedOverByJava(const Settings& settings) const {
    std::vector<std::string> lookups;
    for (const Setting& setting : settings) lookups.push_back("getProperty(\"" + setting.key + '"');
    const std::vector<std::string_view> words(lookups.begin(), lookups.end());
    const std::vector<const SourceFile*> code = NearestKafkaCode();
    const auto any_mentions = [&](std::span<const std::string_view> wanted) {
      return std::ranges::any_of(code, [&](const SourceFile* source) {
        return IsJvmSource(source->path) && loader_.Mentions(source->id, wanted);
      });
    };
    return Extension(file_.path) == "properties" && any_mentions(std::array{FileName(file_.path)}) &&
           any_mentions(words);
  }

  bool IsNative(const Settings& settings) const {
    const auto has = [&](auto is) { return std::ranges::any_of(settings, is, &Setting::key); };
    if (ContainsIgnoreCase(FileName(file_.path), NativeLibrary().files->name_mark)) return true;
    if (has([](const std::string& key) { return key.ends_with("serializer") || key == "application.id"; }))
      return false;
    const std::vector<const SourceFile*> code = NearestKafkaCode();
    const bool is_native = !code.empty() && std::ranges::none_of(code, IsJvmSource, &SourceFile::path);
    if (is_native &&
        std::ranges::any_of(code, [&](const SourceFile* source) { return LoadsIntoNativeLibrary(*source); }))
      return true;
    const auto count = [&](auto is) { return std::ranges::count_if(settings, is, &Setting::key); };
    const auto for_java =
        count([](const std::string& key) { return IsClientKey(key) && !NativeLibrary().files->has_key(key, {}); });
    const auto for_native = count(IsNativeOnlyKey);
    if (for_java != for_native) return for_native > for_java;
    return is_native;
  }

  void Add(ClientMap client, std::optional<Library> stated, const Document& document, System& system) {
    if (!stated) stated = options_.library;
    const bool is_picked_over = !stated && IsPickedOverByJava(client.settings);
    Library library =
        stated ? *stated : Library{is_picked_over || !IsNative(client.settings) ? &DefaultLibrary() : &NativeLibrary()};
    const bool is_java = library->uses_config_def;
    if (!is_java) TrimValues(client.settings);
    if (!library.version && client.role == Role::kBroker) library.version = options_.stated.broker_version;
    if (!library.version) library.version = StatedVersion(options_.stated, *library.description);
    if (!library.version && is_java && module_ != nullptr) library.version = module_->kafka_version;
    MarkBlanks(client.settings);
    MarkUnfilledForm(client.settings);
    client.settings.MarkPartial();
    if (document.is_template) client.settings.Open({Cause::kTemplate, "the file"}, client.span);
    if (is_picked_over) KeepWhatJavaKnows(client);
    AddPlainOwner(file_.path, client.table, client.span, client.role, library, std::move(client.settings), system);
  }

  Loader& loader_;
  const SourceFile& file_;
  const Module* module_;
  const ResolveOptions& options_;
  const std::vector<const SourceFile*>& kafka_code_;
};

const StatedClientFiles* StatedFor(std::string_view path, const StatedFacts& stated) {
  for (const StatedClientFiles& clients : stated.clients) {
    if (std::ranges::any_of(clients.files, [path](const std::string& glob) { return MatchesGlob(glob, path); }))
      return &clients;
  }
  return nullptr;
}

template <typename Items>
void MoveAll(Items& from, Items& to) {
  std::ranges::move(from, std::back_inserter(to));
}

}  // namespace

void ReadPlainFiles(Loader& loader, const std::deque<Module>& modules, const ResolveOptions& options,
                    const TakenFiles& taken, System& system) {
  std::vector<const SourceFile*> kafka_code;
  std::vector<std::pair<const SourceFile*, const StatedClientFiles*>> files;
  for (const SourceFile& file : loader.Below("")) {
    if (file.mentions_kafka && (IsJvmSource(file.path) || IsImportedCode(file.path))) kafka_code.push_back(&file);
    const StatedClientFiles* stated = StatedFor(file.path, options.stated);
    if (stated != nullptr ||
        (IsCandidate(file) && !IsFrameworkFile(file.path) && !std::ranges::binary_search(taken.whole, file.id))) {
      files.emplace_back(&file, stated);
    }
  }
  std::map<std::string_view, const Module*> by_folder;
  for (const Module& module : modules) by_folder.emplace(module.folder, &module);
  const auto module_of = [&](std::string_view path) {
    while (!path.empty() && !by_folder.contains(path)) path = Folder(path);
    return by_folder.contains(path) ? by_folder.at(path) : nullptr;
  };

  std::vector<System> parts(files.size());
  loader.ForEach(files.size(), [&](std::size_t i) {
    const auto [file, stated] = files[i];
    PlainFile reader(loader, *file, module_of(file->path), options, kafka_code);
    stated != nullptr ? reader.ReadAsStated(*stated, parts[i])
                      : reader.ReadByItsLooks(!std::ranges::binary_search(taken.topic_lists, file->id), parts[i]);
  });
  for (System& part : parts) {
    MoveAll(part.applications, system.applications);
    MoveAll(part.topics, system.topics);
    MoveAll(part.clusters, system.clusters);
  }
}

}  // namespace kafkalint
