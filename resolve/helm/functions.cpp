#include "resolve/helm/functions.h"

#include <algorithm>
#include <string>
#include <unordered_map>
#include <vector>

#include "model/text.h"

namespace kafkalint::helm {
namespace {

const Function* FindFunction(std::string_view name) {
  static const auto kByName = [] {
    std::unordered_map<std::string_view, const Function*> by_name;
    for (const auto table : {TextFunctions(), CollectionFunctions(), LogicFunctions(), ChartFunctions()}) {
      for (const Function& function : table) {
        for (const std::string_view each : Split(function.names, ' ')) by_name[each] = &function;
      }
    }
    return by_name;
  }();
  const auto found = name.size() > 4 && name.starts_with("must")
                         ? kByName.find(Lower(name.substr(4, 1)).append(name.substr(5)))
                         : kByName.find(name);
  return found == kByName.end() ? nullptr : found->second;
}

bool Suits(Heap& heap, char parameter, Datum& argument, bool& is_guess) {
  if (parameter >= 'a') is_guess = is_guess || argument.is_guess;
  switch (parameter) {
    case 's':
      return argument.text != nullptr && argument.IsKnown();
    case 'i':
      return argument.IsInteger();
    case 'b':
      return argument.Is(Datum::Kind::kBool);
    case 'l':
      return argument.list != nullptr;
    case 'm':
      if (argument.Is(Datum::Kind::kNil)) argument = heap.NewMap();
      return argument.map != nullptr;
    case 'v':
      return argument.IsKnown();
    case 'w':
      return IsWhollyKnown(heap, argument, is_guess);
    case 'T':
      return argument.text != nullptr;
    default:
      return true;
  }
}

}  // namespace

Span Arguments::Source() const {
  const auto found = std::find_if(all.rbegin(), all.rend(), [&](const Datum& each) {
    return each.span.InSource() && each.span.file != machine.file();
  });
  return found != all.rend() ? found->span : all.empty() ? Span() : all.back().span;
}

Datum CallFunction(Machine& machine, std::string_view name, std::span<const Datum> arguments) {
  const Function* function = FindFunction(name);
  if (function == nullptr) return {};
  std::string_view parameters = function->parameters;
  const bool repeats = parameters.ends_with('*');
  if (repeats) parameters.remove_suffix(1);
  if (repeats ? arguments.size() + 1 < parameters.size() : arguments.size() != parameters.size()) return {};
  Heap& heap = machine.heap();
  std::vector<Datum> given(arguments.begin(), arguments.end());
  bool is_guess = false;
  for (std::size_t i = 0; i < given.size(); ++i) {
    const Datum& each = given[i];
    heap.Step(each.text != nullptr ? each.Bytes().size() / 64 : each.list != nullptr ? each.list->items.size() / 8 : 0);
    if (!Suits(heap, parameters[std::min(i, parameters.size() - 1)], given[i], is_guess)) return {};
  }
  const Arguments call = {machine, heap, given};
  Datum result = function->run(call);
  if (!result.span.InSource() && !result.Is(Datum::Kind::kNil)) result.span = call.Source();
  return is_guess ? heap.Guessed(result) : result;
}

}  // namespace kafkalint::helm
