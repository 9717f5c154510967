// `battisi event`: tournaments, from the box.
#include "server/cli/archive/options.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/events/subcommands.hpp"

namespace battisi::cli {

flags::Option EventTarget::event_argument() {
  return {"EVENT", "", "An id such as e1, or a name that only one has", flags::text(event),
          flags::Occurs::required};
}

flags::Command event_command() {
  const auto target = std::make_shared<EventTarget>();
  const std::vector<flags::Option> common{target->daemon.option(),
                                          flags::json_option(target->json)};
  flags::Command command{.name = "event",
                         .help = "Run a Swiss, a round robin or a knockout, and print its result",
                         .options = common};
  for (const auto& group : {event_changes(target), event_readings(target)}) {
    for (flags::Command each : group) {
      each.options.insert(each.options.end(), common.begin(), common.end());
      command.subcommands.push_back(std::move(each));
    }
  }
  return command;
}

}  // namespace battisi::cli
