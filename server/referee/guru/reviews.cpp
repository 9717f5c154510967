#include "server/referee/guru/reviews.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "server/records/views.hpp"
#include "server/referee/sessions/rate_limiter.hpp"

namespace battisi::referee {
namespace {

std::uint32_t whole_turns_of(const Game& game) {
  return static_cast<std::uint32_t>(game.turns().size() - (game.state().chain() ? 1 : 0));
}

struct Burden {
  std::size_t reviews = 0;
  std::size_t turns = 0;

  void add(std::uint32_t length) {
    ++reviews;
    turns += length;
  }
};

std::optional<Error> check_burden(Burden wanted, Burden most, protocol::Cause cause,
                                  std::string_view whose) {
  const bool has_too_many = wanted.reviews > most.reviews;
  if (!has_too_many && wanted.turns <= most.turns) return std::nullopt;
  const std::size_t limit = has_too_many ? most.reviews : most.turns;
  return refusal(cause,
                 fmt::format("{} may have {} {} under review at once; ask again shortly", whose,
                             limit, has_too_many ? "games" : "turns"),
                 {.limit = static_cast<std::int64_t>(limit)});
}

}  // namespace

Expected<protocol::ReviewPage, Error> Reviews::page_for(const Session& session, const Match& match,
                                                        std::uint32_t from) {
  std::erase_if(reviews_, [this](const auto& each) {
    return each.second.last_asked + kept_for <= context_.now && each.first != with_the_guru_;
  });
  auto found = reviews_.find(match.id());
  if (found == reviews_.end()) {
    const std::uint32_t length = whole_turns_of(match.game());
    if (auto error = check_room(session, length)) return *std::move(error);
    make_room(length);
    found = reviews_.try_emplace(match.id()).first;
    found->second = {.game = std::make_shared<const Game>(match.game()),
                     .length = length,
                     .result = public_result(match.record()),
                     .last_asked = Instant::min()};
  }
  Review& review = found->second;
  if (!review.is_done() && !is_under_way(review)) {
    if (!review.game) return failed_inside();
    if (auto error = check_room(session, review.length)) return *std::move(error);
    review.player = session.player->id;
    review.address = session.address;
  }
  review.last_asked = context_.now;
  start_next_portion();

  using protocol::ReviewPage;
  ReviewPage page{match.id(), review.is_done(), from};
  std::size_t bytes = 0;
  for (std::size_t index = from; index < review.turns.size(); ++index) {
    bytes += review.turns[index].size_bound();
    if (page.turns.size() == ReviewPage::most_turns || bytes > ReviewPage::most_bytes) break;
    page.turns.push_back(review.turns[index]);
  }
  if (review.is_done()) page.key_turns = review.key_turns;
  if (from + page.turns.size() < review.length)
    page.next = from + static_cast<std::uint32_t>(page.turns.size());
  return page;
}

void Reviews::take(ReviewAnswer answer) {
  const GameId id = std::exchange(with_the_guru_, std::nullopt).value();
  Review& review = reviews_.at(id);
  const auto& turns = answer.turns;
  if (turns.empty())
    context_.emit(Note{.severity = Severity::error, .event = "a review failed", .game = id});
  review.turns.insert(review.turns.end(), turns.begin(), turns.end());
  review.key_turns = std::move(answer.key_turns);
  if (turns.empty() || review.is_done()) review.game.reset();
  start_next_portion();
}

bool Reviews::is_under_way(const Review& review) const {
  return review.game && !review.is_done() && context_.now < review.last_asked + wanted_for;
}

std::optional<Error> Reviews::check_room(const Session& session, std::uint32_t length) const {
  Burden of_player{1, length};
  Burden of_address = of_player;
  Burden of_server = of_player;
  for (const auto& [id, review] : reviews_) {
    if (!is_under_way(review)) continue;
    if (review.player == session.player->id) of_player.add(review.length);
    if (review.address == session.address && !is_the_box_itself(session.address))
      of_address.add(review.length);
    of_server.add(review.length);
  }
  if (auto error =
          check_burden(of_player, {most_of_player, most_turns}, cause::player_reviews, "a player"))
    return error;
  if (auto error = check_burden(of_address, {most_of_address, most_turns_of_address},
                                cause::address_reviews, "an address"))
    return error;
  return check_burden(of_server, {most_under_way, most_turns}, cause::server_reviews, "the server");
}

// Those that nobody has asked for longest go first.
void Reviews::make_room(std::uint32_t length) {
  std::size_t turns = length;
  std::multimap<Instant, GameId> idle;
  for (const auto& [id, review] : reviews_) {
    turns += review.length;
    if (!is_under_way(review) && id != with_the_guru_) idle.emplace(review.last_asked, id);
  }
  for (const auto& [last_asked, id] : idle) {
    if (reviews_.size() < most_kept && turns <= most_turns) return;
    turns -= reviews_.extract(id).mapped().length;
  }
}

// Players take turns, and so do one player's reviews.
void Reviews::start_next_portion() {
  if (with_the_guru_) return;
  std::map<PlayerId, std::uint64_t> last_portions;
  for (const auto& [id, review] : reviews_)
    last_portions[review.player] = std::max(last_portions[review.player], review.last_portion);
  const auto place_of = [&](const Review& review) {
    return std::pair{last_portions[review.player], review.last_portion};
  };
  Review* next = nullptr;
  for (auto& [id, review] : reviews_) {
    if (!is_under_way(review) || (next != nullptr && place_of(*next) <= place_of(review))) continue;
    next = &review;
    with_the_guru_ = id;
  }
  if (next == nullptr) return;
  next->last_portion = ++portions_;
  const auto from = static_cast<std::uint32_t>(next->turns.size());
  StartReview portion{next->game, from, std::min(turns_at_once, next->length - from), next->result};
  if (from + portion.turns == next->length) portion.earlier = next->turns;
  context_.emit(std::move(portion));
}

}  // namespace battisi::referee
