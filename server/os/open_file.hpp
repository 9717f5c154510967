// An open file or folder, whose failures name it.
#pragma once

#include <fcntl.h>

#include <cerrno>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>

#include "server/os/descriptor.hpp"

namespace battisi::os {

// Every failure is a std::system_error.
class OpenFile {
 public:
  OpenFile(std::filesystem::path path, int flags, mode_t mode = 0644)
      : path_(std::move(path)), descriptor_(::open(path_.c_str(), flags | O_CLOEXEC, mode)) {
    if (!descriptor_.is_open()) fail("open");
  }

  int descriptor() const { return descriptor_.number(); }

  void write(std::string_view bytes) const {
    while (!bytes.empty()) {
      const ssize_t written = ::write(descriptor(), bytes.data(), bytes.size());
      check(written >= 0 || errno == EINTR, "write");
      if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
    }
  }

  void sync() const { check(::fsync(descriptor()) == 0, "write"); }

  void check(bool succeeded, const char* action) const {
    if (!succeeded) fail(action);
  }

 private:
  [[noreturn]] void fail(const char* action) const {
    const std::error_code error{errno, std::generic_category()};
    throw std::system_error{error, std::string{"cannot "} + action + " " + path_.string()};
  }

  std::filesystem::path path_;
  Descriptor descriptor_;
};

inline void write_file(const std::filesystem::path& file, std::string_view text) {
  OpenFile{file, O_WRONLY | O_CREAT | O_TRUNC, 0666}.write(text);
}

// For its owner alone. After a power cut it has the old text or the new.
inline void replace_private_file(const std::filesystem::path& file, std::string_view text) {
  const std::filesystem::path draft = file.string() + ".new";
  const OpenFile written{draft, O_WRONLY | O_CREAT | O_TRUNC, S_IRUSR | S_IWUSR};
  written.write(text);
  written.sync();
  std::filesystem::rename(draft, file);
  OpenFile{file.parent_path(), O_RDONLY | O_DIRECTORY}.sync();
}

}  // namespace battisi::os
