#include "tests/simulation/ledger.hpp"

#include <algorithm>

#include "server/records/overloaded.hpp"
#include "server/records/views.hpp"

namespace battisi::test {
namespace {

using namespace referee;
namespace request = protocol::request;

bool starts_with(const std::vector<TimedAction>& whole, const std::vector<TimedAction>& start) {
  return start.size() <= whole.size() && std::equal(start.begin(), start.end(), whole.begin());
}

// What the side has left before its next action.
Millis time_left(const GameRecord& record, Side side) {
  Millis left = record.clock->base + record.added_time[side];
  State state{record.start, record.rules};
  for (const TimedAction& timed : record.actions) {
    const bool own = state.turn() == side;
    state = *state.after(timed.action);
    if (own) left += (state.turn() == side ? Millis{} : record.clock->increment) - Millis{timed.ms};
  }
  return left;
}

// What the side to move has spent on its turn before its next action.
Millis spent_in_turn(const GameRecord& record) {
  Millis spent{};
  State state{record.start, record.rules};
  for (const TimedAction& timed : record.actions) {
    state = *state.after(timed.action);
    spent = state.chain() ? spent + Millis{timed.ms} : Millis{};
  }
  return spent;
}

// How long its next action may take, by the clock and the limit on turns.
Millis time_for_action(const GameRecord& record, Side side) {
  return std::min(record.clock ? time_left(record, side) : Millis::max(),
                  record.turn_limit ? *record.turn_limit - spent_in_turn(record) : Millis::max());
}

bool is_organisers_result(const Save& save) {
  return std::ranges::any_of(save.writes, [](const Write& write) {
    const auto* entry = std::get_if<AuditEntry>(&write);
    return entry != nullptr && entry->action.ends_with("result");
  });
}

bool is_request_for(const protocol::AnyRequest& body, const GameRecord& record, const Path& path) {
  const auto current = [&](const auto* asked) {
    return asked != nullptr && asked->game == record.id && asked->seq == record.seq;
  };
  std::vector<int> numbers;
  for (const Point point : path) numbers.push_back(point.number());
  if (const auto* move = body.get_if<request::Move>(); current(move))
    return numbers == std::vector{move->from, move->to};
  if (const auto* turn = body.get_if<request::Turn>(); current(turn)) return numbers == turn->path;
  return current(body.get_if<request::EndChain>()) && path.size() == 1;
}

// Each player's LatestGame is an observer's write, as are an event's result and a ledger entry.
void check_observers_writes(const Save& save, const GameRecord& record, bool has_new_result) {
  const auto latest = std::ranges::count_if(save.writes, [&](const Write& write) {
    return holds<LatestGame>(write) && std::get<LatestGame>(write).game == record.id;
  });
  const auto players = std::ranges::count_if(
      both_sides, [&](Side side) { return record.player_at(side).has_value(); });
  require(latest == (has_new_result && !record.is_dropped() ? players : 0),
          "an observer's write goes with the result, and with nothing else");
}

bool has_status_of(const protocol::GameState& state, const GameRecord& record) {
  return state.status == record.status ||
         (state.pause == protocol::Pause::storage && record.status == Status::playing);
}

}  // namespace

const GameId* game_changed_by(const Write& write) {
  if (const auto* played = std::get_if<NewActions>(&write)) return &played->game;
  return holds<GameRecord>(write) ? &std::get<GameRecord>(write).id : nullptr;
}

void Ledger::Account::stop(Instant now) {
  if (running_since) chargeable += now - *running_since;
  running_since.reset();
}

void Ledger::Account::play(const NewActions& played) {
  for (const TimedAction& timed : played.actions) {
    record.actions.push_back(timed);
    state = *state.after(timed.action);
    ++record.seq;
  }
  chargeable = record.spent = {};
}

void Ledger::asked(LinkId link, PlayerId player, const protocol::RequestLine& request) {
  if (request.body.is<request::Move, request::Turn, request::EndChain>())
    moves_.push_back({link, player, request});
}

void Ledger::answered(LinkId link, const protocol::RequestId& id) {
  std::erase_if(moves_,
                [&](const Asked& each) { return each.link == link && each.request.id == id; });
}

void Ledger::guru_answered(State state, const Path& path) {
  for (std::size_t index = 1; index < path.size(); ++index) {
    guru_hops_.emplace(state.position().mover, state.position().enemy, path[index - 1].bit(),
                       path[index].bit());
    state = *state.after({Hop{path[index - 1], path[index]}});
  }
}

PlayerId Ledger::present(PlayerId player) const {
  while (merged_into_.contains(player)) player = merged_into_.at(player);
  return player;
}

// A request justifies one save, so a move that was applied twice has nothing behind it.
bool Ledger::was_sent(const Account& account, const Path& path) {
  const SeatRecord& seat = *account.record.seats[account.state.turn()];
  if (seat.player) {
    return std::erase_if(moves_, [&](const Asked& each) {
             return present(each.player) == present(*seat.player) &&
                    is_request_for(each.request.body, account.record, path);
           }) > 0;
  }
  const Position& position = account.state.position();
  return path.size() == 2 &&
         guru_hops_.contains({position.mover, position.enemy, path[0].bit(), path[1].bit()});
}

void Ledger::check_actions(const Account& account, std::span<const TimedAction> actions) {
  require(account.record.status == Status::playing, "moves are made only in play");
  State state = account.state;
  Path path{actions[0].action.hop ? actions[0].action.hop->from : state.chain().value_or(Point{})};
  Millis charged{};
  for (const TimedAction& timed : actions) {
    require(state.turn() == account.state.turn(), "one save holds one side's actions");
    const auto next = state.after(timed.action);
    require(static_cast<bool>(next), "each applied move is legal");
    state = *next;
    if (timed.action.hop) path.push_back(timed.action.hop->to);
    charged += Millis{timed.ms};
  }
  require(was_sent(account, path), "each applied move was sent by the seat's owner, for this seq");
  require(charged <= account.chargeable, "no clock is charged for an outage");
  require(charged <= time_for_action(account.record, account.state.turn()),
          "a move after the flag is not applied");
}

void Ledger::check_change(Account& account, const GameRecord& next, bool may_correct) {
  const GameRecord& record = account.record;
  require(!record.result ||
              ((next.result == record.result || may_correct) && next.actions == record.actions),
          "a game ends at most once");
  require(record.pause != PauseKind::organiser || next.pause == PauseKind::organiser ||
              next.status == Status::playing || next.ruling == RulingKind::organiser ||
              next.result->reason == Reason::resigned || next.result->reason == Reason::agreed,
          "time and absence end no organiser's pause");
  if (record.strict && record.status != Status::waiting) {
    require(next.takebacks == 0 && next.hints == 0 && next.pause != PauseKind::agreed &&
                next.pause != PauseKind::absence,
            "a strict game has no takeback, hint or pause");
    require(
        !next.result || next.ruling || failed_games_.contains(next.id) ||
            (next.result->reason != Reason::aborted && next.result->reason != Reason::abandoned),
        "absence alone ends no strict game");
  }
  if (!record.result && next.ruling == RulingKind::no_show) {
    require(
        account.chargeable >= std::min(*record.no_show, time_left(record, account.state.turn())),
        "nobody is a no-show early");
  }
  require(next.spent <= account.chargeable, "no clock is charged for an outage");
  if (next.takebacks > record.takebacks) {
    require(starts_with(record.actions, next.actions) && next.seq == record.seq + 1,
            "a takeback only removes turns");
    return;
  }
  require(starts_with(next.actions, record.actions), "no acknowledged move is lost");
  const auto added = std::span{next.actions}.subspan(record.actions.size());
  if (!added.empty()) check_actions(account, added);
  const bool may_resume = next.status == Status::playing && added.empty();
  const std::int64_t rise = next.seq - record.seq;
  require(rise == std::ssize(added) || (may_resume && rise == 1),
          "seq rises with actions and resumptions");
  require(!may_resume || record.status != Status::paused || rise == 1,
          "the end of a pause raises seq");
  if (!record.result && next.result && next.result->reason == Reason::timeout) {
    require(account.chargeable >= time_for_action(record, account.state.turn()),
            "no flag falls early");
  }
}

void Ledger::saving(const Save& save, Instant now) {
  for (const Write& write : save.writes) {
    if (const auto* played = std::get_if<NewActions>(&write)) {
      Account& account = accounts_.at(played->game);
      account.stop(now);
      require(played->first_seq == account.record.seq, "actions follow the latest seq");
      check_actions(account, played->actions);
    } else if (const auto* record = std::get_if<GameRecord>(&write);
               record != nullptr && accounts_.contains(record->id)) {
      accounts_.at(record->id).stop(now);
      check_change(accounts_.at(record->id), *record, is_organisers_result(save));
      const bool ends = record->result && !accounts_.at(record->id).record.result;
      check_observers_writes(save, *record, ends || is_organisers_result(save));
    }
  }
}

void Ledger::adopt(const GameRecord& record) {
  Account& account = accounts_[record.id];
  if (record.result && !account.record.result) {
    ++games_ended_;
    ++endings_[public_result(record)->reason];
    actions_ += record.actions.size();
  }
  account = {record, replay(record).state(), record.spent};
}

void Ledger::committing(const Save& save) {
  for (const Write& write : save.writes) {
    const auto* reseating = std::get_if<Reseating>(&write);
    if (reseating == nullptr || reseating->from == reseating->into.id) continue;
    merged_into_[reseating->from] = reseating->into.id;
    being_merged_.insert(reseating->from);
  }
}

// Clocks are taken to start now, and to stop for an outage only once the loop has settled. So
// `chargeable` is never less than what the referee can have counted.
void Ledger::reported(const Save& save, SaveOutcome outcome, Instant now) {
  if (outcome == SaveOutcome::disk_failed) outage_ = must_stop_clocks_ = true;
  const bool committed = outcome == SaveOutcome::committed;
  if (committed && holds<Probe>(save.writes.front())) outage_ = false;
  for (const Write& write : save.writes) {
    if (const auto* reseating = std::get_if<Reseating>(&write); committed && reseating != nullptr)
      reported_merges_.push_back(reseating->from);
    const GameId* id = game_changed_by(write);
    if (id == nullptr || (!committed && !accounts_.contains(*id))) continue;
    if (committed && accounts_.contains(*id)) replaced_.push_back(accounts_.at(*id));
    if (committed && holds<GameRecord>(write)) adopt(std::get<GameRecord>(write));
    Account& account = accounts_.at(*id);
    if (committed && holds<NewActions>(write)) account.play(std::get<NewActions>(write));
    if (account.record.status == Status::playing && !outage_) account.running_since = now;
  }
}

void Ledger::settled(Instant now) {
  replaced_.clear();
  for (const PlayerId player : std::exchange(reported_merges_, {})) being_merged_.erase(player);
  if (!std::exchange(must_stop_clocks_, false) || !outage_) return;
  for (auto& [id, account] : accounts_) account.stop(now);
}

void Ledger::shown(const protocol::GameState& state, PlayerId to) const {
  require(accounts_.contains(state.game), "nobody hears of a game before it is saved");
  const auto earlier = std::ranges::find_if(replaced_, [&](const Account& each) {
    const GameRecord& record = each.record;
    return record.id == state.game && record.seq == state.seq &&
           public_result(record) == state.result && has_status_of(state, record);
  });
  check_shown(state, earlier != replaced_.end() ? *earlier : accounts_.at(state.game));
  for (const Side side : both_sides) {
    const bool is_theirs = state.players[side] && state.players[side]->id == player_id_text(to);
    require(plays(state.you, side) == is_theirs, "`you` is the recipient's seat");
  }
}

void Ledger::check_shown(const protocol::GameState& state, const Account& account) const {
  const GameRecord& record = account.record;
  require(state.seq == record.seq && std::cmp_equal(state.ply, record.actions.size()) &&
              state.position == account.state.position(),
          "everyone is shown what is on disk");
  require(state.result == public_result(record), "everyone is shown the one result");
  require(has_status_of(state, record), "the status is the one on disk");
  for (const Side side : both_sides) {
    const auto seated = record.player_at(side);
    if (!seated) continue;
    const PlayerId player = parse_player_id(state.players[side].value().id.value()).value();
    require(present(player) == present(*seated) &&
                (player == present(player) || being_merged_.contains(player)),
            "everyone is shown the same players");
  }
}

// The disk may be ahead of what anyone heard; `saving` has checked those commits.
void Ledger::restarted(const std::map<GameId, GameRecord>& disk) {
  for (const auto& [id, record] : disk) {
    if (const auto known = accounts_.find(id); known != accounts_.end()) {
      const GameRecord& told = known->second.record;
      require(record.seq >= told.seq &&
                  (record.takebacks > told.takebacks || starts_with(record.actions, told.actions)),
              "no acknowledged move is lost in a crash");
      require(
          !told.result || record.result == told.result || record.ruling == RulingKind::organiser,
          "no result is lost in a crash");
    }
    adopt(record);
  }
  std::erase_if(accounts_, [&](const auto& each) { return !disk.contains(each.first); });
  replaced_.clear();
  moves_.clear();
  being_merged_.clear();
  reported_merges_.clear();
  outage_ = false;
}

}  // namespace battisi::test
