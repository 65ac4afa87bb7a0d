#include "driver/compat/implicit_includes.hpp"

#include <span>

namespace nvcc_shim {
namespace {

constexpr auto standard_headers = std::to_array<HeaderNames>({
    {"cstdint",
     "uint8_t uint16_t uint32_t uint64_t int8_t int16_t int32_t int64_t uintptr_t intptr_t "
     "uintmax_t intmax_t uint_fast* uint_least* int_fast* int_least* std::uint* std::int8_t "
     "std::int16_t std::int32_t std::int64_t std::intptr_t std::int_fast* UINT8_MAX UINT16_MAX "
     "UINT32_MAX UINT64_MAX INT32_MAX INT32_MIN INT64_MAX INT64_MIN UINT64_C SIZE_MAX"},
    {"stddef.h", "size_t ptrdiff_t"},
    {"limits", "std::numeric_limits"},
    {"cfloat", "FLT_MAX FLT_MIN FLT_EPSILON DBL_MAX DBL_MIN DBL_EPSILON"},
    {"stdexcept",
     "std::runtime_error std::logic_error std::invalid_argument std::out_of_range "
     "std::length_error std::domain_error std::range_error std::overflow_error"},
    {"functional", "std::function std::bind std::ref std::greater std::hash"},
    {"memory", "std::unique_ptr std::shared_ptr std::weak_ptr std::make_shared"},
    {"algorithm",
     "std::sort std::stable_sort std::find std::find_if std::copy_n std::copy_if std::min_element "
     "std::max_element std::min std::max std::all_of std::any_of std::none_of std::for_each "
     "std::transform std::reverse std::remove_if std::count std::count_if std::unique std::fill "
     "std::generate std::lower_bound std::upper_bound std::replace std::shuffle"},
    {"iterator", "std::back_inserter std::ostream_iterator std::istream_iterator"},
    {"string", "std::string std::to_string"},
    {"vector", "std::vector"},
    {"unordered_map", "std::unordered_map"},
    {"tuple", "std::tuple std::make_tuple std::tie"},
    {"array", "std::array"},
    {"atomic", "std::atomic"},
    {"mutex", "std::mutex std::lock_guard"},
    {"thread", "std::this_thread std::thread"},
    {"numeric", "std::iota std::accumulate"},
    {"iostream", "std::cout std::cerr std::endl"},
    {"sstream", "std::stringstream std::ostringstream std::istringstream"},
    {"iomanip", "std::setw std::setfill std::setprecision"},
    {"cstring", "memcpy memset strlen strcmp std::memcpy std::memset"},
    {"cstdio", "printf fprintf stderr std::printf"},
    {"ctime", "time clock std::time"},
    {"climits", "INT_MAX INT_MIN UINT_MAX CHAR_BIT"},
    {"chrono", "std::chrono"},
    {"cassert", "assert"},
    {"cuda_fp16.h", "half half2 __half __half2 __float2half __half2float", 11,
     "cooperative_groups"},
    {"cuda_bf16.h", "nv_bfloat16 __nv_bfloat16 __nv_bfloat162", 11, "cooperative_groups"},
    {"cooperative_groups.h", "cooperative_groups", 11, "<thrust/"},
    {"cub/cub.cuh",
     "cub::DeviceReduce cub::DeviceScan cub::DeviceSelect cub::DeviceRadixSort cub::BlockReduce "
     "cub::BlockScan cub::WarpReduce cub::WarpScan",
     11, "<thrust/"},
    {"memory", "std::make_unique", 14},
    {"utility", "std::exchange", 14},
    {"",
     "std::enable_if_t std::decay_t std::conditional_t std::index_sequence std::integer_sequence",
     14},
    {"optional", "std::optional std::nullopt", 17},
    {"variant", "std::variant", 17},
    {"string_view", "std::string_view std::basic_string_view", 17},
    {"filesystem", "std::filesystem", 17},
    {"algorithm", "std::clamp", 17},
    {"",
     "std::is_same_v std::void_t std::conjunction std::disjunction std::invoke_result* "
     "std::bool_constant std::is_integral_v std::is_floating_point_v std::byte",
     17},
    {"span", "std::span", 20},
    {"bit", "std::bit_cast", 20},
});

// Thrust's headers include less of each other with every release. These names are in thrust::.
constexpr auto thrust_headers = std::to_array<HeaderNames>({
    {"thrust/adjacent_difference.h", "adjacent_difference"},
    {"thrust/advance.h", "advance next prev"},
    {"thrust/binary_search.h", "binary_search lower_bound upper_bound equal_range"},
    {"thrust/copy.h", "copy copy_if copy_n"},
    {"thrust/count.h", "count count_if"},
    {"thrust/device_free.h", "device_free"},
    {"thrust/device_malloc.h", "device_malloc"},
    {"thrust/device_malloc_allocator.h", "device_malloc_allocator"},
    {"thrust/device_ptr.h", "device_ptr device_pointer_cast raw_pointer_cast"},
    {"thrust/device_vector.h", "device_vector"},
    {"thrust/distance.h", "distance"},
    {"thrust/equal.h", "equal"},
    {"thrust/execution_policy.h", "device host seq cuda"},
    {"thrust/extrema.h", "max_element min_element minmax_element min max"},
    {"thrust/fill.h", "fill fill_n"},
    {"thrust/find.h", "find find_if find_if_not"},
    {"thrust/for_each.h", "for_each for_each_n"},
    {"thrust/functional.h",
     "plus minus multiplies divides modulus negate square equal_to not_equal_to greater less "
     "greater_equal less_equal logical_and logical_or logical_not bit_and bit_or bit_xor maximum "
     "minimum placeholders"},
    {"thrust/gather.h", "gather gather_if"},
    {"thrust/generate.h", "generate generate_n"},
    {"thrust/host_vector.h", "host_vector"},
    {"thrust/inner_product.h", "inner_product"},
    {"thrust/logical.h", "all_of any_of none_of"},
    {"thrust/merge.h", "merge merge_by_key"},
    {"thrust/mismatch.h", "mismatch"},
    {"thrust/pair.h", "pair make_pair"},
    {"thrust/partition.h",
     "partition partition_copy partition_point stable_partition stable_partition_copy "
     "is_partitioned"},
    {"thrust/reduce.h", "reduce reduce_by_key"},
    {"thrust/remove.h", "remove remove_if remove_copy remove_copy_if"},
    {"thrust/replace.h", "replace replace_if replace_copy replace_copy_if"},
    {"thrust/reverse.h", "reverse reverse_copy"},
    {"thrust/scan.h", "inclusive_scan exclusive_scan inclusive_scan_by_key exclusive_scan_by_key"},
    {"thrust/scatter.h", "scatter scatter_if"},
    {"thrust/sequence.h", "sequence"},
    {"thrust/set_operations.h",
     "set_difference set_intersection set_union set_symmetric_difference"},
    {"thrust/sort.h", "sort sort_by_key stable_sort stable_sort_by_key is_sorted is_sorted_until"},
    {"thrust/swap.h", "swap swap_ranges"},
    {"thrust/system_error.h", "system_error"},
    {"thrust/system/cuda/error.h", "cuda_category"},
    {"thrust/tabulate.h", "tabulate"},
    {"thrust/transform.h", "transform transform_if"},
    {"thrust/transform_reduce.h", "transform_reduce"},
    {"thrust/transform_scan.h", "transform_inclusive_scan transform_exclusive_scan"},
    {"thrust/tuple.h", "tuple make_tuple get tie tuple_element tuple_size"},
    {"thrust/uninitialized_copy.h", "uninitialized_copy"},
    {"thrust/uninitialized_fill.h", "uninitialized_fill"},
    {"thrust/unique.h", "unique unique_copy unique_by_key unique_by_key_copy unique_count"},
    {"thrust/iterator/constant_iterator.h", "constant_iterator make_constant_iterator"},
    {"thrust/iterator/counting_iterator.h", "counting_iterator make_counting_iterator"},
    {"thrust/iterator/discard_iterator.h", "discard_iterator make_discard_iterator"},
    {"thrust/iterator/permutation_iterator.h", "permutation_iterator make_permutation_iterator"},
    {"thrust/iterator/reverse_iterator.h", "reverse_iterator make_reverse_iterator"},
    {"thrust/iterator/transform_iterator.h", "transform_iterator make_transform_iterator"},
    {"thrust/iterator/zip_iterator.h", "zip_iterator make_zip_iterator"},
});

const HeaderNames* row_with(std::span<const HeaderNames> table, std::string_view name) {
  const auto found = std::ranges::find_if(
      table, [&](const HeaderNames& row) { return is_listed(row.names, name); });
  return found == table.end() ? nullptr : &*found;
}

}  // namespace

const HeaderNames* header_with(std::string_view name) {
  return name.starts_with("thrust::") ? row_with(thrust_headers, between(name, "::", "\n"))
                                      : row_with(standard_headers, name);
}

}  // namespace nvcc_shim
