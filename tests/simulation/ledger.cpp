#include "tests/simulation/ledger.hpp"

#include <algorithm>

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
    const auto* entry = write.get_if<AuditEntry>();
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

std::ptrdiff_t observers_writes(const Save& save, const GameId& game) {
  return std::ranges::count_if(save.writes, [&](const Write& write) {
    const auto* latest = write.get_if<LatestGame>();
    return latest != nullptr && latest->player == Ledger::observer && latest->game == game;
  });
}

}  // namespace

void Ledger::Account::stop(Instant now) {
  if (running_since) chargeable += now - *running_since;
  running_since.reset();
}

void Ledger::asked(ConnectionId connection, PlayerId player,
                   const protocol::ServedRequest& request) {
  in_flight_.insert_or_assign(connection, Asked{player, request.body});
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
    return std::erase_if(in_flight_, [&](const auto& each) {
             return present(each.second.player) == present(*seat.player) &&
                    is_request_for(each.second.body, account.record, path);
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
  require(!record.paused_by_organiser || next.paused_by_organiser ||
              next.status == Status::playing || next.ruling == RulingKind::organiser ||
              next.result->reason == Reason::resigned || next.result->reason == Reason::agreed,
          "time and absence end no organiser's pause");
  if (record.strict && record.status != Status::waiting) {
    require(next.takebacks == 0 && next.hints == 0 &&
                (next.pause != Pause::agreed || next.paused_by_organiser) &&
                next.pause != Pause::absence,
            "a strict game has no takeback, hint or pause");
    require(
        !next.result || next.ruling ||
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
  reseatings_since_[save.id];
  for (const Write& write : save.writes) {
    if (const auto* played = write.get_if<NewActions>()) {
      Account& account = accounts_.at(played->game);
      account.stop(now);
      require(played->first_seq == account.record.seq, "actions follow the latest seq");
      check_actions(account, played->actions);
    } else if (const auto* record = write.get_if<GameRecord>();
               record != nullptr && accounts_.contains(record->id)) {
      accounts_.at(record->id).stop(now);
      check_change(accounts_.at(record->id), *record, is_organisers_result(save));
      const bool ends = record->result && !accounts_.at(record->id).record.result;
      require(observers_writes(save, record->id) == (ends ? 1 : 0),
              "an observer's write goes with the result, and with nothing else");
    }
  }
}

void Ledger::adopt(const GameRecord& record) {
  Account& account = accounts_[record.id];
  if (record.result && !account.record.result) {
    ++games_ended_;
    ++endings_[record.result->reason];
    actions_ += record.actions.size();
  }
  account = {record, replay(record).state(), record.spent};
}

void Ledger::committing(const Save& save) {
  const auto* reseating = save.writes.front().get_if<Reseating>();
  if (reseating == nullptr) return;
  unreported_reseating_ = *reseating;
  if (reseating->from != reseating->into.id) merged_into_[reseating->from] = reseating->into.id;
}

void Ledger::reported(const Save& save, bool committed, Instant now) {
  unreported_reseating_.reset();
  const std::vector<Reseating> missed = reseatings_since_.extract(save.id).mapped();
  if (!committed) {
    outage_ = true;
    for (auto& [id, account] : accounts_) account.stop(now);
    return;
  }
  if (save.writes.front().is<Probe>()) outage_ = false;
  for (const Write& write : save.writes) {
    Account* account = nullptr;
    if (const auto* played = write.get_if<NewActions>()) {
      account = &accounts_.at(played->game);
      for (const TimedAction& timed : played->actions) {
        account->record.actions.push_back(timed);
        account->state = *account->state.after(timed.action);
        ++account->record.seq;
      }
      account->chargeable = account->record.spent = {};
    } else if (const auto* record = write.get_if<GameRecord>()) {
      if (observers_writes(save, record->id) > 0) unobserved_ends_.insert(record->id);
      GameRecord present = *record;
      for (const Reseating& reseating : missed) reseating.apply_to(present);
      adopt(present);
      account = &accounts_.at(record->id);
    } else if (const auto* reseating = write.get_if<Reseating>()) {
      for (auto& [id, each] : accounts_) reseating->apply_to(each.record);
      for (auto& [job, reseatings] : reseatings_since_) reseatings.push_back(*reseating);
    }
    if (account != nullptr && account->record.status == Status::playing && !outage_)
      account->running_since = now;
  }
}

void Ledger::observed_end(const GameRecord& record) {
  require(unobserved_ends_.erase(record.id) == 1,
          "observers hear of an end once, after its commit");
  require(record == accounts_.at(record.id).record, "observers are shown what is on disk");
}

void Ledger::shown(const protocol::GameState& state, std::optional<PlayerId> to) {
  require(accounts_.contains(state.game), "nobody hears of a game before it is saved");
  Account& account = accounts_.at(state.game);
  const GameRecord& record = account.record;
  // A game may be loaded between a merge and the news of it.
  for (const Side side : both_sides) {
    if (unreported_reseating_ && record.seats_player(side, unreported_reseating_->from) &&
        state.players[side]->id == player_id_text(unreported_reseating_->into.id))
      unreported_reseating_->apply_to(account.record);
  }
  require(state.seq == record.seq && std::cmp_equal(state.ply, record.actions.size()) &&
              state.position == account.state.position(),
          "everyone is shown what is on disk");
  require(state.result == record.result, "everyone is shown the one result");
  require(state.status == record.status ||
              (state.pause == Pause::storage && record.status == Status::playing),
          "the status is the one on disk");
  for (const Side side : both_sides) {
    const auto id = record.player_at(side);
    require(!id || state.players[side]->id == player_id_text(*id),
            "everyone is shown the same players");
    require(!to || plays(state.you, side) == record.seats_player(side, *to),
            "`you` is the recipient's seat");
  }
}

// The disk may be one commit ahead of what anyone heard; `saving` has checked that commit.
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
  in_flight_.clear();
  reseatings_since_.clear();
  unreported_reseating_.reset();
  outage_ = false;
}

}  // namespace battisi::test
