#pragma once

#include "driver/steps/compilation.hpp"
#include "driver/steps/fatbin_source.hpp"
#include "driver/steps/host_text.hpp"
#include "driver/steps/reuse.hpp"

namespace nvcc_shim {

// The host's compile in two halves. The first makes an object around a placeholder fatbin, so it
// need not wait for the device code, and stays valid when that changes. The second puts the real
// fatbin into that object, or else runs nvcc's own command.
class HostPass {
 public:
  HostPass(Context& context, const Compilation& compilation, Reuse& reuse);

  // Debug information holds the fatbin's size, so the placeholder must have it too.
  bool waits_for_fatbin() const { return has_debug_info_ || !has_placeholder_; }
  // fatbinary's command, which must not write over the placeholder.
  Strings bundle_command() const;

  std::optional<Strings> begin_compile(Task& task);
  void end_compile(const Task& task);
  std::optional<Strings> begin_embedding(Task& task);
  void end_embedding(Task& task) const;
  // For --keep: leaves what fatbinary wrote, if anything, in the placeholder's place.
  void remove_placeholder();

 private:
  std::string empty_fatbin_source();
  void find_key();
  bool restore(Task& task);
  void embed();

  Context& context_;
  Machine& machine_;
  const Compilation& compilation_;
  Reuse& reuse_;
  const Step& step_;
  const Step& bundle_;
  std::string fatbin_path_;
  std::string object_path_;
  bool has_debug_info_;
  bool has_placeholder_;

  bool is_placeholder_written_ = false;
  FatbinSource placeholder_{};
  std::string key_;  // empty if the object may not be reused
  HostText text_;
  std::string object_;
};

}  // namespace nvcc_shim
