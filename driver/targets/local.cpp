#include "driver/targets/mapping.hpp"

namespace nvcc_shim {

void narrow_to_gpus(TargetMapping& mapping, const Support& support, const std::vector<int>& gpus) {
  using Kind = Target::Kind;
  auto codes = codes_of(mapping.all());
  const auto is_lto = [](const Target& code) { return code.kind == Kind::lto; };
  const bool wants_lto = std::ranges::any_of(codes, is_lto);
  const bool wants_cubin = codes.empty() || !std::ranges::all_of(codes, is_lto);

  // The GPU's own number, so that -dlto's compile and device link agree without seeing each other.
  std::vector<Target> wanted;
  for (const int gpu : gpus) {
    const Target own{Kind::cubin, support.at_most(gpu)};
    const auto best = best_code_for(gpu, codes);
    if (wants_lto) append_unique(wanted, own.as(Kind::lto));
    if (!wants_cubin) continue;
    if (best && best->kind == Kind::cubin && best->number == own.number) {
      append_unique(wanted, *best);
    } else {
      append_unique(wanted, own.runs_on(gpu) ? own : own.as(Kind::ptx));
    }
  }

  // An invalid target stays, so that it still fails.
  for (auto& gencodes : mapping.replacements) {
    for (Gencode& gencode : gencodes) {
      std::erase_if(gencode.codes, [&](const Target& code) {
        return support.level(code) != SupportLevel::invalid && std::erase(wanted, code) == 0;
      });
    }
    std::erase_if(gencodes, [](const Gencode& gencode) { return gencode.codes.empty(); });
  }
  for (const Target& code : wanted) mapping.additions.push_back({code.as(Kind::ptx), {code}});
  mapping.replaces_keyword = true;
}

}  // namespace nvcc_shim
