#pragma once

#include <string>
#include <string_view>

#include "model/document.h"
#include "model/span.h"

namespace kafkalint {

/// Never throws: what is wrong with the text is the document's problem.
Document ParseDocument(std::string_view text, FileId file, Syntax syntax);

/// Whether the file's reader takes comments, and a comma before a closing bracket, as .NET's of appsettings does.
bool IsLenientJson(std::string_view path);
/// The text with a blank in place of each such comma.
std::string WithoutTrailingCommas(std::string_view json);

/// Parses the text of `scalar`, a node of the file whose bytes are `outer_text`, with spans in that file.
Document ParseEmbedded(const Node& scalar, std::string_view outer_text, Syntax syntax);

}  // namespace kafkalint
