#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace kafkalint {

std::string Framed(const nlohmann::json& message);
std::vector<nlohmann::json> Unframed(const std::string& output);

/// Scripts a session with `kafkalint lsp` in the working folder. In a text, `‸` marks the cursor.
class Editor {
 public:
  using Json = nlohmann::json;

  /// With no folder, the editor has only single files open.
  explicit Editor(const std::string& folder = ".", const Json& capabilities = Json::object());

  static std::string Uri(const std::string& path);

  void Notify(const std::string& method, const Json& params);
  void Open(const std::string& path, std::string_view text);
  /// Ends the session.
  Json AskAtCursor(const std::string& method, const Json& more = Json::object());
  /// Ends the session, and gives the diagnostics that stand: `path line:character-line:character rule`, one a line.
  std::string Diagnostics();

  /// What the server last published for each URI.
  std::map<std::string, Json> published;

 private:
  std::vector<Json> Finish();

  std::string script_;
  Json cursor_;
};

}  // namespace kafkalint
