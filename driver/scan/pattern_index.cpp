#include "driver/scan/pattern_index.hpp"

#include <algorithm>
#include <utility>

namespace nvcc_shim {

PatternIndex::PatternIndex(const std::vector<std::string_view>& patterns) {
  for (const auto text : patterns) {
    if (std::ranges::contains(patterns_, text, &Pattern::text)) continue;
    Pattern& pattern = patterns_.emplace_back(Pattern{text, {}});
    append_without_spaces(pattern.compact, text);
    auto& head = first_.at(bucket_of(&pattern.compact.at(pattern.compact.size() - key_size)));
    next_.push_back(std::exchange(head, static_cast<std::uint16_t>(patterns_.size())));
  }
}

void PatternIndex::append_without_spaces(std::string& to, std::string_view text) {
  std::size_t size = to.size();
  to.resize(size + text.size());
  char* const characters = to.data();
  // Without a branch: spaces come too irregularly to predict.
  for (const char c : text) {
    characters[size] = c;
    size += static_cast<unsigned char>(c) > ' ' ? 1 : 0;
  }
  to.resize(size);
}

}  // namespace nvcc_shim
