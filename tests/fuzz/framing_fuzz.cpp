#include <sstream>

#include "fuzz.h"
#include "linter/lsp/connection.h"

namespace kafkalint {

void Fuzz(std::string_view input) {
  std::istringstream stream{std::string(input)};
  std::size_t frames = 0;
  while (const std::optional<FramedMessage> frame = ReadFrame(stream)) {
    Require(++frames <= input.size() && input.find(frame->body) != std::string_view::npos);
  }
}

}  // namespace kafkalint
