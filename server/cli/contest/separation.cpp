#include "server/cli/contest/separation.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "server/cli/contest/contest_folder.hpp"

namespace battisi::cli {
namespace {

// As a whole and not entry by entry, so that what is added later is hidden too.
template <class IsSecret>
void hide_within(const std::filesystem::path& folder, bots::Sandbox& sandbox, IsSecret is_secret) {
  using enum bots::Sandbox::View;
  sandbox.views[folder] = hidden;
  for (const auto& entry : std::filesystem::directory_iterator{folder}) {
    if (!is_secret(entry.path())) sandbox.views.emplace(entry.path(), shown);
  }
}

// What else lies in either folder stays readable, such as a library or a virtual environment.
void hide_folders(const ContestOptions& options, bots::Sandbox& sandbox) {
  const std::filesystem::path results = canonical(options.folder);
  std::vector<std::filesystem::path> folders;
  if (options.entrants_folder) folders = entrants_folders(*options.entrants_folder, results);
  const auto is_secret = [&](const std::filesystem::path& entry) {
    return ContestFolder::owns(results, entry) ||
           (!is_symlink(entry) && std::ranges::find(folders, entry) != folders.end());
  };
  hide_within(results, sandbox, is_secret);
  if (options.entrants_folder) hide_within(canonical(*options.entrants_folder), sandbox, is_secret);
  for (const std::filesystem::path& each : folders) {
    if (is_symlink(each)) sandbox.views[canonical(each)] = bots::Sandbox::View::hidden;
  }
}

}  // namespace

std::optional<bots::Sandbox> sandbox_for(const ContestOptions& options,
                                         const std::vector<Entrant>& entrants,
                                         terminal::Progress& progress) {
  const auto programs = std::ssize(entrants) - std::ranges::count_if(entrants, &Entrant::is_guru);
  if (options.no_sandbox || programs == 0) return std::nullopt;
  auto sandbox = bots::find_sandbox(options.memory_mb.value_or(usual_memory_mb));
  if (sandbox) {
    hide_folders(options, *sandbox);
    return *std::move(sandbox);
  }
  const std::string none = fmt::format("system allows no sandbox ({})", sandbox.error().message);
  if (programs > 1) {
    throw std::runtime_error{"this " + none +
                             ", so the engines could harm each other and your files. If you "
                             "trust them all, give --no-sandbox"};
  }
  progress.say("This " + none + ", so the engine runs without one, and with no limits.");
  return std::nullopt;
}

bots::EngineSettings settings_of(const Entrant& entrant, std::optional<bots::Sandbox> sandbox,
                                 const std::filesystem::path& working_folder,
                                 protocol::Millis startup) {
  const bool has_folder = !entrant.folder.empty();
  if (sandbox && has_folder) sandbox->views[entrant.folder] = bots::Sandbox::View::shown;
  // The scratch space would cover it.
  if (sandbox && working_folder.string().starts_with("/dev/shm/"))
    sandbox->views.emplace(working_folder, bots::Sandbox::View::shown);
  return {{"/bin/sh", "-c", entrant.command},
          has_folder ? entrant.folder : working_folder,
          startup,
          std::move(sandbox)};
}

}  // namespace battisi::cli
