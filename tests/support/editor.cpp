#include "support/editor.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <sstream>

#include "linter/lsp/connection.h"
#include "linter/lsp/positions.h"
#include "model/text.h"
#include "support/sandbox.h"

namespace kafkalint {

std::string Framed(const nlohmann::json& message) {
  const std::string body = message.dump();
  return fmt::format("Content-Length: {}\r\n\r\n{}", body.size(), body);
}

std::vector<nlohmann::json> Unframed(const std::string& output) {
  std::istringstream in(output);
  std::vector<nlohmann::json> messages;
  while (const std::optional<FramedMessage> frame = ReadFrame(in))
    messages.push_back(nlohmann::json::parse(frame->body));
  return messages;
}

Editor::Editor(const std::string& folder, const Json& capabilities) {
  script_ =
      Framed({{"id", 0},
              {"method", "initialize"},
              {"params", {{"rootUri", folder.empty() ? Json() : Json(Uri(folder))}, {"capabilities", capabilities}}}});
}

std::string Editor::Uri(const std::string& path) {
  return UriOfPath(std::filesystem::absolute(path).lexically_normal().string());
}

void Editor::Notify(const std::string& method, const Json& params) {
  script_ += Framed({{"method", method}, {"params", params}});
}

void Editor::Open(const std::string& path, std::string_view text) {
  if (const std::string_view before = text.substr(0, text.find("‸")); before != text) {
    const Json position = {{"line", std::ranges::count(before, '\n')},
                           {"character", Utf16Length(AfterLast(before, '\n'))}};
    cursor_ = {{"textDocument", {{"uri", Uri(path)}}},
               {"position", position},
               {"range", {{"start", position}, {"end", position}}}};
  }
  Notify("textDocument/didOpen",
         {{"textDocument", {{"uri", Uri(path)}, {"version", 1}, {"text", ReplaceAll(text, "‸", "")}}}});
}

std::vector<Editor::Json> Editor::Finish() {
  const Outcome outcome =
      RunKafkalint({"lsp"}, script_ + Framed({{"id", 2}, {"method", "shutdown"}}) + Framed({{"method", "exit"}}));
  EXPECT_EQ(outcome.status, 0);
  std::vector<Json> messages = Unframed(outcome.out);
  for (Json& message : messages) {
    EXPECT_FALSE(message.contains("error") || message["method"] == "window/logMessage") << message;
    if (message["method"] == "textDocument/publishDiagnostics")
      published[message["params"]["uri"]] = message["params"]["diagnostics"];
  }
  return messages;
}

Editor::Json Editor::AskAtCursor(const std::string& method, const Json& more) {
  cursor_.update(more);
  script_ += Framed({{"id", 1}, {"method", method}, {"params", cursor_}});
  for (Json& message : Finish()) {
    if (message["id"] == 1) return message["result"];
  }
  return "no answer";
}

std::string Editor::Diagnostics() {
  Finish();
  const auto place = [](const Json& position) { return position["line"].dump() + ":" + position["character"].dump(); };
  std::string lines;
  for (const auto& [uri, diagnostics] : published) {
    for (const Json& one : diagnostics) {
      lines += fmt::format("{} {}-{} {}\n", uri.substr(Uri(".").size()), place(one["range"]["start"]),
                           place(one["range"]["end"]), one.value("code", one["message"].get<std::string>()));
    }
  }
  return lines;
}

}  // namespace kafkalint
