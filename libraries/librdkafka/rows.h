#pragma once

#include "libraries/librdkafka/library.h"
#include "model/client.h"
#include "resolve/code/call.h"

namespace kafkalint::librdkafka {

std::span<const ApiRow> RdkafkaRows();
std::span<const ApiRow> CppWrapperRows();
std::span<const ApiRow> PythonRows();
std::span<const ApiRow> GoRows();
std::span<const ApiRow> DotnetRows();
std::span<const ApiRow> RustRows();

/// Lays the lines of a default topic conf over a client's own.
void PourTopicConf(Settings& settings, const Datum& topic_conf, Span where);

/// An empty conf: a map whose `class_name` tells its scope. Its keys are judged even if no client is made of it.
Datum NewConf(Call& call, Wrapper wrapper, bool is_for_topic = false);
/// A conf made by code that was not read.
Datum UnseenConf(Call& call, Wrapper wrapper, bool is_for_topic = false);
void SetDefaultTopicConf(Call& call, const Datum& conf, const Datum& topic_conf);
/// A client of the C API or of a C++ wrapper.
Datum NewHandle(Call& call, std::string api, Role role, Wrapper wrapper, const Datum& conf);

}  // namespace kafkalint::librdkafka
