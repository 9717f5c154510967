#include "server/bots/sandbox.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <system_error>

#include "battisi/engine/text.hpp"
#include "server/bots/confinement.hpp"
#include "server/bots/supervised_process.hpp"
#include "server/os/environment.hpp"
#include "server/os/open_file.hpp"

namespace battisi::bots {
namespace {

using Arguments = std::vector<std::string>;

// Where this program is found inside, since its own folder may be hidden.
constexpr const char* supervisor_inside = "/dev/supervisor";

void append(Arguments& arguments, std::initializer_list<std::string> more) {
  arguments.insert(arguments.end(), more);
}

// A link is copied and not followed, since it may lead to what is hidden.
void append_views(Arguments& arguments, const Sandbox& sandbox) {
  for (const auto& [path, view] : sandbox.views) {
    std::error_code is_no_link;
    const std::filesystem::path target = read_symlink(path, is_no_link);
    if (view == Sandbox::View::hidden) {
      append(arguments, {"--tmpfs", path});
    } else if (is_no_link) {
      append(arguments, {"--ro-bind-try", path, path});
    } else {
      append(arguments, {"--symlink", target, path});
    }
  }
  for (const auto& [path, view] : sandbox.views) {
    if (view == Sandbox::View::hidden) append(arguments, {"--remount-ro", path});
  }
}

// Java would size its heap by the machine's memory, and fill it with garbage.
std::string java_options(int memory_mb) {
  constexpr int beside_heap_mb = 256;
  return std::string{trimmed(fmt::format("-Xmx{}m -Djava.io.tmpdir={} {}",
                                         std::max(memory_mb / 2, memory_mb - beside_heap_mb),
                                         scratch_folder, os::environment("JAVA_TOOL_OPTIONS")))};
}

// What bubblewrap says, unless a program can be run in it.
std::optional<Problem> problem_with(const Sandbox& sandbox) {
  constexpr std::size_t longest_complaint = 300;
  const os::OpenFile nothing{"/dev/null", O_RDWR};
  auto errors = os::Pipe::open();
  Reaper reaper;
  const SupervisedProcess process{reaper,
                                  {.command = {"/bin/sh", "-c", ""},
                                   .input = nothing.descriptor(),
                                   .output = nothing.descriptor(),
                                   .errors = errors.writer.number(),
                                   .sandbox = sandbox}};
  errors.writer.close();
  const Ending ending = process.ending();
  if (ending.how == Ending::How::exited && ending.number == 0) return std::nullopt;
  const std::string said = os::read_line(errors.reader.number(), longest_complaint).text;
  return Problem{said.empty() ? ending_text(ending) : printable(said)};
}

}  // namespace

// The root of a container may be allowed a user namespace, and no other without one.
Expected<Sandbox> find_sandbox(int memory_mb) try {
  if (const Sandbox roots{memory_mb, {}, true}; ::geteuid() == 0 && !problem_with(roots))
    return roots;
  const Sandbox sandbox{memory_mb};
  if (const auto problem = problem_with(sandbox)) return *problem;
  return sandbox;
} catch (const std::system_error& error) {
  if (error.code() != std::errc::no_such_file_or_directory) throw;
  return Problem{"bubblewrap is not installed"};
}

Arguments sandbox_command(const Sandbox& sandbox) {
  Arguments arguments{"bwrap", "--as-pid-1", "--chdir", "/", "--cap-drop", "ALL"};
  append(arguments, {"--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts"});
  if (sandbox.reads_as_root) {
    append(arguments, {"--cap-add", "CAP_DAC_OVERRIDE"});
  } else {
    append(arguments, {"--unshare-user"});
  }
  append(arguments, {"--ro-bind", "/", "/", "--proc", "/proc", "--dev", "/dev"});
  // A named pipe stays writable, and root's words in this one can switch the machine off.
  if (std::error_code ignored; std::filesystem::exists("/run/initctl", ignored))
    append(arguments, {"--ro-bind", "/dev/null", "/run/initctl"});
  append(arguments,
         {"--ro-bind", std::filesystem::read_symlink(os::own_program), supervisor_inside});
  // With room to pass the limit, so that the supervisor can tell who has.
  append(arguments, {"--size", std::to_string(megabyte * max_scratch_mb * 2), "--tmpfs",
                     scratch_folder, "--setenv", "TMPDIR", scratch_folder});
  append_views(arguments, sandbox);
  append(arguments, {"--remount-ro", "/dev", "--remount-ro", "/proc"});
  append(arguments, {"--setenv", "JAVA_TOOL_OPTIONS", java_options(sandbox.memory_mb)});
  append(arguments, {"--", supervisor_inside});
  return arguments;
}

}  // namespace battisi::bots
