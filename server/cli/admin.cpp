// `battisi admin`: an organiser's requests, from the operator. The daemon carries them out.
#include <iostream>

#include "server/cli/admin_output.hpp"
#include "server/cli/admin_people.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/running_daemon.hpp"
#include "server/flags/game_terms.hpp"
#include "server/records/game_id.hpp"

namespace battisi::cli {
namespace {

namespace admin = protocol::admin;
using flags::Occurs;
using flags::Option;

enum class DoorWord : std::uint8_t { open, closed };
constexpr auto names_of(DoorWord) { return words("open", "closed"); }

// Each subcommand fills one of these.
struct Requests {
  admin::Players players;
  admin::Grant grant;
  admin::Revoke revoke;
  admin::Kick kick;
  admin::Unban unban;
  admin::Remove remove;
  admin::FreeName free_name;
  admin::Rename rename;
  admin::Code code;
  admin::Merge merge;
  admin::Pair pair;
  admin::SetResult result;
  std::string game_or_event;
  admin::Season season;
  admin::Time time;
  admin::Announce announce;
  std::optional<DoorWord> door;
  bool all_players = false;
};

class Admin : public std::enable_shared_from_this<Admin> {
 public:
  std::vector<Option> with_common(std::vector<Option> options) {
    options.push_back(daemon_.option());
    options.push_back(flags::json_option(json_, "Print JSON, one object a line"));
    return options;
  }

  std::vector<flags::Command> lists();
  std::vector<flags::Command> on_players();
  std::vector<flags::Command> on_enrolment();
  std::vector<flags::Command> on_games();
  std::vector<flags::Command> on_the_house();

 private:
  std::optional<std::int64_t> ask(const protocol::AnyAdminRequest& request, AdminOutput& output,
                                  std::string_view done = {}) {
    return output.print(daemon_.ask(request), done);
  }

  // An event's name may look like a game's id, and then the game is meant if there is one.
  template <class ForGame, class ForEvent>
  void ask_of_game_or_event(AdminOutput& output, std::string_view outcome) {
    using protocol::ErrorCode;
    const auto says = [](const std::string& reply, ErrorCode code) {
      const auto error = refusal_in(reply);
      return error && error->code == code;
    };
    const std::string& subject = asked_.game_or_event;
    std::string_view kind = "Game";
    std::string reply = records::parse_game_id(subject) ? daemon_.ask(ForGame{subject}) : "";
    if (reply.empty() || says(reply, ErrorCode::no_such_game)) {
      kind = "Event";
      reply = daemon_.ask(ForEvent{subject});
    }
    if (says(reply, ErrorCode::no_such_event))
      throw std::runtime_error{"there is no game or event " + excerpt(subject)};
    output.print(reply, std::string{kind}.append(" {} ").append(outcome));
  }

  template <class Request>
  void ask_for_pages(Request request, AdminOutput& output) {
    do {
      request.cursor = ask(request, output);
    } while (request.cursor && std::cout);
  }

  flags::Command command(std::string name, std::string help, std::vector<Option> options,
                         std::function<void(AdminOutput&)> run) {
    return {std::move(name), std::move(help), with_common(std::move(options)),
            [self = shared_from_this(), run = std::move(run)] {
              AdminOutput output{self->json_};
              run(output);
              return 0;
            }};
  }

  // `request` is one of `asked_`. `done` is as for AdminOutput::print.
  template <class Request>
  flags::Command action(const Request& request, std::string help, std::vector<Option> options,
                        std::string_view done) {
    return command(std::string{Request::type.substr(Request::type.find('_') + 1)}, std::move(help),
                   std::move(options),
                   [this, &request, done](AdminOutput& output) { ask(request, output, done); });
  }

  flags::Command command(std::string name, std::string help, std::vector<Option> options,
                         void (PeopleCommands::*run)() const) {
    return command(std::move(name), std::move(help), std::move(options),
                   [this, run](AdminOutput& /*output*/) { (people_.*run)(); });
  }

  void note_if_empty(const AdminOutput& output) const {
    if (!output.has_printed() && !json_) std::cerr << "There are none.\n";
  }

  DaemonChoice daemon_;
  bool json_ = false;
  Requests asked_;
  PeopleCommands people_{daemon_, json_};
};

Option required(std::string name, std::string help, flags::Setter set) {
  return {std::move(name), "", std::move(help), std::move(set), Occurs::required};
}

Option player_argument(std::string& player) {
  return required("PLAYER", "An id such as p7, or a name that only one has", flags::text(player));
}

Option game_argument(std::string& game) {
  return required("GAME", "Its id, such as K7QM2X", flags::text(game));
}

std::vector<flags::Command> Admin::lists() {
  const auto players = [this](AdminOutput& output) {
    admin::Players asked = asked_.players;
    const bool is_one_list = asked.by_name || asked.twins || asked.phone_of;
    if (!is_one_list) ask_for_pages(admin::Players{.name = asked.name, .online = true}, output);
    asked.kept = !is_one_list && !asked_.all_players;
    ask_for_pages(asked, output);
    note_if_empty(output);
  };
  const auto all_of = [this](auto request) {
    return [this, request](AdminOutput& output) {
      ask_for_pages(request, output);
      note_if_empty(output);
    };
  };
  return {
      command("players",
              "List who is here and from where, then organisers, the banned and the added",
              {{"--all", "", "Also everyone else who is away", flags::turn_on(asked_.all_players)},
               {"--find", "TEXT", "Only those with this in their name",
                flags::text(asked_.players.name)},
               {"--by-name", "", "Everyone, in the order of their names",
                flags::turn_on(asked_.players.by_name)},
               {"--twins", "", "Only those whose name another has too",
                flags::turn_on(asked_.players.twins)},
               {"--phone-of", "PLAYER", "Only the others who came from this player's phones",
                flags::text(asked_.players.phone_of)}},
              players),
      command("games", "List every unfinished game, hidden ones too", {}, all_of(admin::Games{})),
      command("log", "List what organisers have done, newest first, in UTC", {},
              all_of(admin::Log{}))};
}

std::vector<flags::Command> Admin::on_players() {
  Requests& to = asked_;
  return {action(to.grant, "Make a player an organiser", {player_argument(to.grant.player)},
                 "{} is an organiser."),
          action(to.revoke, "Take the role away, and void the key",
                 {player_argument(to.revoke.player)}, "{} is no organiser, and the key is void."),
          action(to.kick, "Close a player's waiting tables and their connection",
                 {player_argument(to.kick.player)}, "{} is kicked out, and may come back."),
          command("ban", "Kick a player, make them lose their games in play, and keep them out",
                  {player_argument(people_.player),
                   {"--phone", "", "Also the others who came from their phones, but for organisers",
                    flags::turn_on(people_.whole_phone)}},
                  &PeopleCommands::ban),
          action(to.unban, "Let a banned player in again", {player_argument(to.unban.player)},
                 "{} may come in.")};
}

std::vector<flags::Command> Admin::on_enrolment() {
  Requests& to = asked_;
  const Option sheet{"--sheet", "FILE", "Write their cards as an HTML page, to print and cut up",
                     flags::text(people_.sheet)};
  return {
      command("add", "Make a player for someone who has no phone, or for each name of a list",
              people_.list.options({{"NAME", "", "Their name", flags::text(people_.name)}, sheet}),
              &PeopleCommands::add),
      action(to.remove, "Delete a player who has no games", {player_argument(to.remove.player)},
             "{} is removed."),
      command("card", "Print a player's card, which lets them in on any phone",
              {player_argument(people_.player),
               {"--new", "", "Replace it, and shut out the phones that came by it",
                flags::turn_on(people_.is_new)}},
              &PeopleCommands::card),
      command("cards", "Write a sheet of cards",
              {{"PLAYER", "", "An id or a name (default: all whom an organiser added)",
                flags::appended(people_.players, flags::as_given), Occurs::any_number},
               {"--all", "", "For everyone but programs and the banned",
                flags::turn_on(people_.everyone)},
               {sheet.name, sheet.value, sheet.help, sheet.set, Occurs::required}},
              &PeopleCommands::cards),
      action(to.rename, "Set a player's name, in finished games too, until it is freed",
             {player_argument(to.rename.player),
              required("NAME", "The new name", flags::text(to.rename.name))},
             "The player is {} now."),
      command("free", "Let a player change a name that an organiser set",
              {player_argument(to.free_name.player)},
              [this](AdminOutput& output) {
                ask(asked_.free_name, output, "{} may choose their name.");
              }),
      action(to.code, "Print a code that moves a player to another phone",
             {player_argument(to.code.player)}, ""),
      action(to.merge, "Make one player of two, with the games and devices of both",
             {player_argument(to.merge.player),
              required("INTO", "The player who remains", flags::text(to.merge.into))},
             "Both are {} now.")};
}

std::vector<flags::Command> Admin::on_games() {
  constexpr auto day = std::chrono::seconds{std::chrono::days{1}}.count();
  Requests& to = asked_;
  const Option game_or_event = required("GAME", "Its id, such as K7QM2X; or an event's id or name",
                                        flags::text(to.game_or_event));
  return {
      command("pair", "Start a game",
              flags::with_terms_options(
                  to.pair, {required("RED", "A player, or guru:LEVEL", flags::text(to.pair.red)),
                            required("BLUE", "Likewise", flags::text(to.pair.blue))}),
              [this](AdminOutput& output) {
                ask(flags::with_stall_settled(asked_.pair), output, "Game {} has begun.");
              }),
      action(to.result, "End a game, or correct a finished one",
             {game_argument(to.result.game),
              required("RESULT", "The winner, red or blue; or draw or abort",
                       flags::word(to.result.result))},
             "The result of {} is set."),
      command("pause", "Pause a game, or all of an event, until it is resumed", {game_or_event},
              [this](AdminOutput& output) {
                ask_of_game_or_event<admin::Pause, admin::PauseEvent>(output, "is paused.");
              }),
      command("resume", "End the pause of a game or an event", {game_or_event},
              [this](AdminOutput& output) {
                ask_of_game_or_event<admin::Resume, admin::ResumeEvent>(output, "goes on.");
              }),
      action(
          to.time, "Add time to a clock",
          {game_argument(to.time.game), required("SIDE", "red or blue", flags::word(to.time.side)),
           required("SECONDS", "How many to add; negative to take them away",
                    flags::number(to.time.seconds, -day, day))},
          "The clock in {} is changed.")};
}

std::vector<flags::Command> Admin::on_the_house() {
  const auto door = [this](AdminOutput& output) {
    ask(admin::Door{asked_.door ? std::optional{asked_.door == DoorWord::open} : std::nullopt},
        output);
  };
  return {
      command("key", "Print a new key, which makes an organiser of whoever enters it on a phone",
              {}, [this](AdminOutput& output) { ask(admin::Key{}, output); }),
      command("door", "Say whether newcomers are admitted",
              {{"STATE", "", "open or closed (default: only show it)", flags::word(asked_.door)}},
              door),
      command("pin", "Make a new PIN for newcomers", {},
              [this](AdminOutput& output) { ask(admin::Pin{}, output); }),
      action(
          asked_.announce, "Show a message to everyone who is connected",
          {required("TEXT", "Up to 200 characters, in quotes", flags::text(asked_.announce.text))},
          "It is announced."),
      action(asked_.season, "Start a new season of the ladder; ratings carry over", {},
             "A new season has begun.")};
}

}  // namespace

flags::Command admin_command() {
  const auto admin = std::make_shared<Admin>();
  flags::Command command{
      .name = "admin",
      .help = "Keep order on the running daemon, as an organiser can from a phone",
      .options = admin->with_common({})};
  for (const auto& group : {admin->lists(), admin->on_players(), admin->on_enrolment(),
                            admin->on_games(), admin->on_the_house()})
    command.subcommands.insert(command.subcommands.end(), group.begin(), group.end());
  return command;
}

}  // namespace battisi::cli
