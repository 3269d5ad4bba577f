#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

// Tells from a file's text alone which of its bytes may be secret. It also covers lines that no client reads.
namespace kafkalint {

/// For each byte of a text, whether it may be part of a secret.
std::vector<bool> FindSecretBytes(std::string_view text, std::string_view path);

/// Only those that are secret for where they stand, whatever their line looks like: the body of a private key, the
/// later lines of a JAAS statement, and the data of a Kubernetes Secret. Empty where there are none.
std::vector<bool> FindEnclosedSecretBytes(std::string_view text, std::string_view path);

/// Where the value starts in a line that looks as if it gives a secret; the line's size for any other.
std::size_t SecretStart(std::string_view line);

void Hide(std::size_t begin, std::size_t end, std::vector<bool>& hidden);

}  // namespace kafkalint
