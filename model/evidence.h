#pragma once

#include <cstdint>

namespace kafkalint {

/// What decided whether two things belong together. Only a report puts it into words.
enum class Evidence : std::uint8_t {
  kNone,

  // For a link, the strongest first.
  kStated,
  kSameProgram,
  kSameEnvironment,
  kBuildContext,
  kCommand,
  kClusterName,
  kSameAddress,
  kSameCluster,
  kSameName,
  kEndOfName,
  kNearest,
  kOnlyCandidate,

  // Against a link.
  kOtherCluster,
  kOtherAddress,
  kLocalAndRemote,
  kOtherDeployment,
  kOtherStage,
  kSeveralCandidates,
  kDeployedAlready,
  kPulledImage,
  kNotNamed,
  kInferred,
  kCopy,
  kManyPrograms,
  kUnusedLibrary,
  kCommonName,
  kStockName,
  kSeparateSamples,
  kSampleName,
};

constexpr bool IsFor(Evidence evidence) { return evidence > Evidence::kNone && evidence < Evidence::kOtherCluster; }

}  // namespace kafkalint
