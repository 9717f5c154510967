#include "server/flags/command.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <iostream>
#include <span>

namespace battisi::flags {
namespace {

UsageError missing_dashes(const Option& option) {
  return UsageError{"expected -- and then the " + option.name};
}

// Of the subcommand that the arguments name, or null.
const Option* option_after_dashes(const Command& program, std::span<const char* const> arguments) {
  for (const Command& each : program.subcommands) {
    if (arguments.size() < 2 || each.name != arguments[1]) continue;
    const auto found = std::ranges::find(each.options, Occurs::after_dashes, &Option::occurs);
    if (found != each.options.end()) return &*found;
  }
  return nullptr;
}

// CLI11 would give the first word after "--" to any earlier positional argument that is left out.
void parse(CLI::App& app, const Command& program, std::span<const char* const> arguments) {
  const Option* last = option_after_dashes(program, arguments);
  const auto dashes =
      last == nullptr ? arguments.end() : std::ranges::find(arguments, std::string_view{"--"});
  app.parse(static_cast<int>(dashes - arguments.begin()), arguments.data());
  if (last == nullptr) return;
  if (arguments.end() - dashes < 2) throw missing_dashes(*last);
  for (const char* word : std::span{dashes + 1, arguments.end()}) {
    if (const auto problem = last->set(word))
      throw UsageError{last->name + ": " + problem->message};
  }
}

void add_option(CLI::App& app, const Option& option) {
  if (option.name.starts_with('-') && option.value.empty()) {
    app.add_flag_callback(option.name, [&option] { option.set("true"); }, option.help);
    return;
  }
  const auto set_each = [&option](const CLI::results_t& values) {
    if (option.occurs == Occurs::after_dashes) throw missing_dashes(option);
    for (const std::string& value : values) {
      if (const auto problem = option.set(value))
        throw UsageError{option.name + ": " + problem->message};
    }
    return true;
  };
  CLI::Option* added = app.add_option(option.name, set_each, option.help);
  added->type_name(option.value);
  added->required(option.occurs == Occurs::required || option.occurs == Occurs::one_or_more);
  if (option.occurs == Occurs::optional || option.occurs == Occurs::required) {
    added->take_last();  // A later flag overrides one that a wrapper script put first.
  } else if (option.name.starts_with('-')) {
    added->take_all();
  } else {
    added->expected(1, -1)->allow_extra_args()->take_all();
  }
}

void describe(CLI::App& app, const Command& command) {
  for (const Option& option : command.options) add_option(app, option);
  for (const Command& each : command.subcommands)
    describe(*app.add_subcommand(each.name, each.help), each);
  app.require_subcommand(0, 1);
}

int run_chosen(const CLI::App& app, const Command& command) {
  std::vector<std::string> names;
  for (const Command& each : command.subcommands) {
    const CLI::App* sub = app.get_subcommand(each.name);
    if (sub->parsed()) return run_chosen(*sub, each);
    names.push_back(each.name);
  }
  if (!command.run) throw UsageError{"expected a command: " + either_of(names)};
  return command.run();
}

}  // namespace

int run(const Command& program, int argc, const char* const* argv) {
  CLI::App app{program.help, program.name};
  const auto fail = [&](const std::exception& error, int status) {
    std::cout.flush();
    std::cerr << program.name << ": " << printable(error.what())
              << (status == exit_usage ? " (see --help)\n" : "\n");
    return status;
  };
  try {
    app.set_version_flag("--version", program.name + " " BATTISI_VERSION);
    describe(app, program);
    parse(app, program, {argv, static_cast<std::size_t>(argc)});
    const int status = run_chosen(app, program);
    if (!std::cout.flush()) throw std::runtime_error{"cannot write to standard output"};
    return status;
  } catch (const CLI::Success& shown) {
    return app.exit(shown);
  } catch (const CLI::ParseError& error) {
    return fail(error, exit_usage);
  } catch (const UsageError& error) {
    return fail(error, exit_usage);
  } catch (const std::exception& error) {
    return fail(error, exit_failure);
  }
}

}  // namespace battisi::flags
