#include "ai/lab/outside_program.hpp"

#include <sys/socket.h>

#include <boost/json/parse.hpp>
#include <boost/json/value_to.hpp>
#include <filesystem>
#include <stdexcept>

#include "battisi/engine/notation.hpp"
#include "battisi/engine/text.hpp"

namespace battisi::lab {
namespace {

constexpr std::size_t longest_answer = 4096;

std::optional<ai::Answer> answer_from(const std::string& line) try {
  const boost::json::object fields = boost::json::parse(line).as_object();
  const auto path = path_from_numbers(boost::json::value_to<std::vector<int>>(fields.at("path")));
  if (!path || path->empty()) return std::nullopt;
  ai::Answer answer{*path};
  if (const auto* nodes = fields.if_contains("nodes"))
    answer.nodes = nodes->to_number<std::uint64_t>();
  return answer;
} catch (const std::exception&) {
  return std::nullopt;
}

}  // namespace

OutsideProgram::OutsideProgram(const std::vector<std::string>& command,
                               std::chrono::seconds patience)
    : name_(command.front()), patience_(patience) {
  auto ends = os::Pipe::open_both_ways();
  socket_.emplace(ends.reader.release());
  const int far = ends.writer.number();
  process_.emplace(os::ChildProcess::Launch{
      std::filesystem::path{"."} / name_, command, {far, far, os::ChildProcess::inherited}});
}

ai::Answer OutsideProgram::ask(const Position& position) {
  using enum os::Line::End;
  const auto failure = [&](const std::string& what) {
    return std::runtime_error{name_ + ' ' + what};
  };
  const std::string question = position_text(position) + '\n';
  if (::send(socket_->number(), question.data(), question.size(), MSG_NOSIGNAL) <
      std::ssize(question))
    throw failure("ended without an answer");
  const os::Line line = os::read_line(socket_->number(), longest_answer, patience_);
  if (line.end == closed) throw failure("ended without an answer");
  if (line.end == too_long) throw failure("gave too long an answer");
  if (line.end == late) throw failure("did not answer in time");
  if (const auto answer = answer_from(line.text)) return *answer;
  throw failure("gave no turn, but " + excerpt(line.text));
}

}  // namespace battisi::lab
