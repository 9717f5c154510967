// A file descriptor that closes itself.
#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <string>
#include <system_error>

namespace battisi::ai {

class OpenFile {
 public:
  // Throws std::system_error, as `check` does.
  OpenFile(std::filesystem::path path, int flags)
      : path_(std::move(path)), descriptor_(::open(path_.c_str(), flags | O_CLOEXEC, 0644)) {
    if (descriptor_ < 0) fail("open");
  }
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;
  ~OpenFile() { ::close(descriptor_); }

  int descriptor() const { return descriptor_; }

  void check(bool succeeded, const char* action) const {
    if (!succeeded) fail(action);
  }

 private:
  [[noreturn]] void fail(const char* action) const {
    const std::error_code error{errno, std::generic_category()};
    throw std::system_error{error, std::string{"cannot "} + action + " " + path_.string()};
  }

  std::filesystem::path path_;
  int descriptor_;
};

}  // namespace battisi::ai
