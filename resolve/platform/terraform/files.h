#pragma once

#include <string_view>
#include <vector>

#include "model/loader.h"
#include "resolve/platform/terraform/term.h"

// Terraform's functions that read files. Their paths start at the root module's folder.
namespace kafkalint::terraform {

/// `file(path)`, or with `decoder` as "yamldecode" or "jsondecode" that function of it. The file is added to `read`.
Term ReadFile(Loader& loader, std::string_view folder, const Term& path, std::string_view decoder,
              std::vector<FileId>& read);

/// `fileset(base, pattern)`.
Term FileSet(Loader& loader, std::string_view folder, const Term& base, const Term& pattern);

}  // namespace kafkalint::terraform
