#include "driver/launch/relay.hpp"

namespace nvcc_shim {

Relay::Relay(Machine& machine, const Plan& plan, PatternSource patterns)
    : machine_(machine),
      streams_{make_state(plan, patterns, Stream::out), make_state(plan, patterns, Stream::err)},
      is_holding_(plan.threads > 1) {}

bool Relay::pass(Stream stream, std::string_view piece) {
  return emit(stream, state_of(stream).aliases.filter(piece));
}

ScanResult Relay::finish(bool has_failed) {
  release();
  for (const Stream stream : {Stream::out, Stream::err}) {
    emit(stream, state_of(stream).aliases.finish());
    state_of(stream).scanner.finish();
  }
  // Our closing line must start a line of its own.
  if (has_failed && !is_at_line_start_) machine_.print(Stream::err, "\n");
  result_.decode([&](std::string_view bytes) { return machine_.decode(bytes, CodePage::console); });
  return std::move(result_);
}

Relay::StreamState Relay::make_state(const Plan& plan, PatternSource patterns, Stream stream) {
  const bool has_rules = stream == Stream::out && plan.intent.phase == Phase::dependencies;
  auto aliases = (has_rules ? for_dependency_rules : for_messages)(machine_.os(), plan.aliases);
  for (auto& alias : aliases) alias.original = machine_.encode(alias.original, CodePage::console);
  return {AliasFilter(std::move(aliases)), Scanner(patterns, result_)};
}

bool Relay::emit(Stream stream, std::string_view bytes) {
  if (bytes.empty()) return true;
  state_of(stream).scanner.read(bytes);
  if (stream == Stream::err) is_at_line_start_ = bytes.back() == '\n';
  constexpr std::size_t max_held_bytes = 1 << 20;
  held_bytes_ += bytes.size();
  if (held_bytes_ > max_held_bytes) release();
  if (!is_holding_) return machine_.write(stream, bytes);
  held_.emplace_back(stream, bytes);
  return true;
}

void Relay::release() {
  is_holding_ = false;
  for (const auto& [stream, bytes] : std::exchange(held_, {})) machine_.write(stream, bytes);
}

}  // namespace nvcc_shim
