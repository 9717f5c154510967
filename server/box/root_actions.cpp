#include "server/box/root_actions.hpp"

#include <fmt/core.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <sstream>

#include "battisi/engine/text.hpp"
#include "protocol/causes.hpp"
#include "server/os/child_process.hpp"
#include "server/os/descriptor.hpp"

namespace battisi::box {
namespace {

using protocol::BoxState;
namespace cause = protocol::cause;

constexpr std::size_t longest_answer_line = 1024;
constexpr int most_answer_lines = 200;

bool send_to_root(const os::Descriptor& link, const BoxFolder& folder, const std::string& line) {
  sockaddr_un address{.sun_family = AF_UNIX, .sun_path = {}};
  folder.socket().string().copy(address.sun_path, sizeof address.sun_path - 1);
  return ::connect(link.number(), reinterpret_cast<sockaddr*>(&address), sizeof address) == 0 &&
         ::send(link.number(), line.data(), line.size(), MSG_NOSIGNAL) == std::ssize(line);
}

std::string rest_of(std::istream& words) {
  std::string rest;
  std::getline(words >> std::ws, rest);
  return rest;
}

protocol::Error refusal_for(std::string_view why) {
  if (why == "no_stick") return refusal(cause::no_stick, "that stick is not plugged in");
  if (why == "no_backup") return refusal(cause::no_backup, "that stick has no club to restore");
  if (why == "stick_unusable")
    return refusal(cause::stick_unusable, "that stick cannot be written to; try another");
  if (why == "restoring") return refusal(cause::restoring, "the box is restoring a club");
  return refusal(cause::box_failed, "the box did not do it; `journalctl -u 'battisi*'` says why");
}

// `chosen` and `club` are about the stick before them.
void take_fact(const std::string& fact, std::istream& values, BoxState& state) {
  if (fact == "stick") {
    protocol::Stick& stick = state.sticks.emplace_back();
    values >> stick.id >> stick.bytes >> stick.free_bytes;
    stick.label = utf8_prefix(printable(rest_of(values)), BoxState::longest_label);
  } else if (fact == "chosen" && !state.sticks.empty()) {
    state.sticks.back().chosen = true;
  } else if (fact == "club" && !state.sticks.empty()) {
    state.sticks.back().club = printable(utf8_prefix(rest_of(values), BoxState::longest_label));
  } else if (fact == "phones" && state.wifi) {
    values >> state.wifi->phones.emplace();
    if (int most = 0; values >> most) state.wifi->most_phones = most;
  } else if (fact == "restore_failed") {
    state.restore_error = reason_for_wire(rest_of(values));
  }
}

}  // namespace

std::string reason_for_wire(std::string_view sentence) {
  return std::string{utf8_prefix(printable(sentence), BoxState::longest_reason)};
}

Expected<BoxState, protocol::Error> ask_root(const BoxFolder& folder, std::string_view action,
                                             std::int64_t number) {
  const os::Descriptor link{::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0)};
  if (!send_to_root(link, folder, fmt::format("{} {}\n", action, number))) return refusal_for("");
  BoxState state;
  if (const auto wifi = folder.wifi())
    state.wifi = {wifi->name, wifi->password, joining_code(*wifi)};
  for (int lines = 0; lines < most_answer_lines; ++lines) {
    const os::Line line = os::read_line(link.number(), longest_answer_line, patience_for_root);
    if (line.end != os::Line::End::newline) break;
    std::istringstream values{line.text};
    std::string fact;
    values >> fact;
    if (fact == "failed") return refusal_for(rest_of(values));
    if (fact == "done") {
      state.has_stick = folder.backups().has_value();
      state.sticks.resize(std::min(state.sticks.size(), BoxState::most_sticks));
      return state;
    }
    take_fact(fact, values, state);
  }
  return refusal_for("");
}

}  // namespace battisi::box
