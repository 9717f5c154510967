// A file descriptor that closes itself.
#pragma once

#include <unistd.h>

#include <utility>

namespace battisi::os {

class Descriptor {
 public:
  // Takes what `open` or `socket` gave, which is negative after a failure.
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { close(); }

  bool is_open() const { return number_ >= 0; }
  int number() const { return number_; }
  int release() { return std::exchange(number_, -1); }
  void close() {
    if (is_open()) ::close(release());
  }

 private:
  int number_;
};

}  // namespace battisi::os
