// The library headers that most files need.
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <expected>
#include <functional>
#include <map>
#include <memory>
#include <ranges>
#include <string>
#include <vector>
