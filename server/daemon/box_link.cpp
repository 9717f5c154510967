#include "server/daemon/box_link.hpp"

#include <filesystem>

#include "server/box/root_actions.hpp"
#include "server/daemon/host.hpp"

namespace battisi::daemon {

void fit_to_box(Config& config) {
  if (!config.box) return;
  const box::BoxFolder folder{*config.box};
  if (!config.name) config.name = folder.name();
  if (!config.backups.folder) config.backups.folder = folder.backups();
  config.web.is_box = true;
}

void link_to_box(referee::Settings& settings, const Config& config, const StorageStatus& storage) {
  if (!config.box) return;
  const box::BoxFolder folder{*config.box};
  const auto add_own_facts = [&storage, data = *config.data_folder](protocol::BoxState& state) {
    std::error_code error;
    if (const auto card = std::filesystem::space(data, error); !error) {
      state.bytes = static_cast<std::int64_t>(card.capacity);
      state.free_bytes = static_cast<std::int64_t>(card.available);
    }
    const records::WallTime now = real_world().wall_time();
    state.now = now.since_1970;
    state.knows_date = now.synchronised;
    state.backup_age = storage.backup_age();
    if (const auto& why = storage.backups().error) state.backup_error = box::reason_for_wire(*why);
    if (const auto what = storage.damage_or_rescue()) state.damage = box::reason_for_wire(*what);
  };
  settings.server.features.emplace_back("box");
  settings.box = {[folder](std::string_view action, std::int64_t number) {
                    return box::ask_root(folder, action, number);
                  },
                  add_own_facts, [folder] { return folder.unspent_secret(); }};
}

}  // namespace battisi::daemon
