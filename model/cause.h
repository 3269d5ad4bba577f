#pragma once

#include <cstdint>
#include <string>

namespace kafkalint {

/// Why something is not known. Logic reads the kind and the name; only linter/report/cause_wording.cpp words them.
struct Cause {
  enum Kind : std::uint8_t {
    kNone,

    // Something is missing from the analysed files.
    kNotFound,
    kNoBean,
    kNotSet,
    kNotStated,
    kNotDeclared,
    kDeclaredElsewhere,
    kUnreadable,
    kUnsupportedForm,
    kNotListed,
    kNotExported,

    // A deployment or a tool gives the value.
    kVariable,
    kVariablePlaceholder,
    kUndefinedPlaceholder,
    kRandomPlaceholder,
    kCircularPlaceholder,
    kLostDollar,
    kSystemProperty,
    kCommandLine,
    kSecret,
    kTemplate,
    kFilledLater,
    kSuppliedBy,
    kChangedBy,
    kAddedBy,
    kCustomizer,
    kGenerated,
    kUnknownProfiles,
    kUnknownImport,

    // The default is not known.
    kUnknownDefault,
    kVersionedDefault,
    kFrameworkDefault,

    // The program decides it at run time.
    kRunTime,
    kCall,
    kLookUp,
    kCondition,
    kLoop,
    kNestedLoops,
    kObject,
    kCaller,
    kUnfollowedSource,
    kUnfollowedChange,
    kCircular,
    kUnknownPackage,
    kStartedByCode,
    kNotStarted,
    kUnknownStarter,
    kMayTakeTurns,

    // The files give several answers, or a part of one.
    kBrokersDiffer,
    kDeclarationsDiffer,
    kGivenTwice,
    kSeveralClusters,
    kMoreBrokers,
    kEveryNode,
    kUnknownName,
    kRefused,
    kStandIn,

    // A limit was passed.
    kTooManySettings,
    kLimit,
  };

  Kind kind = kNone;
  /// What it is about: a variable, a key, a function, a file, a tool. Empty for the value itself.
  std::string name;

  bool empty() const { return kind == kNone; }
  bool IsPlaceholder() const { return kind >= kVariablePlaceholder && kind <= kCircularPlaceholder; }
  /// This cause, or `other` where none is recorded.
  Cause Or(const Cause& other) const { return empty() ? other : *this; }

  friend bool operator==(const Cause&, const Cause&) = default;
};

}  // namespace kafkalint
