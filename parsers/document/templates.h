#pragma once

#include <span>
#include <string>
#include <string_view>

#include "model/document.h"
#include "model/template_actions.h"

// A template is read by hiding its actions from the format's reader, at the same offsets.
namespace kafkalint {

/// What a masked action's first byte and its other bytes become.
inline constexpr char kActionStart = '\x05';
inline constexpr char kActionRest = '\x06';

/// Whether the actions shape the file, rather than only sit in its strings and comments.
bool IsTemplate(std::string_view text, std::span<const TemplateAction> actions);

/// Blanks the lines of actions, and fills the other actions with bytes that are ordinary text to YAML and .properties.
std::string MaskActions(std::string_view text, std::span<const TemplateAction> actions);

/// Turns each action in the tree's keys and scalars, masked or not, into a hole.
void PunchHoles(Node& node);

}  // namespace kafkalint
