#pragma once

#include <string>
#include <string_view>

#include "model/application.h"

namespace kafkalint {

std::string_view SimpleName(const TypeName& type);
/// With simple names, as in `List<Order>`.
std::string DisplayType(const TypeName& type);
bool HasAnnotation(const ListenerParameter& parameter, std::string_view annotation);
/// The parameter that gets the record or the batch; null where the method has none or was not found.
const ListenerParameter* PayloadParameter(const Listener& listener);
/// Null where its factory was not found.
const Client* ClientOf(const Application& application, const Listener& listener);
/// The setting that names the class which really reads a record's value, behind any ErrorHandlingDeserializer.
const Setting* ValueDeserializerOf(const Client& consumer);

}  // namespace kafkalint
