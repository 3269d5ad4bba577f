#include "linter/report/cause_wording.h"

#include <fmt/core.h>

#include <string_view>

namespace kafkalint {
namespace {

/// The cause's name goes at `{}`.
std::string_view WordsFor(Cause::Kind kind) {
  switch (kind) {
    case Cause::kNone:
      break;
    case Cause::kNotFound:
      return "{} is not in the analysed files";
    case Cause::kNoBean:
      return "the bean for {} is not in the analysed files";
    case Cause::kNotSet:
      return "no file sets {}";
    case Cause::kNotStated:
      return "kafkalint.toml does not state {}";
    case Cause::kNotDeclared:
      return "no file declares {}";
    case Cause::kDeclaredElsewhere:
      return "it is only declared for other environments or programs";
    case Cause::kUnreadable:
      return "{} cannot be read to its end";
    case Cause::kUnsupportedForm:
      return "{} has a form that is not read";
    case Cause::kNotListed:
      return "{} does not list a topic's settings";
    case Cause::kNotExported:
      return "the facts file does not give {}";
    case Cause::kVariable:
      return "{} comes from the environment";
    case Cause::kVariablePlaceholder:
      return "${{{}}} comes from the environment";
    case Cause::kUndefinedPlaceholder:
      return "no file defines ${{{}}}";
    case Cause::kRandomPlaceholder:
      return "${{{}}} is random";
    case Cause::kCircularPlaceholder:
      return "${{{}}} is defined by itself";
    case Cause::kLostDollar:
      return "a placeholder has lost its $";
    case Cause::kSystemProperty:
      return "{} is a system property";
    case Cause::kCommandLine:
      return "{} comes from the command line";
    case Cause::kSecret:
      return "{} is a secret";
    case Cause::kTemplate:
      return "a template fills {} in";
    case Cause::kFilledLater:
      return "something fills {} in before it is used";
    case Cause::kSuppliedBy:
      return "{} supplies it";
    case Cause::kChangedBy:
      return "{} may set or change it";
    case Cause::kAddedBy:
      return "{} may add settings";
    case Cause::kCustomizer:
      return "the bean {} customizes it";
    case Cause::kGenerated:
      return "{} is generated at each start";
    case Cause::kUnknownProfiles:
      return "the active profiles cannot be told, as {} is not known";
    case Cause::kUnknownImport:
      return "an import cannot be followed, as {} is not known";
    case Cause::kUnknownDefault:
      return "the defaults of {} are not known";
    case Cause::kVersionedDefault:
      return "the default depends on the version of {}";
    case Cause::kFrameworkDefault:
      return "{}() gives the framework's default";
    case Cause::kRunTime:
      return "{} is worked out at run time";
    case Cause::kCall:
      return "{}() is worked out at run time";
    case Cause::kLookUp:
      return "{} is looked up at run time";
    case Cause::kCondition:
      return "{} depends on a condition that is decided at run time";
    case Cause::kLoop:
      return "{} changes in a loop";
    case Cause::kNestedLoops:
      return "{} is in nested loops";
    case Cause::kObject:
      return "{} is an object";
    case Cause::kCaller:
      return "{} is given by a caller";
    case Cause::kUnfollowedSource:
      return "{} comes from code that cannot be followed";
    case Cause::kUnfollowedChange:
      return "code that cannot be followed may change {}";
    case Cause::kCircular:
      return "{} is defined by itself";
    case Cause::kUnknownPackage:
      return "the imports do not tell the package of {}";
    case Cause::kStartedByCode:
      return "it runs only when the code starts it";
    case Cause::kNotStarted:
      return "no program that was read starts this consumer";
    case Cause::kUnknownStarter:
      return "more than one program may start this consumer";
    case Cause::kMayTakeTurns:
      return "similar consumers may be alternatives, or take turns";
    case Cause::kBrokersDiffer:
      return "the brokers differ on {}";
    case Cause::kDeclarationsDiffer:
      return "its declarations differ";
    case Cause::kGivenTwice:
      return "{} is given twice";
    case Cause::kSeveralClusters:
      return "it may be any of several clusters, which differ";
    case Cause::kMoreBrokers:
      return "the cluster may have more brokers than the files show";
    case Cause::kEveryNode:
      return "it runs on every node";
    case Cause::kUnknownName:
      return "its name is not known";
    case Cause::kRefused:
      return "{} refuses it";
    case Cause::kStandIn:
      return "it stands in for a value";
    case Cause::kTooManySettings:
      return "it has more than the limit of 2,000 settings";
    case Cause::kLimit:
      return "{} is past a limit";
  }
  return "";
}

}  // namespace

std::string Explain(const Cause& cause) {
  return fmt::format(fmt::runtime(WordsFor(cause.kind)), cause.name.empty() ? "it" : cause.name);
}

}  // namespace kafkalint
