#include "server/cli/running_daemon.hpp"

#include "server/control/ask_daemon.hpp"
#include "server/control/report.hpp"
#include "server/store/archive_folder.hpp"

namespace battisi::cli {

flags::Option DaemonChoice::option() {
  return {"--data-dir", "FOLDER", "The daemon's data folder (default: yours, else the service's)",
          flags::text(data_folder)};
}

std::optional<std::string> DaemonChoice::answer(const Ask& ask) {
  if (data_folder) return ask(*data_folder);
  data_folder = store::usual_data_folder();
  if (auto reply = ask(*data_folder)) return reply;
  // Someone who once tried the daemon by hand has a folder of their own, and now runs the service.
  auto reply = ask(store::service_data_folder);
  if (reply) data_folder = store::service_data_folder;
  return reply;
}

std::runtime_error DaemonChoice::not_running() const {
  return std::runtime_error{"battisid is not running on " + data_folder.value().string()};
}

std::optional<control::Report> DaemonChoice::report() {
  const auto reply = answer([](const std::filesystem::path& folder) {
    return control::ask_daemon(folder, control::status_request, std::chrono::seconds{5});
  });
  return reply ? std::optional{control::from_json(*reply)} : std::nullopt;
}

std::string DaemonChoice::ask(const protocol::AnyAdminRequest& request) {
  auto reply =
      answer([&](const auto& folder) { return control::ask_as_operator(folder, request); });
  if (!reply) throw not_running();
  return *std::move(reply);
}

store::Database DaemonChoice::database() {
  if (!data_folder) {
    answer([](const std::filesystem::path& folder) -> std::optional<std::string> {
      try {
        return control::ask_daemon(folder, control::status_request, std::chrono::seconds{2});
      } catch (const std::runtime_error&) {
        return "";  // It is there, and its database does not need it to answer.
      }
    });
  }
  return store::open_archive(data_folder.value());
}

}  // namespace battisi::cli
