#include "server/bots/confinement.hpp"

#include <link.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/statfs.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstddef>
#include <cstdlib>
#include <string>
#include <vector>

#include "server/os/processes.hpp"

// This program's own header, from the linker.
extern "C" const ElfW(Ehdr) __ehdr_start;

namespace battisi::bots {
namespace {

// The filter

class CallFilter {
 public:
  // Calls of another architecture have other numbers, so all of them are refused.
  CallFilter() {
    constexpr std::uint32_t first_of_x32 = 0x40000000;
    load(offsetof(seccomp_data, arch));
    skip_if(
        BPF_JEQ,
        __ehdr_start.e_machine | __AUDIT_ARCH_LE | (sizeof(void*) == 8 ? __AUDIT_ARCH_64BIT : 0), 1,
        0);
    answer(SECCOMP_RET_KILL_PROCESS);
    load(offsetof(seccomp_data, nr));
    skip_if(BPF_JGE, first_of_x32, 0, 1);
    answer(SECCOMP_RET_KILL_PROCESS);
  }

  // With an `error` of 0 they seem to succeed.
  void refuse(std::initializer_list<std::uint32_t> calls, std::uint32_t error) {
    for (const std::uint32_t call : calls) {
      skip_if(BPF_JEQ, call, 0, 1);
      answer(SECCOMP_RET_ERRNO | error);
    }
  }

  // The call is refused unless the low byte of that argument is one of `allowed`.
  void allow_only(std::uint32_t call, std::size_t argument, std::vector<std::uint32_t> allowed) {
    skip_if(BPF_JEQ, call, 0, allowed.size() + 4);
    load(offsetof(seccomp_data, args) + argument * sizeof(std::uint64_t));
    steps_.push_back({BPF_ALU | BPF_AND | BPF_K, 0, 0, 0xFF});
    for (; !allowed.empty(); allowed.pop_back())
      skip_if(BPF_JEQ, allowed.back(), allowed.size(), 0);
    answer(SECCOMP_RET_ERRNO | EACCES);
    answer(SECCOMP_RET_ALLOW);
  }

  bool install() {
    answer(SECCOMP_RET_ALLOW);
    const sock_fprog program{static_cast<std::uint16_t>(steps_.size()), steps_.data()};
    return ::prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
  }

 private:
  void load(std::size_t offset) {
    steps_.push_back({BPF_LD | BPF_W | BPF_ABS, 0, 0, static_cast<std::uint32_t>(offset)});
  }
  void skip_if(int test, std::uint32_t value, std::size_t if_so, std::size_t if_not) {
    steps_.push_back({static_cast<std::uint16_t>(BPF_JMP | test | BPF_K),
                      static_cast<std::uint8_t>(if_so), static_cast<std::uint8_t>(if_not), value});
  }
  void answer(std::uint32_t action) { steps_.push_back({BPF_RET | BPF_K, 0, 0, action}); }

  std::vector<sock_filter> steps_;
};

bool filter_calls() {
  // Newer than Debian 12's headers, and the same on every architecture.
  constexpr std::uint32_t fchmodat2 = 452;
  constexpr std::uint32_t setxattrat = 463;
  CallFilter filter;
  // A socket in the file system, such as D-Bus's or battisid's, belongs to no network namespace.
  filter.allow_only(SYS_socket, 0, {AF_INET, AF_INET6, AF_NETLINK});
  filter.allow_only(SYS_socketpair, 1, {SOCK_STREAM, SOCK_SEQPACKET});
  filter.refuse({SYS_io_uring_setup, SYS_add_key, SYS_keyctl, SYS_request_key}, ENOSYS);
#ifdef SYS_socketcall
  filter.refuse({SYS_socketcall}, ENOSYS);
#endif
  // These would hold memory that belongs to no process.
  filter.refuse({SYS_memfd_create, SYS_shmget, SYS_msgget, SYS_mount, SYS_fsopen}, ENOSYS);
  // Root owns devices such as /dev/null, which are the machine's own.
  if (::geteuid() == 0) {
    filter.refuse({SYS_fchmod, SYS_fchmodat, fchmodat2}, 0);
#ifdef SYS_chmod
    filter.refuse({SYS_chmod}, 0);
#endif
    filter.refuse({SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr, setxattrat}, ENOTSUP);
  }
  return filter.install();
}

// The limits

// From a line such as "VmSwap:   12 kB".
std::int64_t figure_in(const std::string& text, const std::string& key) {
  const std::size_t at = text.find('\n' + key + ':');
  return at == std::string::npos ? 0 : std::strtoll(&text[at + key.size() + 2], nullptr, 10);
}

std::int64_t resident_kb(const std::string& status) {
  return figure_in(status, "RssAnon") + figure_in(status, "RssShmem") + figure_in(status, "VmSwap");
}

// A page that forked processes share counts once, which takes much longer to find out.
std::int64_t proportional_kb(pid_t process) {
  const std::string sums = os::process_file(process, "smaps_rollup");
  if (sums.empty()) return resident_kb(os::process_file(process, "status"));
  return figure_in(sums, "Pss_Anon") + figure_in(sums, "Pss_Shmem") + figure_in(sums, "SwapPss");
}

std::int64_t scratch_bytes() {
  constexpr std::uint64_t bytes_of_empty_file = 1024;
  struct statfs space{};
  ::statfs(scratch_folder, &space);
  return static_cast<std::int64_t>((space.f_blocks - space.f_bfree) *
                                       static_cast<std::uint64_t>(space.f_bsize) +
                                   (space.f_files - space.f_ffree) * bytes_of_empty_file);
}

}  // namespace

bool confine_this_process() {
  // For what could start between two looks at the limits. The kernel does not hold root to it.
  rlimit tasks{};
  ::getrlimit(RLIMIT_NPROC, &tasks);
  tasks.rlim_cur = tasks.rlim_max = std::min(tasks.rlim_cur, rlim_t{2} * max_threads);
  return ::setrlimit(RLIMIT_NPROC, &tasks) == 0 && filter_calls();
}

std::optional<Ending> passed_limit(int memory_mb) {
  using enum Ending::How;
  if (scratch_bytes() > max_scratch_mb * megabyte) return Ending{over_scratch, max_scratch_mb};
  std::vector<pid_t> processes = os::visible_processes();
  // Where it cannot find even itself, the program has taken away its means to look.
  if (std::erase(processes, ::getpid()) == 0 || std::ssize(processes) > max_processes)
    return Ending{over_processes, max_processes};
  std::int64_t threads = 0;
  std::int64_t used_kb = 0;
  for (const pid_t process : processes) {
    const std::string status = os::process_file(process, "status");
    threads += figure_in(status, "Threads");
    used_kb += resident_kb(status);
  }
  if (threads > max_threads) return Ending{over_threads, max_threads};
  const std::int64_t most_kb = memory_mb * megabyte / 1024;
  if (used_kb <= most_kb) return std::nullopt;
  used_kb = 0;
  for (const pid_t process : processes) used_kb += proportional_kb(process);
  return used_kb > most_kb ? std::optional{Ending{over_memory, memory_mb}} : std::nullopt;
}

}  // namespace battisi::bots
