#include "driver/launch/relay.hpp"

#include "driver/launch/parallel_failure.hpp"
#include "driver/scan/log_line.hpp"

namespace nvcc_shim {

Relay::Relay(Machine& machine, const Plan& plan, PatternSource patterns, Hold hold,
             const Relay* previous)
    : machine_(machine),
      streams_{make_state(plan, patterns, Stream::out, previous),
               make_state(plan, patterns, Stream::err, previous)},
      names_(for_messages(machine.os(), plan.aliases)),
      hold_(hold) {}

bool Relay::pass(Stream stream, std::string_view piece) {
  StreamState& state = state_of(stream);
  state.scanner.read(piece);
  return emit(stream, state.is_unicode
                          ? state.aliases.filter(machine_.decode(piece, CodePage::console))
                          : state.aliases.filter(piece));
}

ScanResult Relay::finish() {
  for (const Stream stream : {Stream::out, Stream::err}) {
    emit(stream, state_of(stream).aliases.finish());
    state_of(stream).scanner.finish();
  }
  result_.decode([&](std::string_view bytes) {
    return names_.apply(machine_.decode(bytes, CodePage::console));
  });
  return std::move(result_);
}

std::optional<int> Relay::keep_first_failure() {
  const auto status = cut_after_first_failure(state_of(Stream::out).held);
  return cut_after_first_failure(state_of(Stream::err).held).or_else([&] { return status; });
}

void Relay::release() {
  if (std::exchange(hold_, Hold::nothing) == Hold::nothing) return;
  for (const Stream stream : {Stream::out, Stream::err}) {
    const std::string_view held = state_of(stream).held;
    const std::string_view same(held.begin(),
                                std::ranges::mismatch(held, state_of(stream).shown_before).in1);
    show(stream, held.substr(same.rfind('\n') + 1));
  }
}

void Relay::end_line() {
  if (!is_at_line_start_) machine_.print(Stream::err, "\n");
}

Relay::StreamState Relay::make_state(const Plan& plan, PatternSource patterns, Stream stream,
                                     const Relay* previous) {
  const bool has_rules = stream == Stream::out && plan.intent.phase == Phase::dependencies;
  auto aliases = (has_rules ? for_dependency_rules : for_messages)(machine_.os(), plan.aliases);
  const auto needs_unicode = [&](const Alias& alias) {
    return !machine_.can_encode(alias.original, CodePage::console);
  };
  const bool is_unicode =
      std::ranges::any_of(aliases, needs_unicode) && machine_.is_terminal(stream);
  for (auto& alias : aliases) {
    if (!is_unicode) alias.original = machine_.encode_for_pipe(alias.original);
  }
  const auto* const earlier =
      previous ? &previous->streams_.at(std::to_underlying(stream)) : nullptr;
  constexpr int nvccs_error_limit = 100;  // a retry should cure them all
  return {AliasFilter(std::move(aliases)), Scanner(patterns, result_, nvccs_error_limit),
          is_unicode, earlier ? earlier->shown_before + earlier->shown : ""};
}

bool Relay::emit(Stream stream, std::string_view bytes) {
  constexpr std::size_t max_held_bytes = 16 << 20;
  bytes_ += bytes.size();
  if (bytes_ > max_held_bytes) release();
  if (hold_ == Hold::nothing) return show(stream, bytes);
  state_of(stream).held += bytes;
  return hold_ == Hold::everything || show_harmless_lines(stream);
}

bool Relay::show(Stream stream, std::string_view bytes) {
  if (bytes.empty()) return true;
  if (stream == Stream::err) is_at_line_start_ = bytes.back() == '\n';
  if (!state_of(stream).is_unicode) return machine_.write(stream, bytes);
  machine_.print(stream, bytes);
  return true;
}

bool Relay::show_harmless_lines(Stream stream) {
  StreamState& state = state_of(stream);
  const std::string_view held = state.held;
  std::size_t harmless = 0;
  for (std::size_t start = 0, end = 0; (end = held.find('\n', start)) != std::string_view::npos;
       start = end + 1) {
    const auto line = held.substr(start, end - start);
    if (may_report_failure(line)) {
      hold_ = Hold::everything;
      break;
    }
    if (!introduces_message(line)) harmless = end + 1;
  }
  const bool is_read = show(stream, held.substr(0, harmless));
  state.shown += held.substr(0, harmless);
  state.held.erase(0, harmless);
  return is_read;
}

}  // namespace nvcc_shim
