#include "server/box/box_folder.hpp"

#include <fstream>
#include <functional>
#include <iterator>

#include "server/os/open_file.hpp"

namespace battisi::box {

void BoxFolder::write(const CardSettings& settings) const {
  const auto put = [&](std::string_view file, const std::optional<std::string>& text) {
    std::filesystem::remove(path_ / file);
    if (text) os::OpenFile{path_ / file, O_WRONLY | O_CREAT | O_EXCL, 0640}.write(*text);
  };
  const auto& wifi = settings.wifi;
  const auto of_wifi = [&](auto part) {
    return wifi ? std::optional<std::string>{std::invoke(part, *wifi)} : std::nullopt;
  };
  put("name", settings.name);
  put("secret", settings.secret);
  put("country", settings.country);
  put("wifi_name", of_wifi(&WifiChoice::name));
  put("wifi_password", of_wifi(&WifiChoice::password));
  put("connection", of_wifi(network_manager_file));
  put("hotspot", wifi && wifi->is_hotspot ? std::optional<std::string>{""} : std::nullopt);
}

std::optional<std::string> BoxFolder::unspent_secret() const {
  return read("secret_spent") ? std::nullopt : read("secret");
}

std::optional<WifiChoice> BoxFolder::wifi() const {
  const auto network = read("wifi_name");
  if (!network) return std::nullopt;
  return WifiChoice{*network, read("wifi_password").value_or(""), read("hotspot").has_value()};
}

std::optional<std::filesystem::path> BoxFolder::backups() const {
  return read("has_stick") ? std::optional{path_ / "backups"} : std::nullopt;
}

std::optional<std::string> BoxFolder::read(std::string_view file) const {
  std::ifstream bytes{path_ / file, std::ios::binary};
  if (!bytes) return std::nullopt;
  return std::string{std::istreambuf_iterator<char>{bytes}, {}};
}

}  // namespace battisi::box
