#include "server/terminal/known_servers.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <array>
#include <fstream>
#include <sstream>

#include <functional>
#include "battisi/engine/text.hpp"
#include "server/os/environment.hpp"
#include "server/os/open_file.hpp"

namespace battisi::terminal {
namespace {

namespace fs = std::filesystem;

constexpr std::array columns{&Visit::server_id, &Visit::address, &Visit::pin, &Visit::name,
                             &Visit::token};

std::string text_of(const std::vector<Visit>& visits) {
  std::string text;
  for (const Visit& visit : visits) {
    for (const auto column : columns) text.append(printable(visit.*column)).append("\t");
    text.back() = '\n';
  }
  return text;
}

void change_visits(const fs::path& file, const std::function<void(std::vector<Visit>&)>& change) {
  fs::create_directories(file.parent_path());
  const os::OpenFile folder{file.parent_path(), O_RDONLY | O_DIRECTORY};
  // Two players may start at once, in two terminals.
  folder.check(::flock(folder.descriptor(), LOCK_EX) == 0, "lock");
  std::vector<Visit> visits = read_visits(file);
  change(visits);
  os::replace_private_file(file, text_of(visits));
}

// Each token has a byte of one empty file. The kernel frees a lock however the process ends.
bool lock_token(const std::string& token, int command, short kind) try {
  static const os::OpenFile locks{visits_file().replace_filename("in-use"), O_RDWR | O_CREAT,
                                  S_IRUSR | S_IWUSR};
  const auto byte = static_cast<off_t>(std::hash<std::string>{}(token) % INT32_MAX);
  const struct flock lock{.l_type = kind, .l_whence = SEEK_SET, .l_start = byte, .l_len = 1};
  return ::fcntl(locks.descriptor(), command, &lock) == 0;
} catch (const std::system_error&) {
  return false;
}

}  // namespace

fs::path visits_file(Visitor visitor) {
  if (const auto folder = os::user_state_folder("battisi-client"))
    return *folder / (visitor == Visitor::person ? "servers" : "bots");
  throw std::runtime_error{"HOME is not set, so there is nowhere to keep your token"};
}

std::vector<Visit> read_visits(const fs::path& file) {
  std::vector<Visit> visits;
  std::ifstream in{file};
  for (std::string line; visits.size() < max_visits && std::getline(in, line);) {
    if (line.ends_with('\r')) line.pop_back();
    std::istringstream fields{line + '\t'};
    Visit visit;
    for (const auto column : columns) std::getline(fields, visit.*column, '\t');
    if (fields) visits.push_back(std::move(visit));
  }
  return visits;
}

void record_visit(const fs::path& file, Visit visit) {
  change_visits(file, [&](std::vector<Visit>& visits) {
    for (Visit& earlier : visits) {
      if (earlier.server_id != visit.server_id) continue;
      if (visit.pin.empty()) visit.pin = earlier.pin;
      earlier.pin = visit.pin;
    }
    std::erase_if(visits, [&](const Visit& earlier) {
      return earlier.server_id == visit.server_id && earlier.name == visit.name;
    });
    visits.insert(visits.begin(), std::move(visit));
    visits.resize(std::min(visits.size(), max_visits));
  });
}

void forget_pin(const fs::path& file, const std::string& server_id) {
  change_visits(file, [&](std::vector<Visit>& visits) {
    for (Visit& visit : visits) {
      if (visit.server_id == server_id) visit.pin.clear();
    }
  });
}

void mark_in_use(const std::string& token) { lock_token(token, F_SETLKW, F_RDLCK); }

bool reserve_if_unused(const std::string& token) { return lock_token(token, F_SETLK, F_WRLCK); }

}  // namespace battisi::terminal
