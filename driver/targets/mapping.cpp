#include "driver/targets/mapping.hpp"

namespace nvcc_shim {
namespace {

using Kind = Target::Kind;
using Deprecated = TargetPolicy::Deprecated;
using Keyword = TargetRequest::Keyword;

constexpr int future_gpu = 9990;  // only generic PTX serves it

// Each requested gencode as a list of codes, so that a code can be dropped or given a successor.
class Mapper {
 public:
  Mapper(const TargetRequest& request, const Support& support, const TargetPolicy& policy)
      : request_(request), support_(support), policy_(policy) {
    for (const Gencode& gencode : request.gencodes) mapping_.replacements.push_back({gencode});
  }

  TargetMapping map(const GpuLookup& find_gpus) {
    if (policy_.too_new_as_ptx) replace_too_new();
    rename();
    const bool is_local = policy_.local_only && !request_.is_single;
    if (!is_local && !mentions(SupportLevel::removed) &&
        (policy_.deprecated == Deprecated::keep || !mentions(SupportLevel::deprecated))) {
      return mapping_;
    }

    for (const int gpu : find_gpus()) {
      gpus_.push_back(support_.current_name({.number = gpu}).number);
    }
    const auto requested = codes_of(mapping_.all());
    for (const int gpu : gpus_) {
      const bool is_expected = is_local || best_code_for(gpu, requested).has_value();
      if (is_expected && support_.level(gpu) == SupportLevel::removed) {
        return {.unsupported_gpu = gpu};
      }
    }

    decide_on_deprecated(requested);
    const auto dropped = drop_obsolete();
    restore_coverage(dropped);
    if (is_local && !gpus_.empty()) {
      narrow_to_gpus(mapping_, support_, gpus_);
    } else if (mapping_.all() != request_.gencodes) {
      for (const int gpu : gpus_) add_cubin_beside_ptx(gpu);
    }
    return mapping_;
  }

 private:
  template <class Visit>
  void for_each_gencode(Visit visit) {
    for (auto& gencodes : mapping_.replacements) {
      for (Gencode& gencode : gencodes) visit(gencode);
      std::erase_if(gencodes, [](const Gencode& gencode) { return gencode.codes.empty(); });
    }
  }

  bool mentions(SupportLevel level) const {
    const auto has_it = [&](const Target& target) { return support_.level(target) == level; };
    return std::ranges::any_of(mapping_.all(), [&](const Gencode& gencode) {
      return has_it(gencode.arch) || std::ranges::any_of(gencode.codes, has_it);
    });
  }

  void replace_too_new() {
    for (auto& gencodes : mapping_.replacements) {
      Gencode gencode = gencodes.front();
      Gencodes newest;
      std::erase_if(gencode.codes, [&](const Target& code) {
        if (support_.level(code) != SupportLevel::too_new) return false;
        const Target ptx{Kind::ptx, support_.at_most(code.number)};
        const Target successor = code.kind == Kind::lto ? ptx.as(Kind::lto) : ptx;
        if (!has(codes_of(mapping_.all()), successor)) append_unique(newest, {ptx, {successor}});
        return true;
      });
      if (support_.level(gencode.arch) == SupportLevel::too_new) {
        gencode.arch = {Kind::ptx, support_.at_most(gencode.arch.number)};
      }
      gencodes = gencode.codes.empty() ? Gencodes() : Gencodes{gencode};
      append(gencodes, newest);
    }
  }

  void rename() {
    const auto requested = codes_of(mapping_.all());
    for_each_gencode([&](Gencode& gencode) {
      // nvcc rejects sm_110 beside sm_110f.
      std::erase_if(gencode.codes, [&](const Target& code) {
        Target twin = support_.current_name(code);
        if (twin == code || code.kind != Kind::cubin || code.suffix == 'a') return false;
        twin.suffix = code.suffix == 'f' ? '\0' : 'f';
        return has(requested, twin);
      });
      const Target arch = support_.current_name(gencode.arch);
      for (Target& code : gencode.codes) code = support_.current_name(code);
      if (arch != gencode.arch) move_arch(gencode, arch);
    });
  }

  // The virtual architecture may not be above any of its codes, and PTX must equal it.
  static void move_arch(Gencode& gencode, Target arch) {
    for (const Target& code : gencode.codes) {
      if (code.kind != Kind::ptx && code.number < arch.number) arch = {arch.kind, code.number};
    }
    gencode.arch = arch;
    for (Target& code : gencode.codes) {
      if (code.kind == Kind::ptx) code = arch.as(Kind::ptx);
    }
    gencode.codes = codes_of({gencode});  // each once
  }

  void decide_on_deprecated(const std::vector<Target>& requested) {
    const bool another_remains = request_.keyword != Keyword::none ||
                                 std::ranges::any_of(requested, [&](const Target& code) {
                                   return support_.level(code) == SupportLevel::good;
                                 });
    const bool is_forced = policy_.deprecated == Deprecated::drop;
    drops_deprecated_ = is_forced || (policy_.deprecated == Deprecated::automatic &&
                                      !gpus_.empty() && another_remains);
    for (const int gpu : gpus_) {
      if (is_forced && support_.level(gpu) != SupportLevel::deprecated) continue;
      if (const auto code = best_code_for(gpu, requested)) needed_.push_back(code->number);
    }
  }

  bool is_obsolete(const Target& target) const {
    const SupportLevel level = support_.level(target);
    return level == SupportLevel::removed ||
           (level == SupportLevel::deprecated && drops_deprecated_ && !has(needed_, target.number));
  }

  struct Dropped {
    Target code;
    std::size_t place;
  };

  std::vector<Dropped> drop_obsolete() {
    std::vector<Dropped> dropped;
    for (std::size_t place = 0; place < mapping_.replacements.size(); ++place) {
      for (Gencode& gencode : mapping_.replacements[place]) {
        std::erase_if(gencode.codes, [&](const Target& code) {
          if (is_obsolete(code)) dropped.push_back({code, place});
          return is_obsolete(code);
        });
      }
    }
    for_each_gencode([&](Gencode& gencode) {
      if (is_obsolete(gencode.arch))
        move_arch(gencode, {gencode.arch.kind, support_.lowest_good()});
    });
    return dropped;
  }

  // The lowest GPU that `code` served and that nothing serves now. Link-time IR is compared with
  // its own kind only, because the device link finds nothing else in such objects.
  std::optional<int> lowest_lost(const Target& code) const {
    auto remaining = codes_of(mapping_.all());
    std::erase_if(remaining, [&](const Target& other) {
      return (other.kind == Kind::lto) != (code.kind == Kind::lto);
    });
    auto gpus = support_.good();
    append(gpus, gpus_);
    gpus.push_back(future_gpu);
    std::ranges::sort(gpus);
    const auto lost = std::ranges::find_if(gpus, [&](int gpu) {
      const bool in_all = request_.keyword == Keyword::all && code.kind != Kind::lto;
      return code.runs_on(gpu) && !in_all && !best_code_for(gpu, remaining);
    });
    return lost == gpus.end() ? std::nullopt : std::optional(*lost);
  }

  void add(std::size_t place, const Target& code) {
    auto& gencodes = mapping_.replacements[place];
    const auto same_arch = std::ranges::find(gencodes, code.as(Kind::ptx), &Gencode::arch);
    if (same_arch == gencodes.end()) {
      gencodes.push_back({code.as(Kind::ptx), {code}});
    } else {
      append_unique(same_arch->codes, code);
    }
  }

  void restore_coverage(std::vector<Dropped> dropped) {
    if (dropped.empty()) return;
    if (mapping_.all().empty() && request_.keyword == Keyword::none) start_over(dropped);
    if (request_.is_single) return;
    // PTX first: once it is lifted, it may serve what a dropped cubin did.
    std::ranges::stable_partition(dropped,
                                  [](const Dropped& one) { return one.code.kind != Kind::cubin; });
    for (const auto& [code, place] : dropped) {
      const auto lost = lowest_lost(code);
      if (!lost) continue;
      const int number = support_.at_most(*lost);
      add(place, {code.kind,
                  code.kind == Kind::cubin ? number : std::min(number, support_.lowest_good())});
    }
  }

  // Its driver may be older than the toolkit's PTX. The virtual architecture, and with it
  // __CUDA_ARCH__, stays that of the PTX.
  void add_cubin_beside_ptx(int gpu) {
    if (request_.is_single || request_.is_lto_compile || request_.keyword != Keyword::none) return;
    const auto best = best_code_for(gpu, codes_of(mapping_.all()));
    if (!best || best->kind != Kind::ptx) return;
    const Target cubin{Kind::cubin, support_.at_most(gpu), best->suffix};
    if (!cubin.runs_on(gpu) || cubin.number < best->number ||
        support_.level(cubin) == SupportLevel::invalid)
      return;
    bool is_added = false;
    for_each_gencode([&](Gencode& gencode) {
      if (has(gencode.codes, *best) && !std::exchange(is_added, true))
        gencode.codes.push_back(cubin);
    });
  }

  void start_over(const std::vector<Dropped>& dropped) {
    const auto is_lto = [](const Dropped& one) { return one.code.kind == Kind::lto; };
    int number = support_.lowest_good();
    for (const auto& one : dropped) {
      number = std::min(number, lowest_lost(one.code).value_or(number));
    }
    const std::size_t place = dropped.front().place;
    if (!std::ranges::all_of(dropped, is_lto)) {
      add(place, {Kind::cubin, number});
      add(place, {Kind::ptx, number});
    }
    if (std::ranges::any_of(dropped, is_lto)) add(place, {Kind::lto, number});
  }

  const TargetRequest& request_;
  const Support& support_;
  const TargetPolicy& policy_;
  TargetMapping mapping_;
  std::vector<int> gpus_;
  std::vector<int> needed_;  // numbers that stay although they are deprecated
  bool drops_deprecated_ = false;
};

}  // namespace

Gencodes TargetMapping::all() const {
  Gencodes gencodes(std::from_range, std::views::join(replacements));
  append(gencodes, additions);
  return gencodes;
}

TargetMapping map_targets(const TargetRequest& request, const Support& support,
                          const TargetPolicy& policy, const GpuLookup& find_gpus) {
  return Mapper(request, support, policy).map(find_gpus);
}

}  // namespace nvcc_shim
