#include "driver/shim/shim.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/ostream_sink.h>

#include <sstream>

#include "driver/messages/finding.hpp"

namespace nvcc_shim {

void append_to_log(Context& context, const Strings& lines) {
  std::ostringstream text;
  spdlog::logger logger("nvcc-shim", std::make_shared<spdlog::sinks::ostream_sink_st>(text));
  logger.set_pattern("%Y-%m-%d %H:%M:%S.%e [%P] %v");
  for (const auto& line : lines) logger.log(spdlog::level::info, spdlog::string_view_t(line));
  try {
    context.machine.append_file(context.settings.log, text.str());
  } catch (const Error& error) {
    const Finding warning{Code::log_unwritable, error.what(), "Correct the log setting.",
                          Severity::warning};
    context.machine.print(Stream::err, warning.line());
  }
}

}  // namespace nvcc_shim
