#include "followed_game.hpp"

#include <cassert>
#include <utility>

namespace battisi::client {
namespace {

constexpr int max_failed_fetches = 3;

// An action raises both `seq` and `ply`, and anything else widens the gap between them. So while
// the gap stays the same, no turn has been taken back. Unsigned, since a server may send any
// number.
std::uint64_t seq_gap_of(const protocol::GameState& state) {
  return static_cast<std::uint64_t>(state.seq) - static_cast<std::uint64_t>(state.ply);
}

bool has_reached(const Game& game, const protocol::GameState& state) {
  return std::cmp_equal(game.actions().size(), state.ply) &&
         game.state().position() == state.position;
}

// Plays what `game` lacks of `turn`, which may be its open chain, but stops at `ply` actions.
bool play_up_to(Game& game, const Turn& turn, int ply) {
  const auto is_short = [&] { return std::cmp_less(game.actions().size(), ply); };
  std::size_t next = game.state().chain() ? game.last_turn()->path.size() : 1;
  for (; next < turn.path.size() && is_short(); ++next) {
    if (game.play({Hop{turn.path[next - 1], turn.path[next]}})) return false;
  }
  if (!game.state().chain() || !is_short()) return true;
  const auto refusal = game.play(Action::end_chain());
  return !refusal;
}

}  // namespace

void FollowedGame::take(const protocol::GameState& state) {
  copy_.state = state;
  if (state.ply == 0) {
    copy_.played = Game{state.position, state.rules};
    seq_gap_ = seq_gap_of(state);
  }
  whole_ = seq_gap_ == seq_gap_of(state) && catch_up_from_last_turn();
}

bool FollowedGame::catch_up_from_last_turn() {
  if (has_reached(copy_.played, copy_.state)) return true;
  const auto& last = copy_.state.last;
  if (!last || last->side != copy_.played.state().turn()) return false;
  Game game = copy_.played;
  if (!play_up_to(game, *last, copy_.state.ply)) return false;
  if (!has_reached(game, copy_.state) || game.last_turn() != last) return false;
  copy_.played = std::move(game);
  return true;
}

std::optional<protocol::request::History> FollowedGame::take_wanted_page() {
  if (whole_) return std::nullopt;
  if (!fetch_) {
    fetch_ = Fetch{.seq_gap = seq_gap_of(copy_.state)};
    if (seq_gap_ == fetch_->seq_gap) {
      for (PlayedTurn& played : copy_.played.turns())
        fetch_->turns.push_back(std::move(played.turn));
      if (copy_.played.state().chain()) fetch_->turns.pop_back();
    }
  }
  if (fetch_->page == Fetch::Page::on_its_way) return std::nullopt;
  fetch_->page = Fetch::Page::on_its_way;
  return {{copy_.state.game, static_cast<std::uint32_t>(fetch_->turns.size())}};
}

bool FollowedGame::take(const protocol::HistoryPage& page) {
  if (!fetch_ || whole_ || fetch_->seq_gap != seq_gap_of(copy_.state)) {
    fetch_.reset();  // Overtaken by a takeback, or no longer needed.
    return true;
  }
  for (const protocol::TimedTurn& timed : page.turns) fetch_->turns.push_back(timed.turn);
  if (fetch_->turns.size() > max_turns) return false;
  if (page.next && !page.turns.empty()) {
    fetch_->page = Fetch::Page::wanted;
    return true;
  }
  whole_ = rebuild(page.start, fetch_->turns);
  fetch_.reset();
  assert(!whole_ || has_reached(copy_.played, copy_.state));
  failed_fetches_ = whole_ ? 0 : failed_fetches_ + 1;
  seq_gap_ = whole_ ? std::optional{seq_gap_of(copy_.state)} : std::nullopt;
  return failed_fetches_ < max_failed_fetches;
}

bool FollowedGame::rebuild(const Position& start, const std::vector<Turn>& turns) {
  copy_.played = Game{start, copy_.state.rules};
  for (const Turn& turn : turns) {
    if (!play_up_to(copy_.played, turn, copy_.state.ply)) return false;
  }
  return catch_up_from_last_turn();
}

}  // namespace battisi::client
