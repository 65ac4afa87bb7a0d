#include "driver/steps/known_options.hpp"

#include "env/base/error.hpp"

namespace nvcc_shim {
namespace {

// Names end before `=`. One that ends with * stands for all that start so.

// Left out: what writes or reads other files (--coverage, -gsplit-dwarf, -fprofile-use, -specs),
// and what copies the fatbin or its position into the object (-flto, -fsanitize).
constexpr std::string_view host_options =
    "-E -c -o -x -D* -U* -I* -isystem* -iquote* -idirafter* -include -isysroot --sysroot -std "
    "-stdlib --gcc-toolchain --gcc-install-dir --target -O* -W* -w -m* -pedantic* -pipe -pthread "
    "-g -g0 -g1 -g2 -g3 -ggdb* -gdwarf* -gline-tables-only -gno-* -fno-* -fPIC -fpic -fPIE -fpie "
    "-fvisibility* -fopenmp* -fexceptions -frtti -fpermissive -fstack-protector* "
    "-fstack-clash-protection -fcf-protection -ffunction-sections -fdata-sections -ffast-math "
    "-ffp-contract -ffinite-math-only -fassociative-math -freciprocal-math -funroll-loops "
    "-funsafe-math-optimizations -ftree-vectorize -finline* -fomit-frame-pointer -fstrict-* "
    "-fwrapv -fsigned-char -funsigned-char -funwind-tables -fasynchronous-unwind-tables "
    "-fsized-deallocation -faligned-new -fabi-version -fchar8_t -ftls-model -ftemplate-* "
    "-fconstexpr-* -fdiagnostics-color -fdiagnostics-show-option -fcolor-diagnostics "
    "-fmessage-length -fmax-errors -ferror-limit -fdebug-prefix-map -ffile-prefix-map "
    "-fmacro-prefix-map -frandom-seed -L* -l* -rdynamic -shared -static*";

// cudafe++ and cicc share their front end.
constexpr std::string_view front_end_options =
    "--c++* --gnu_version --clang --clang_version --unicode_source_kind --display_error_number "
    "--orig_src_file_name --orig_src_path_name --allow_managed --m64 --parse_templates "
    "--gen_c_file_name --stub_file_name --gen_module_id_file --module_id_file_name "
    "--include_file_name --gen_device_file_name --debug_mode --device-c --extended-lambda "
    "--relaxed_constexpr --promote_warnings --diag_* --brief_diagnostics --error_limit "
    "--context_limit --pending_instantiations --partial-link --keep-device-functions "
    "--no_host_device_* --frandom-seed --host-stub-linkage-explicit --static-host-stub "
    "--device-hidden-visibility --simt-only --lossy_conversion_warning --unsigned_chars "
    "--unsigned_wchar_t --arm_linux --Ofast-compile --no-version-ident --gen_div_approx_ftz -arch "
    "-m64 -ftz -prec_div -prec_sqrt -fmad -tused -o -olto -g -O* -w -fast-math -generate-line-info "
    "-maxreg -extra-device-vectorization -kernel-params-are-restrict -jump-table-density";

constexpr std::string_view assembler_options =
    "-arch -m64 -o -g -v --verbose -w -O* --opt-level --dont-merge-basicblocks --return-at-end "
    "--generate-line-info -lineinfo --compile-only -ewp -maxrregcount --maxrregcount -dlcm -dscm "
    "--def-load-cache --def-store-cache --warn* -warn* -Werror --suppress-* -suppress-* "
    "--disable-warnings --register-usage-level -regUsageLevel --allow-expensive-optimizations "
    "-allow-expensive-optimizations --fmad --Ofast-compile --device-stack-protector";

constexpr std::string_view bundler_options =
    "-64 -g --cicc-cmdline --cmdline --image3 --embedded-fatbin --create --ident --device-c "
    "-compress* --compress*";

std::string_view known_options_of(Step::Kind kind) {
  switch (kind) {
    case Step::Kind::front_end:
    case Step::Kind::device:
      return front_end_options;
    case Step::Kind::assemble:
      return assembler_options;
    case Step::Kind::bundle:
      return bundler_options;
    default:
      return host_options;
  }
}

bool passes_options_on(std::string_view word) {
  const bool defines_macro = word.starts_with("-Wp,-D") || word.starts_with("-Wp,-U");
  return starts_with_any(word, {"@", "-Wa,", "-mllvm", "-fopenmp-target"}) ||
         (word.starts_with("-Wp,") && (!defines_macro || word.contains(",-M")));
}

}  // namespace

void check_options(Step::Kind kind, const Strings& words) {
  for (const std::string_view word : words) {
    // Most of a long command is folders and macros.
    if (word.starts_with("-I") || word.starts_with("-D")) continue;
    const bool is_known =
        !word.starts_with('-') || is_listed(known_options_of(kind), word.substr(0, word.find('=')));
    if (!is_known || passes_options_on(word))
      throw Error(formatted("{} is not among the options that it knows", word));
  }
}

}  // namespace nvcc_shim
