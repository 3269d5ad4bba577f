#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "model/application.h"
#include "model/loader.h"
#include "model/module.h"

// Places in the repository that give values to a program's variables, though nothing shows that they run the program.
namespace kafkalint {

using VariableNames = std::set<std::string, std::less<>>;

/// The variables of one file, or of one container where a file has several.
struct VariableSet {
  FileId file = kNoFile;
  Settings variables;
};

/// The few sets nearest to the program that give one of the awaited variables a value. No two give the same values.
std::vector<VariableSet> FindVariableSets(Loader& loader, const Module& module, const Application& application,
                                          const VariableNames& awaited);

}  // namespace kafkalint
