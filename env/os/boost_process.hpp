// Boost.Process v1, which moved in Boost 1.86. Version 2 closes inherited descriptors, and with
// them make's jobserver.
#pragma once

#include <boost/version.hpp>

#if BOOST_VERSION >= 108600
#include <boost/process/v1/child.hpp>
#include <boost/process/v1/error.hpp>
#include <boost/process/v1/exe.hpp>
#include <boost/process/v1/extend.hpp>
#ifndef _WIN32
#include <boost/process/v1/posix.hpp>
#endif
namespace boost_process = boost::process::v1;
#else
#include <boost/process/child.hpp>
#include <boost/process/error.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/extend.hpp>
#ifndef _WIN32
#include <boost/process/posix.hpp>
#endif
namespace boost_process = boost::process;
#endif
