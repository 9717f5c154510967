#include "server/loop/downloads.hpp"

#include <algorithm>
#include <utility>

#include "battisi/protocol/codec.hpp"

namespace battisi::loop {
namespace {

// The rest of a line is for its envelope, and in a reply for the ids of games that are gone.
constexpr std::size_t piece_bytes = protocol::max_line_bytes - 64;
constexpr std::size_t reply_text_bytes = 1024;

// How much of `text` takes at most `room` bytes in JSON, in whole characters.
std::size_t fitting(std::string_view text, std::size_t room) {
  std::size_t size = 0;
  for (std::size_t used = 0; size < text.size(); ++size) {
    const auto byte = static_cast<unsigned char>(text[size]);
    used += byte == '"' || byte == '\\' || byte == '\n' ? 2 : (byte < 0x20 ? 6 : 1);
    if (used > room) break;
  }
  const auto is_inside_character = [&] { return (text[size] & 0xC0) == 0x80; };
  for (int back = 0; back < 3 && size < text.size() && is_inside_character(); ++back) --size;
  return size;
}

}  // namespace

void cut_into_pieces(ExportResult& result) {
  if (!result.reply) return;
  std::string_view rest = result.reply->text;
  while (fitting(rest, reply_text_bytes) < rest.size()) {
    const std::size_t size = fitting(rest, piece_bytes);
    result.pieces.push_back(
        encoded(protocol::MessageLine{protocol::Piece{std::string{rest.substr(0, size)}}}));
    rest.remove_prefix(size);
  }
  result.reply->text = std::string{rest};
}

void Downloads::ask(referee::StartExport asked) {
  const net::Connection* connection = hub_.find(asked.connection);
  if (connection == nullptr) return;
  waiting_.push_back({std::move(asked), connection->peer()});
  start_waiting();
}

bool Downloads::has_place_for(const net::Address& peer) const {
  const auto of_peer = std::ranges::count(started_, peer, &Download::peer);
  return started_.size() < most_at_once &&
         (peer.is_loopback() || std::cmp_less(of_peer, most_per_address));
}

void Downloads::start_waiting() {
  waiting_.remove_if(
      [&](const Download& each) { return hub_.find(each.asked.connection) == nullptr; });
  for (auto next = waiting_.begin(); next != waiting_.end();) {
    const auto each = next++;
    if (!has_place_for(each->peer)) continue;
    surroundings_.make_export(each->asked);
    started_.splice(started_.end(), waiting_, each);
  }
}

void Downloads::made(ExportResult result) {
  Download& download = *std::ranges::find(
      started_, result.connection, [](const Download& each) { return each.asked.connection; });
  download.page = std::move(result);
  download.give_up_at = surroundings_.now() + time_to_read;
}

void Downloads::carry_on() {
  if (started_.remove_if([&](Download& each) { return each.page && send_until_done(each); }) > 0)
    start_waiting();
}

bool Downloads::send_until_done(Download& download) {
  net::Connection* connection = hub_.find(download.asked.connection);
  if (connection == nullptr) return true;
  std::deque<std::string>& pieces = download.page->pieces;
  for (; !pieces.empty() && connection->has_room(); pieces.pop_front())
    connection->send_line(pieces.front());
  if (pieces.empty()) {
    referee_.exported(surroundings_.now(), connection->id(), std::move(download.page->reply));
    return true;
  }
  if (surroundings_.now() < download.give_up_at) return false;
  connection->drop_as_not_reading();
  return true;
}

std::optional<referee::Instant> Downloads::next_work() const {
  std::optional<referee::Instant> due;
  for (const Download& each : started_) {
    if (!each.page) continue;
    const net::Connection* connection = hub_.find(each.asked.connection);
    if (connection == nullptr || connection->has_room()) return referee::Instant{};
    due = referee::earlier_of(due, each.give_up_at);
  }
  return due;
}

}  // namespace battisi::loop
