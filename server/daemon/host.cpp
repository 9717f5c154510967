#include "server/daemon/host.hpp"

#include <sys/resource.h>
#include <sys/statvfs.h>
#include <sys/timex.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <system_error>

#include "battisi/engine/text.hpp"
#include "server/net/hub.hpp"
#include "server/os/random.hpp"

namespace battisi::daemon {
namespace {

// The database, the event loop, D-Bus, the log, the local socket, backups, and refused connections
// that linger.
constexpr rlim_t other_descriptors = 40 + net::Hub::max_refused;

records::WallTime wall_time() {
  timex clock{};  // With no modes set, this only reads.
  const int state = ::ntp_adjtime(&clock);
  const auto since_1970 = std::chrono::system_clock::now().time_since_epoch();
  return {std::chrono::floor<records::Millis>(since_1970), state >= 0 && state != TIME_ERROR};
}

}  // namespace

referee::World real_world() {
  // A game stamped too early would be deleted too early, so a doubtful clock may not go back.
  const auto never_back = [start = wall_time().since_1970,
                           began = std::chrono::steady_clock::now()] {
    records::WallTime now = wall_time();
    const auto passed =
        std::chrono::floor<records::Millis>(std::chrono::steady_clock::now() - began);
    if (!now.synchronised) now.since_1970 = std::max(now.since_1970, start + passed);
    return now;
  };
  return {os::kernel_random, never_back};
}

std::string host_name() {
  std::array<char, 256> name{};
  ::gethostname(name.data(), name.size() - 1);
  return printable(name.data());
}

std::optional<std::string> disk_trouble(const std::filesystem::path& folder) {
  struct statvfs disk{};
  if (::statvfs(folder.c_str(), &disk) != 0) return "the data folder is gone";
  if ((disk.f_flag & ST_RDONLY) != 0) return "the disk is read-only";
  if (disk.f_blocks > 0 && (::geteuid() == 0 ? disk.f_bfree : disk.f_bavail) == 0)
    return "the disk is full";
  return std::nullopt;
}

std::size_t make_room_for_connections(std::size_t wanted) {
  rlimit limit{};
  if (::getrlimit(RLIMIT_NOFILE, &limit) != 0) return wanted;
  const rlimit raised{
      std::clamp<rlim_t>(wanted + other_descriptors, limit.rlim_cur, limit.rlim_max),
      limit.rlim_max};
  if (::setrlimit(RLIMIT_NOFILE, &raised) == 0) limit = raised;
  const rlim_t spare = limit.rlim_cur - std::min(other_descriptors, limit.rlim_cur / 2);
  return static_cast<std::size_t>(std::min<rlim_t>(wanted, spare));
}

}  // namespace battisi::daemon
