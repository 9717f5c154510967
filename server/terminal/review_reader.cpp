#include "server/terminal/review_reader.hpp"

#include <algorithm>

namespace battisi::terminal {

using namespace protocol;

namespace {

constexpr int most_busy_refusals = 30;

bool is_busy(const Error& error) { return error.cause.value_or("").ends_with("_reviews"); }

}  // namespace

std::optional<Error> ReviewReader::read_on() {
  const auto now = std::chrono::steady_clock::now();
  if (reply_.valid() && reply_.wait_for(Millis{0}) == std::future_status::ready) {
    const client::ClubReply reply = reply_.get();
    const auto* error = std::get_if<Error>(&reply);
    refusals_ = error != nullptr ? refusals_ + 1 : 0;
    if (error != nullptr && (!is_busy(*error) || refusals_ > most_busy_refusals)) return *error;
    const auto* page = std::get_if<ReviewPage>(&reply);
    if (auto flaw = page != nullptr ? take(*page) : std::nullopt) return flaw;
    if (page == nullptr || page->turns.empty()) next_request_ = now + ReviewPage::wait_when_empty;
  }
  if (!is_done_ && !reply_.valid() && now >= next_request_) {
    reply_ = client_.ask_club_later(
        request::Review{game_, static_cast<std::uint32_t>(review_.turns.size())});
  }
  return std::nullopt;
}

std::optional<Error> ReviewReader::take(const ReviewPage& page) {
  auto& turns = review_.turns;
  turns.insert(turns.end(), page.turns.begin(), page.turns.end());
  if (!page.next) review_.key_turns = page.key_turns.value_or(KeyTurns{});
  const auto is_reviewed = [&](std::uint32_t index) { return index < turns.size(); };
  if (turns.size() > review_.played.size() ||
      !std::ranges::all_of(review_.key_turns.worst, is_reviewed))
    return Error{.message = "the server's review has more turns than the game"};
  is_done_ = !page.next;
  return std::nullopt;
}

}  // namespace battisi::terminal
