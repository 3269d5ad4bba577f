#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/span.h"

namespace kafkalint {

/// A use of Kafka that no reader took up. There is one for each module and cause.
struct Gap {
  enum class Kind : std::uint8_t {
    kLanguage,      ///< The language `name` is not read. `detail` is the library that its code uses.
    kLibrary,       ///< The language is read, and the library `name` is not. `detail` may describe it as a wrapper.
    kNoClient,      ///< The library `name` is read, and no client of it was found in the module.
    kClient,        ///< The code makes a client by `name`, and was not followed to it.
    kSubscription,  ///< The consumer `name` was found, and what it reads was not.
    kTool,          ///< Settings or commands for the tool `name`.
    kResource,      ///< A custom resource or a Terraform resource of the kind `name`.
    kChart,         ///< The Helm chart `name`.
    kProgram,       ///< Charts deploy programs whose code is not in view. There is one for a repository.
    kSettings,      ///< A file names brokers, and nothing was seen to read it.
    kSubmodule,     ///< The submodule `name` is not at hand as it was at the ref of `--since`.
    kEarlierFile,   ///< The file `name` could not be read as it was at that ref.
    kEncoding,      ///< A file is saved in the encoding `name`.
  };

  Kind kind = Kind::kLanguage;
  std::string name;
  std::string detail;
  /// The folder of its module or chart.
  std::string folder;
  /// The evidence, the most telling first. Never empty.
  std::vector<Span> places;
};

}  // namespace kafkalint
