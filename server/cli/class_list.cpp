#include "server/cli/class_list.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <fstream>
#include <iostream>
#include <limits>
#include <system_error>

#include "server/cli/admin_output.hpp"
#include "server/records/base64.hpp"

namespace battisi::cli {
namespace {

Expected<protocol::ListAnswer> parse_list_answer(std::string_view text) {
  const std::size_t equals = text.find('=');
  const auto line = parse_integer(text.substr(0, equals), 1, std::numeric_limits<int>::max());
  if (!line || equals == text.npos)
    return Problem{"expected LINE=ID, LINE=new or LINE=skip, not " + excerpt(text)};
  return protocol::ListAnswer{static_cast<int>(*line), std::string{text.substr(equals + 1)}};
}

// With one byte too many if it is too long, for the daemon to refuse.
std::string bytes_of_list(const std::string& file) {
  std::ifstream opened;
  if (file != "-") opened.open(file, std::ios::binary);
  std::istream& input = file == "-" ? std::cin : opened;
  std::string bytes(protocol::max_list_bytes + 1, '\0');
  if (!input || input.read(bytes.data(), std::ssize(bytes)).bad())
    throw std::system_error{errno, std::generic_category(), "cannot read " + printable(file)};
  bytes.resize(static_cast<std::size_t>(input.gcount()));
  return bytes;
}

std::string question_text(const protocol::ListQuestion& question) {
  std::string why = "is the name of several players";
  if (question.same_as) why = fmt::format("is also on line {}", *question.same_as);
  std::string choices;
  for (const std::string& id : question.players) choices += printable(id) + '|';
  return fmt::format("line {0}: {1} {2}: --answer {0}={3}new|skip\n", question.line,
                     excerpt(question.name), why, choices);
}

}  // namespace

std::vector<flags::Option> ListChoice::options(std::vector<flags::Option> before) {
  before.push_back({"--from", "FILE",
                    "A name on each line, or a CSV file with a column Name; - is standard input",
                    flags::text(file)});
  before.push_back({"--answer", "LINE=ID|new|skip",
                    "Who is meant by a name that stands twice, or that several have",
                    flags::appended(answers, parse_list_answer), flags::Occurs::any_number});
  return before;
}

void ListChoice::require_it_or(bool is_given, std::string_view what) const {
  if (is_given == file.has_value())
    throw flags::UsageError{fmt::format("give either {} or --from FILE", what)};
  if (!file && !answers.empty()) throw flags::UsageError{"--answer is for --from"};
}

protocol::ClassList ListChoice::add(DaemonChoice& daemon, std::optional<std::string> event) const {
  const std::string reply = daemon.ask(protocol::admin::AddList{
      records::to_base64(bytes_of_list(file.value())), std::move(event), answers});
  const std::string name = *file == "-" ? "standard input" : printable(*file);
  if (const auto error = refusal_in(reply); error && error->line)
    throw std::runtime_error{name + ", " + error->message};
  auto list = granted_as<protocol::ClassList>(reply);
  if (list.open == 0) return list;
  for (const protocol::ListQuestion& question : list.questions)
    std::cerr << question_text(question);
  throw std::runtime_error{"nothing was done: answer those, or tell the names apart in " + name};
}

}  // namespace battisi::cli
