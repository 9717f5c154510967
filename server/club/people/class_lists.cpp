#include "server/club/people/class_lists.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "battisi/engine/text.hpp"
#include "server/club/events/entries.hpp"
#include "server/club/people/enrolment.hpp"
#include "server/club/people/list_reader.hpp"
#include "server/records/appearance.hpp"
#include "server/records/base64.hpp"
#include "server/referee/sessions/player_names.hpp"

namespace battisi::club {

using namespace records;
using namespace referee;

namespace {

UploadedList& list_of(Session& session) {
  if (!session.list) session.list = std::make_unique<UploadedList>();
  return *session.list;
}

void take_piece(UploadedList& list, std::int64_t from, const std::string& data) {
  if (from == 0) list.bytes.clear();
  if (from != std::ssize(list.bytes)) {
    refuse(refusal(cause::bad_field, fmt::format("from must be 0 or {}", list.bytes.size()),
                   {.field = "from"}));
  }
  const auto bytes = from_base64(data);
  if (!bytes) refuse(refusal(cause::bad_field, "data must be base64", {.field = "data"}));
  list.bytes += *bytes;
  if (list.bytes.size() <= protocol::max_list_bytes) return;
  list.bytes = std::string{};  // So that nobody adds half of it.
  refuse(refusal(cause::list_size, "a list may have 1 MiB; leave out its other columns",
                 {.limit = protocol::max_list_bytes}));
}

std::vector<ListedName> checked_names(const std::string& bytes, const Settings& settings) {
  std::vector<ListedName> names = read_class_list(bytes);
  for (auto& [line, name] : names) {
    const auto checked = well_formed_name(name);
    if (auto error = checked ? check_new_name(*checked, settings) : checked.error()) {
      error->message = excerpt(name) + ": " + error->message;
      refuse(about_line(line, *std::move(error)));
    }
    name = *checked;
  }
  return names;
}

NamesakesQuery query_for_names(const std::vector<ListedName>& names) {
  std::set<std::string> seen;
  for (const ListedName& each : names) seen.insert(appearance_of(each.name));
  return {{seen.begin(), seen.end()}};
}

struct Pupil {
  ListedName listed;
  std::optional<PlayerRecord> player;  // None if they are new.
};

struct Roll {
  std::vector<Pupil> pupils;  // Each once.
  std::vector<protocol::ListQuestion> questions;
};

// Those who have a name, in the club and so far in the list.
struct Bearers {
  std::vector<PlayerRecord> players;
  std::optional<int> first_line;
};

protocol::ListQuestion question_about(const ListedName& listed, const Bearers& bearers) {
  protocol::ListQuestion question{listed.line, listed.name, bearers.first_line};
  for (const PlayerRecord& each : bearers.players)
    question.players.push_back(player_id_text(each.id));
  return question;
}

std::optional<PlayerRecord> chosen_by(const protocol::ListAnswer& answer, const Bearers& bearers) {
  if (answer.player == "new") return std::nullopt;
  const auto chosen = std::ranges::find(bearers.players, typed_player_id(answer.player).value_or(0),
                                        &PlayerRecord::id);
  if (chosen != bearers.players.end()) return *chosen;
  refuse(about_line(answer.line,
                    refusal(cause::bad_field,
                            "the answer must be new, skip, or the id of a player with that name",
                            {.field = "answers"})));
}

// An answer counts only where there is a question, so a request that is sent again adds nobody
// whom the first added under a name that was free.
Roll roll_of(const std::vector<ListedName>& names, const FoundPeople& known,
             const std::vector<protocol::ListAnswer>& answers) {
  std::map<std::string, Bearers> by_name;
  for (const PlayerRecord& each : known.players)
    by_name[appearance_of(each.name)].players.push_back(each);
  Roll roll;
  std::set<PlayerId> taken;
  for (const ListedName& listed : names) {
    Bearers& bearers = by_name[appearance_of(listed.name)];
    const auto answer = std::ranges::find(answers, listed.line, &protocol::ListAnswer::line);
    std::optional<Pupil> pupil{{listed}};
    if (!bearers.first_line && bearers.players.size() <= 1) {
      if (!bearers.players.empty()) pupil->player = bearers.players.front();
    } else if (answer == answers.end()) {
      roll.questions.push_back(question_about(listed, bearers));
    } else if (answer->player == "skip") {
      pupil.reset();
    } else {
      pupil->player = chosen_by(*answer, bearers);
    }
    bearers.first_line = bearers.first_line.value_or(listed.line);
    if (pupil && (!pupil->player || taken.insert(pupil->player->id).second))
      roll.pupils.push_back(*std::move(pupil));
  }
  return roll;
}

void add_entries(const EventRecord& event, const std::vector<Pupil>& pupils, AuditEntry entry,
                 std::vector<Write>& writes) {
  std::vector<EntrantRecord> entrants;
  for (const auto& [listed, player] : pupils) {
    if (player->is_banned) {
      refuse(
          about_line(listed.line, refusal(cause::player_banned, excerpt(listed.name) + " is banned",
                                          {.player = player_id_text(player->id)})));
    }
    entrants.push_back(entrant_for(*player));
  }
  const EventChange change = or_refuse(with_entrants(event, entrants));
  if (!change.is_empty()) writes.emplace_back(change);
  entry.action = admin::EnterPlayers::type.substr(admin_prefix.size());
  for (const EntrantRecord& entrant : change.entrants) {
    entry.player = {parse_player_id(entrant.id).value(), entrant.name};
    writes.emplace_back(entry);
  }
}

protocol::ClassList asking(Roll roll, std::size_t rows, const Session& session) {
  const auto open = static_cast<int>(roll.questions.size());
  if (!session.is_operator)
    roll.questions.resize(std::min(roll.questions.size(), protocol::ClassList::most_questions));
  return {static_cast<int>(rows), 0, open, std::move(roll.questions)};
}

protocol::ClassList outcome(const Roll& roll, std::size_t added, Session& session) {
  protocol::ClassList reply{static_cast<int>(roll.pupils.size()), static_cast<int>(added)};
  std::vector<PlayerId>& ids = list_of(session).players;
  ids.clear();
  if (session.is_operator) reply.players.emplace();
  for (const Pupil& pupil : roll.pupils) {
    ids.push_back(pupil.player->id);
    if (reply.players) reply.players->push_back(public_player(named(*pupil.player)));
  }
  std::ranges::sort(ids);
  return reply;
}

}  // namespace

Answer<admin::Upload> ClassLists::serve(const Asker& asker, const admin::Upload& upload) {
  take_piece(list_of(asker.session()), upload.from, upload.data);
  co_return Done{};
}

Answer<admin::AddList> ClassLists::serve(const Asker& asker, const admin::AddList& asked) const {
  if (asked.data) take_piece(list_of(asker.session()), 0, *asked.data);
  const std::vector<ListedName> names =
      checked_names(list_of(asker.session()).bytes, context.settings);
  const NamesakesQuery query = query_for_names(names);
  EventPointer event;
  if (asked.event) event = co_await events.find(asker, *asked.event);
  Task<Errand> turn = event ? runner.begin_errand(asker, *event) : errands.begin(asker);
  const Errand errand = co_await turn;
  const FoundPeople known = co_await asker.load("namesakes", query);
  Roll roll = roll_of(names, known, asked.answers.value_or(std::vector<protocol::ListAnswer>()));
  if (!roll.questions.empty()) co_return asking(std::move(roll), names.size(), asker.session());

  std::vector<Write> writes;
  std::vector<const PlayerRecord*> added;
  for (Pupil& pupil : roll.pupils) {
    if (pupil.player) continue;
    added.push_back(&pupil.player.emplace(added_player(reception, pupil.listed.name)));
    writes.emplace_back(*pupil.player);
    writes.emplace_back(AuditEntry{.time = errand.entry.time,
                                   .by = errand.entry.by,
                                   .action = "add",
                                   .player = named(*pupil.player)});
  }
  if (event) add_entries(event->record, roll.pupils, errand.entry, writes);
  if (!writes.empty()) co_await errand.save(writes);
  for (const PlayerRecord* player : added) directory.tell_followers(*player);
  if (event) co_await succeeds(EventRunner::catch_up(errand, *event));
  protocol::ClassList reply = outcome(roll, added.size(), asker.session());
  if (event) reply.event = done_to_event(errand).event;
  co_return reply;
}

}  // namespace battisi::club
