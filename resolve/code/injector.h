#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "resolve/code/call.h"
#include "resolve/code/program.h"

namespace kafkalint {

/// Who calls a function.
enum class Caller : std::uint8_t { kUnknown, kSameObject, kOther };

/// A framework's container, which makes the program's objects and hands them to each other.
class Injector {
 public:
  virtual ~Injector() = default;
  /// The value of a managed object's field that the container sets; nothing for one that it leaves alone.
  virtual std::optional<Datum> Supply(ClassRef owner, const Variable& field) = 0;
  /// The result of a call that the container answers itself, as it does for a factory method.
  virtual std::optional<Datum> Intercept(const Function& function) = 0;
  /// The object that an unknown of the project's type must be, as the container has only one.
  virtual std::optional<Datum> OnlyOf(const TypeName& type) = 0;
  /// Code that cannot be followed gets an object of a library type.
  virtual void NoteEscape(Object& object, Span where) = 0;
  /// What the framework runs a method in, such as a request or a thread of its pool. Outermost first.
  virtual std::vector<Frame::Kind> FramesOf(ClassRef owner, const Function& method, Caller caller) = 0;
  /// What the framework's own types mean. These rows come before the language's.
  virtual const ApiTable& Rows() const = 0;
};

}  // namespace kafkalint
