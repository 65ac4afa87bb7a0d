// Which removed API a compiler's error is about.
#pragma once

#include <functional>

#include "driver/compat/removed_apis.hpp"

namespace nvcc_shim {

struct RemovedUse {
  const RemovedApi* api;
  std::string name;  // empty if the error shows only the row's pattern
  // A restored member of cudaDeviceProp stands where only a real int will do.
  bool needs_int = false;

  std::string title() const;
  bool operator==(const RemovedUse&) const = default;
};

// Every name in the table that passes the test, with its row.
std::vector<RemovedUse> uses_where(
    const std::function<bool(const RemovedApi&, const std::string&)>& test);

// The name as the code may mean it: in each scope that it has, or that `open_namespaces` lists.
Strings spellings_of(const std::string& name, const Strings& open_namespaces);

// Some errors at an unknown template or class do not name it. These are the candidates in `code`.
Strings names_behind_syntax_error(std::string_view line, std::string_view code,
                                  const Strings& open_namespaces);

// `code` is the source at the error, and anything else that the compiler printed with it.
std::vector<RemovedUse> removed_in_error(std::string_view line, std::string_view code,
                                         const Strings& open_namespaces = {});

}  // namespace nvcc_shim
