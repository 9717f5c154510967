#include "ai/lab/outside_program.hpp"

#include <sys/socket.h>

#include <array>
#include <boost/json/parse.hpp>
#include <boost/json/value_to.hpp>
#include <stdexcept>
#include <system_error>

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

std::array<int, 2> socket_pair() {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw std::system_error{errno, std::generic_category(), "cannot open a socket"};
  return ends;
}

}  // namespace

OutsideProgram::OutsideProgram(const std::vector<std::string>& command,
                               std::chrono::seconds patience)
    : name_(command.front()), patience_(patience) {
  const auto [near, far] = socket_pair();
  socket_.emplace(near);
  const os::Descriptor far_end{far};
  process_.emplace(
      os::ChildProcess::Launch{name_, command, {far, far, os::ChildProcess::inherited}});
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
