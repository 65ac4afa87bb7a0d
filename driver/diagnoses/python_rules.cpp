// PyTorch's extension builder and headers, and the Python tools around them.
#include "driver/diagnoses/rules.hpp"
#include "driver/scan/log_line.hpp"
#include "driver/scan/missing_names.hpp"
#include "env/cuda/toolkit_search.hpp"

namespace nvcc_shim {
namespace {

// Newer releases print the format and its arguments side by side.
Diagnosis explain_version_mismatch(const Failure& failure, const Match& match) {
  const auto text = match.preceding + ' ' + match.unwrapped();
  Strings versions = split(between(text, "CUDA version", "\n"), "()', ");
  std::erase_if(versions, [](const std::string& word) {
    return !is_digit(word.front()) || !word.contains('.');
  });
  versions.resize(2, "of another release");
  auto advice = formatted(
      "Install CUDA {} and name it in CUDA_HOME, or a PyTorch built for your CUDA.", versions[1]);
  const auto best = failure.context
                        ? toolkit_for_pytorch(installed_toolkits(failure.context->prober),
                                              Release::parse(versions[1]))
                        : std::nullopt;
  if (best)
    advice =
        formatted("{} is installed: build with {}.", best->title(), command_for_toolkit(*best));
  return Finding{Code::pytorch_mismatch,
                 formatted("the toolkit is CUDA {}, but PyTorch was built with CUDA {}",
                           versions[0], versions[1]),
                 advice};
}

Diagnosis explain_unknown_arch(const Failure& /*failure*/, const Match& match) {
  const std::string name(between(match.unwrapped(), "CUDA arch (", ")"));
  if (name.contains('{')) return {};  // the line of source in the traceback
  const bool is_well_formed = name.contains('.') && !contains_any_of(name, ",\"' ");
  return Finding{
      Code::invalid_target, formatted("this PyTorch does not know the GPU architecture '{}'", name),
      is_well_formed
          ? "Update PyTorch, or set TORCH_CUDA_ARCH_LIST to an older one with PTX, such as 8.6+PTX."
          : "Write TORCH_CUDA_ARCH_LIST as 8.0;8.6+PTX, with no quotes inside the value."};
}

Diagnosis explain_compiler_bound(const Failure& /*failure*/, const Match& match) {
  const bool is_too_new = match.pattern.contains("maximum");
  const auto text = match.unwrapped();
  if (text.contains('{')) return {};
  return Finding{is_too_new ? Code::compiler_unsupported : Code::compiler_too_old,
                 formatted("PyTorch refuses this host compiler as too {} for its CUDA",
                           is_too_new ? "new" : "old"),
                 formatted("Set CC and CXX to a version in this range: {}.",
                           between(between(text, "adequate version", "\n"), "(", ")"))};
}

Diagnosis explain_missing_module(const Failure& /*failure*/, const Match& match) {
  const auto name = match.quoted();
  if (name == "torch") {
    return Finding{
        Code::python_environment,
        "the build imports torch, which is not installed or which pip's isolated build hides",
        "Install PyTorch first, then run pip with --no-build-isolation."};
  }
  if (!has(std::array{"packaging", "setuptools", "wheel", "pkg_resources", "distutils",
                      "distutils.msvccompiler", "distutils._msvccompiler", "numpy", "Cython",
                      "pybind11", "psutil", "ninja", "skbuild"},
           name)) {
    return {};
  }
  return Finding{Code::python_environment,
                 formatted("the build imports {}, which its Python lacks", name),
                 name.contains("utils") || name == "pkg_resources"
                     ? "Install an older setuptools, and run pip with --no-build-isolation."
                     : "Install it, and run pip with --no-build-isolation."};
}

Explain removed_from_pytorch(const char* what, const char* remedy) {
  return [=](const Failure&, const Match&) -> Diagnosis {
    return Finding{Code::api_removed,
                   formatted("the code uses {}, which this PyTorch no longer supports", what),
                   remedy};
  };
}

Diagnosis explain_known_clash(const Failure& failure, const Match& match) {
  const auto error = located_error(match.line);
  if (!error || !error->is_in_library_header()) return {};
  return Finding{Code::headers_unparsable,
                 formatted("{} cannot compile {} with this host compiler", failure.toolkit_title(),
                           error->file),
                 "Use a newer PyTorch and CUDA, or an older host compiler; or include "
                 "torch/extension.h only in .cpp files."};
}

}  // namespace

Rules python_rules() {
  return {
      {{"mismatches the version that was used to compile"}, explain_version_mismatch},
      {{"does not match the version used to compile Pytorch",
        "does not match the version torch was compiled with"},
       always(Code::pytorch_mismatch,
              "the toolkit is not the CUDA release that PyTorch was built with",
              "Name that release in CUDA_HOME, or install a PyTorch built for yours.")},
      {{"Unknown CUDA arch ("}, explain_unknown_arch},
      {{"than the maximum required version by CUDA", "than the minimum required version by CUDA"},
       explain_compiler_bound},
      {{"No module named '"}, explain_missing_module},
      {{"cannot import name 'packaging' from 'pkg_resources'"},
       always(Code::python_environment, "this PyTorch needs a setuptools before 70",
              "Run `pip install 'setuptools<70'`, or update PyTorch.")},
      {{"Ninja is required to load", "ninja is required to build"},
       always(Code::python_environment, "PyTorch's builder needs ninja, which is not on PATH",
              "Run `pip install ninja`, and activate that environment.")},
      {{"DISTUTILS_USE_SDK is not set"},
       always(Code::python_environment,
              "PyTorch refuses a developer prompt without DISTUTILS_USE_SDK",
              "Set DISTUTILS_USE_SDK=1.")},
      {{"Torch not compiled with CUDA enabled"},
       always(Code::python_environment, "the installed PyTorch is for the CPU only",
              "Install one with CUDA.")},
      {{"unknown file type '.cu'", "Don't know how to compile"},
       if_near(
           {".cu"},
           always(Code::python_environment,
                  "setup.py gives a .cu file to setuptools' own compiler, which does not know CUDA",
                  "Build it with a build_ext that calls nvcc on this system, such as PyTorch's "
                  "BuildExtension."))},
      {{"invalid command 'bdist_wheel'"},
       always(Code::python_environment, "the build needs the wheel package",
              "Run `pip install wheel setuptools`.")},
      last_resort(
          {"UnicodeDecodeError"},
          always(Code::python_environment,
                 "Python cannot decode a file, or the output of a translated compiler",
                 "Set PYTHONUTF8=1, and VSLANG=1033 with Visual Studio's English language pack.")),
      {{"THC/THC", "TH/TH.h"},
       [](const Failure& failure, const Match& match) -> Diagnosis {
         if (!missing_header(match.line).value_or("").contains(match.pattern)) return {};
         return removed_from_pytorch("the THC headers", "Port it to ATen, or use PyTorch 1.10.")(
             failure, match);
       }},
      {{"torch.utils.ffi is deprecated"},
       removed_from_pytorch("torch.utils.ffi",
                            "Port it to torch.utils.cpp_extension, or use PyTorch 0.4.")},
      {{"DeprecatedTypeProperties"},
       if_near({"to \"c10::ScalarType\"", "to 'c10::ScalarType'", "to ‘c10::ScalarType’",
                "to 'at::ScalarType'"},
               removed_from_pytorch("Tensor.type() in a dispatch macro",
                                    "Write tensor.scalar_type() in AT_DISPATCH_*."))},
      {{"C2872"},
       if_near(
           {"compiled_autograd.h"},
           always(
               Code::msvc_unsupported,
               "'std' is ambiguous in PyTorch's compiled_autograd.h when nvcc and MSVC compile it",
               "Add -DUSE_CUDA to nvcc's flags, which makes PyTorch 2.9 and later skip that code, "
               "or include torch/extension.h only in .cpp files."))},
      {{"::data_ptr<long>", "::data<long>", "_data_ptr<long", "data_ptr<unsigned long>"},
       if_near({"LNK20"}, always(Code::not_portable,
                                 "the code asks a tensor for long, which has 32 bits on Windows",
                                 "Write int64_t for long."))},
      {{"too few arguments for template template parameter", "may not be initialized",
        "in-class initializer must be const", "expected template-name before"},
       explain_known_clash},
  };
}

}  // namespace nvcc_shim
