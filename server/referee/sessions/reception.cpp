#include "server/referee/sessions/reception.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cassert>

#include "battisi/engine/random.hpp"
#include "server/records/appearance.hpp"
#include "server/referee/club_desk.hpp"
#include "server/referee/sessions/player_names.hpp"

namespace battisi::referee {
namespace {

// Short, so that it says next to nothing of the key.
std::string stamp_of(const std::string& pin, std::uint64_t key) {
  for (const char digit : pin) key = scramble(key + static_cast<unsigned char>(digit));
  return fmt::format("{:04x}", key >> 48);
}

// Of one whose name, if it has one, is well formed.
PlayerChange change_in(const request::Hello& hello) {
  return {.name = hello.name ? std::optional{*well_formed_name(*hello.name)} : std::nullopt,
          .is_bot = hello.bot};
}

// Leaves in `wanted` only what would be a change. A client may go on sending a name that an
// organiser has replaced.
void keep_changes(PlayerChange& wanted, const FoundPlayer& found) {
  wanted.player = found.player->id;
  const auto is_wanted = [&](const std::string& name) {
    return appearance_of(name) == appearance_of(*wanted.name);
  };
  if (found.player->is_name_locked || wanted.name == found.player->name ||
      (wanted.name && std::ranges::any_of(found.former_names, is_wanted)))
    wanted.name.reset();
  if (wanted.is_bot == found.player->is_bot) wanted.is_bot.reset();
}

}  // namespace

std::string new_token(const World& world) {
  return fmt::format("{:016x}{:016x}", world.random(), world.random());
}

PlayerRecord Reception::new_player(std::string name) {
  return {next_player_++, std::move(name), new_token(context_.world)};
}

void Reception::hello(Session& session, const request::Hello& hello) {
  if (session.player)
    return sessions_.refuse(session,
                            refusal(cause::second_hello, "this connection has already said hello"));
  const std::array ways_in{hello.token.has_value(), hello.code.has_value(),
                           hello.remembered.has_value(), hello.key.has_value(),
                           hello.secret.has_value()};
  const auto ways = std::ranges::count(ways_in, true);
  if (ways > 1) {
    const char* extra = hello.code     ? "code"
                        : hello.key    ? "key"
                        : hello.secret ? "secret"
                                       : "remembered";
    return sessions_.refuse(
        session,
        refusal(cause::bad_field, "give only one of token, code, remembered, key and secret",
                {.field = extra}));
  }
  session.says_ready = hello.says_ready.value_or(false);
  session.is_unlisted = hello.unlisted.value_or(false);
  if (ways == 1 && !hello.token) return context_.club->serve(session);
  const auto name = hello.name ? well_formed_name(*hello.name) : std::string{};
  if (!name) return sessions_.refuse(session, name.error());
  if (hello.token && hello.step_down.value_or(false)) return context_.club->serve(session);
  if (hello.token) return look_up(session, *hello.token, change_in(hello), Doubts::left);
  if (!hello.name)
    return sessions_.refuse(session, refusal(cause::name_missing, "name is missing"));
  admit_newcomer(session, *name, hello);
}

void Reception::hello_with_token(Session& session, const std::string& token) {
  const auto& hello = session.request->body.get<request::Hello>();
  look_up(session, token, hello.token ? change_in(hello) : PlayerChange{}, Doubts::settled);
}

void Reception::admit_newcomer(Session& session, std::string name, const request::Hello& hello) {
  auto error = check_new_name(name, context_.settings);
  if (!context_.club_settings.is_door_open)
    error = refusal(cause::door_closed, "an organiser has closed the door to newcomers");
  if (!error) error = pin_guard_.check(session.address, hello.pin, context_.now);
  // Nobody can know the PIN of a box that has no screen and no organiser.
  const auto& box = context_.settings.box;
  if (error && error->code == ErrorCode::pin_required && box && box->secret())
    error->cause = cause::not_set_up.word;
  if (error) return sessions_.refuse(session, *std::move(error));
  const bool is_bot = hello.bot.value_or(false);
  if (!hello.unless_taken.value_or(false)) return save_newcomer(session, std::move(name), is_bot);
  sessions_.load_for(session, "namesakes", NamesakesQuery{{appearance_of(name)}},
                     [this, name, is_bot](Session& asker, const FoundPeople& found) {
                       if (!found.players.empty()) return sessions_.refuse(asker, name_taken(name));
                       save_newcomer(asker, name, is_bot);
                     });
}

void Reception::save_newcomer(Session& session, std::string name, bool is_bot) {
  if (auto error = shares_.take_new_player(session.address))
    return sessions_.refuse(session, *std::move(error));
  PlayerRecord player = new_player(std::move(name));
  player.is_bot = is_bot;
  jobs_.save("a new player", {player}, [this, id = session.id, player](SaveOutcome outcome) {
    Session* asker = sessions_.find(id);
    if (asker == nullptr) return;
    if (outcome != SaveOutcome::committed) return sessions_.refuse(*asker, storage_unavailable());
    welcome(*asker, player, nullptr);
  });
}

bool Reception::is_changing_tokens(const FoundPlayer& found) {
  const Session* here = sessions_.of_player(found.player->id);
  return found.next_token ||
         (here && here->request && here->request->body.get_if<request::Recovery>());
}

void Reception::look_up(Session& session, const std::string& token, PlayerChange wanted,
                        Doubts doubts) {
  sessions_.await_identity(session);
  const auto take = [this, wanted = std::move(wanted), doubts](Session& asker,
                                                               const FoundPlayer& found) {
    if (!found.player) {
      return sessions_.refuse(
          asker,
          {ErrorCode::bad_token, "this server does not know that token; say hello without it"});
    }
    if (found.player->is_banned) return sessions_.refuse(asker, banned_from_server());
    if (doubts == Doubts::left && is_changing_tokens(found)) return context_.club->serve(asker);
    PlayerChange change = wanted;
    keep_changes(change, found);
    if (jobs_.is_renaming(change.player)) change.name.reset();  // It would undo the organiser's.
    if (!change.name && !change.is_bot) return welcome_back(asker, found);
    if (auto error = change.name ? check_new_name(*change.name, context_.settings) : std::nullopt)
      return sessions_.refuse(asker, *std::move(error));
    change_and_look_up(asker, found.player->token, std::move(change));
  };
  sessions_.load_for(session, "a player", PlayerQuery{token}, take);
}

// If the save fails, the old name is better than no welcome.
void Reception::change_and_look_up(const Session& session, const std::string& token,
                                   PlayerChange change) {
  const auto reload = [this, id = session.id, token](SaveOutcome /*outcome*/) {
    if (Session* asker = sessions_.find(id)) look_up(*asker, token, {}, Doubts::settled);
  };
  jobs_.save("a new name or mark", {std::move(change)}, reload);
}

void Reception::welcome_back(Session& session, FoundPlayer found) {
  for (GameRecord& record : found.unfinished) {
    LiveGame* game = changes_.adopt(std::move(record));
    // Or an address could pass its share by leaving games, and calling them all back.
    if (game != nullptr && game->match().address().empty())
      game->match().charge_to(shares_.place_for(session.address));
  }
  auto latest = recent_.latest_of(found.player->id, std::move(found.latest_finished));
  welcome(session, *found.player, latest ? changes_.adopt(*std::move(latest)) : nullptr);
}

// Oldest first.
std::vector<const LiveGame*> Reception::games_to_show(PlayerId player,
                                                      const LiveGame* latest_finished) {
  std::vector<const LiveGame*> shown;
  for (const LiveGame* game : games_.of_player(player)) {
    const bool is_over = game->match().status() == Status::finished;
    if (game->is_stored() && (!is_over || game == latest_finished)) shown.push_back(game);
  }
  std::ranges::sort(shown, {}, [](const LiveGame* game) { return game->match().record().serial; });
  return shown;
}

protocol::Welcome Reception::welcome_for(const PlayerRecord& player) const {
  const Settings& settings = context_.settings;
  protocol::Welcome message{.player = public_player(named(player)),
                            .token = player.token,
                            .server = settings.server,
                            .limits = settings.limits,
                            .defaults = {protocol::RuleChoices::between({}, settings.default_rules),
                                         settings.default_clock, settings.contest_stall},
                            .organiser = if_true(player.acts_as_organiser()),
                            .key_needed = if_true(player.is_organiser && player.has_plain_token),
                            .name_locked = if_true(player.is_name_locked)};
  if (settings.pin) message.server.pin_stamp = stamp_of(*settings.pin, id_key_);
  return message;
}

void Reception::welcome(Session& session, const PlayerRecord& player,
                        const LiveGame* latest_finished) {
  if (const auto older = sessions_.connection_of(player.id)) {
    sessions_.push(*older, Error{ErrorCode::replaced, "this player has connected again elsewhere"});
    sessions_.erase(*sessions_.find(*older));
  }
  sessions_.admit(session, player);
  note_phone(session);
  presence_.player_arrived(session);
  context_.emit(Note{.event = "player arrived",
                     .player = player.id,
                     .detail = fmt::format("from {} as {}", session.address, player.name),
                     .address = session.address});

  protocol::Welcome message = welcome_for(player);
  if (const auto key = std::exchange(session.new_key, nullptr)) message.key = *key;
  const std::vector<const LiveGame*> shown = games_to_show(player.id, latest_finished);
  for (const LiveGame* game : shown) message.games.push_back(game->id());
  sessions_.reply(session, std::move(message));
  for (const LiveGame* game : shown)
    sessions_.push(session.id, audience_.state_for(game->match(), session));
  for (const LiveGame* game : games_.challenges_to(player.id)) {
    if (game->is_stored()) audience_.tell_challenged(game->match());
  }
  context_.club->player_came_or_went(player);
}

// Nothing waits for it: if it fails, the phone still has its token.
void Reception::note_phone(const Session& session) {
  if (session.phone.empty() || session.is_unlisted) return;
  jobs_.save("a phone", {PhoneUse{session.phone, session.player->id, session.player->token}},
             [](SaveOutcome /*outcome*/) {});
}

void Reception::throw_out(PlayerId player, Error why) {
  assert(is_closing(why.code) && "the driver closes the connection");
  Session* session = sessions_.of_player(player);
  if (session == nullptr) return;
  sessions_.push(session->id, std::move(why));
  goodbye(*session);
}

void Reception::shut_out_other_tokens(PlayerId player, const std::string& token) {
  const Session* session = sessions_.of_player(player);
  if (session != nullptr && session->player->token != token)
    throw_out(player, {ErrorCode::replaced, "this player has moved to another device"});
}

void Reception::shut_out_merged_tokens(PlayerId player, const std::string& token) {
  const Session* session = sessions_.of_player(player);
  if (session != nullptr && !session->player->has_plain_token) shut_out_other_tokens(player, token);
}

void Reception::close(Session& session) {
  context_.emit(Close{session.id});
  goodbye(session);
}

void Reception::goodbye(Session& session) {
  const std::optional<PlayerRecord> player = session.player;
  const std::string address = session.address;
  sessions_.erase(session);
  if (!player) return;
  context_.emit(Note{.event = "player left", .player = player->id, .address = address});
  presence_.player_left(player->id);
  context_.club->player_came_or_went(*player);
}

}  // namespace battisi::referee
