// Preloaded into the daemon to make its disk and sockets misbehave. $BATTISI_FAULTS names a folder
// whose files switch the faults on:
//   hold_sync    a sync makes the file `syncing`, then waits until this one is removed
//   read_only    writing to a file fails
//   tiny_send    a socket takes a few bytes at a time
// $BATTISI_SYNC_MS adds that long to every sync.
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <string>

namespace {

std::string switch_file(const char* name) {
  const char* folder = std::getenv("BATTISI_FAULTS");
  return folder == nullptr ? "" : std::string{folder} + "/" + name;
}

bool is_on(const char* name) {
  const std::string file = switch_file(name);
  return !file.empty() && ::access(file.c_str(), F_OK) == 0;
}

template <class Function>
Function* real(const char* name) {
  return reinterpret_cast<Function*>(::dlsym(RTLD_NEXT, name));
}

void delay_sync() {
  if (const char* ms = std::getenv("BATTISI_SYNC_MS"))
    ::usleep(static_cast<useconds_t>(std::atoi(ms)) * 1000);
  if (is_on("hold_sync")) ::close(::creat(switch_file("syncing").c_str(), 0600));
  for (int waited = 0; waited < 60000 && is_on("hold_sync"); ++waited) ::usleep(1000);
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved.
extern "C" {

int fsync(int file) {
  delay_sync();
  return real<int(int)>("fsync")(file);
}

int fdatasync(int file) {
  delay_sync();
  return real<int(int)>("fdatasync")(file);
}

ssize_t pwrite64(int file, const void* bytes, size_t size, off64_t offset) {
  if (!is_on("read_only")) return real<decltype(pwrite64)>("pwrite64")(file, bytes, size, offset);
  errno = EROFS;
  return -1;
}

ssize_t send(int socket, const void* bytes, size_t size, int flags) {
  static auto* const real_send = real<decltype(send)>("send");
  return real_send(socket, bytes, is_on("tiny_send") ? std::min<size_t>(size, 7) : size, flags);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
