#include "frameworks/spring/errors/failing_code.h"

#include <algorithm>

namespace kafkalint {

bool NamesFailedRecord(jvm::ClassPath& program) {
  static constexpr std::string_view kWords[] = {"BatchListenerFailedException"};
  return std::ranges::any_of(program.sources(), [&](const SourceFile* file) {
    return file->mentions_kafka && program.loader().Mentions(file->id, kWords);
  });
}

}  // namespace kafkalint
