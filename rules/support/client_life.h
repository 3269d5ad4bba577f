#pragma once

#include <functional>
#include <initializer_list>
#include <map>
#include <vector>

#include "kafka/library/client_library.h"
#include "model/system.h"

namespace kafkalint {

/// The effects of one kind, in order.
std::vector<const Effect*> EffectsOf(const std::vector<Effect>& trace, Effect::Kind kind);
/// The first of them, if any.
const Effect* FirstEffect(const std::vector<Effect>& trace, Effect::Kind kind);

/// Tells whether the whole life of a client is in view.
class Lives {
 public:
  explicit Lives(const System& system);

  /// Whether code that the client's trace does not show may have one of these effects on it.
  bool MayHappenUnseen(const Application& application, const Client& client,
                       std::initializer_list<Effect::Kind> kinds) const;
  /// The same, where the branches that known conditions skip do not count, nor what runs only at the exit.
  bool MayHappenElsewhere(const Application& application, const Client& client,
                          std::initializer_list<Effect::Kind> kinds) const;
  /// Whether none of them happens, in view or out of it.
  bool NeverHappens(const Application& application, const Client& client,
                    std::initializer_list<Effect::Kind> kinds) const;

 private:
  /// Code that no program starts is run in parts, and each part makes the client anew.
  std::multimap<Span, const Client*> made_at_;
};

/// Calls `visit` for each producer that the code makes and runs itself.
void ForEachOwnProducer(const System& system, const std::function<void(const Application&, const Client&)>& visit);

}  // namespace kafkalint
