#pragma once

#include <span>
#include <string>

#include "resolve/code/call.h"

// Parts for the rows of the JVM's libraries and frameworks.
namespace kafkalint::jvm {

std::span<const ApiRow> KotlinRows();
std::span<const ApiRow> NameRows();
std::span<const ApiRow> HolderRows();
std::span<const ApiRow> LombokRows();
std::span<const ApiRow> InjectionRows();
std::span<const ApiRow> VertxRows();

/// `Type.builder()` or `instance.toBuilder()`, where Lombok makes them for the receiver.
std::optional<Datum> LombokBuilder(Call& call);

/// The row {"=", "SomeEnum"}: any constant of a library's enum. The receiver names the class and `name` the field.
Datum EnumConstant(Call& call);

/// For a row {"<type>", "SomeClass"}: an object that unknown code made. The call's `name` is the type's full name.
Datum UnseenObject(Call& call, std::string api);

}  // namespace kafkalint::jvm
