#pragma once

#include <string_view>

#include "resolve/code/call.h"

// What a program is started with: its environment variables and its command line.
namespace kafkalint {

/// The program's variables as a map, which the code may change.
Datum Environment(Call& call);
bool IsEnvironment(const Object& map);
/// Null where the run takes it as unset.
Datum EnvironmentVariable(Call& call, const Datum& name);
/// The variable, else the fallback as one that the variable may replace.
Datum VariableOr(Call& call, const Datum& name, const Datum& fallback);
/// As VariableOr, for a value that was already looked up.
Datum GivenOr(Call& call, const Datum& given, const Datum& fallback);
/// Fills in `${X}`, `${X:default}` and `${X:-default}`.
Value WithVariables(Call& call, const Value& text);

/// The entries of an environment file; open where it was not found.
Settings EnvironmentFile(Call& call, const Value& path);
/// As the dotenv libraries add a file's entries to the program's variables.
void LoadEnvironmentFile(Call& call, const Value& path, bool overrides);

/// The value that the workload's command gives an option of any of these names, which have no dashes. Otherwise
/// `may_be_unset`, or null where the run takes it as not given.
Datum CommandOption(Call& call, std::span<const std::string> names, bool takes_value = true);
/// The program's name and then its arguments, where the workload's command names the program; else unknown.
Datum CommandLine(Call& call);

}  // namespace kafkalint
