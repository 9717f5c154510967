// The Asio client with strings attached, for the system tests: each line of standard input is a
// request to send, or after "all " a list to read whole. Each event and reply is a JSON line of
// standard output.
//
//   client_puppet [address=HOST:PORT]... [name= pin= token= code= bot=1 server= wait=1
//   TIMING_FIELD=MS]...
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <iostream>
#include <map>
#include <thread>

#include "battisi/client/client.hpp"
#include "battisi/engine/text.hpp"
#include "battisi/protocol/codec.hpp"

using namespace battisi;
using namespace battisi::client;

namespace {

Options read_options(std::span<char*> arguments) {
  Options options;
  Timing& timing = options.timing;
  const std::map<std::string, Millis*> times{{"connect", &timing.connect},
                                             {"ping_after", &timing.ping_after},
                                             {"answer", &timing.answer},
                                             {"first_retry", &timing.first_retry},
                                             {"longest_retry", &timing.longest_retry}};
  for (const std::string argument : arguments) {
    const std::string key = argument.substr(0, argument.find('='));
    const std::string value = argument.substr(key.size() + 1);
    if (key == "address") options.addresses.push_back(parse_destination(value)->address);
    if (key == "name") options.name = value;
    if (key == "pin") options.pin = value;
    if (key == "token") options.token = value;
    if (key == "code") options.code = value;
    if (key == "bot") options.bot = true;
    if (key == "says_ready") options.says_ready = true;
    if (key == "unlisted") options.unlisted = true;
    if (key == "unless_taken") options.unless_taken = true;
    if (key == "key") options.key = value;
    if (key == "step_down") options.step_down = true;
    if (key == "server") options.server_id = value;
    if (key == "wait") options.wait_for_server = true;
    if (key == "give_up") timing.give_up = Millis{std::stoi(value)};
    if (times.contains(key)) *times.at(key) = Millis{std::stoi(value)};
  }
  return options;
}

// Prints the message with two more fields. An event without one shows as a ping.
void print(const std::string& event, const protocol::MessageLine& message,
           std::string_view text = "") {
  const std::string line = encoded(message);
  const bool has_text = message.body.is<protocol::RecordPage, protocol::ExportPage>();
  std::cout << R"({"event":")" << event << "\","
            << (has_text ? "" : R"("text":)" + in_quotes(text) + ',') << line.substr(1) << '\n'
            << std::flush;
}

// "17-22 27-17"
std::string turns_text(const Game& game) {
  std::string text;
  for (const PlayedTurn& played : game.turns()) {
    for (const Point point : played.turn.path) text += std::to_string(point.number()) + "-";
    text.back() = ' ';
  }
  return text;
}

void send(Client& client, const protocol::RequestLine& request) {
  using namespace protocol;
  const auto print_reply = [id = request.id](const auto& reply) {
    print("reply", {boxed<AnyMessage>(reply), id});
  };
  if (const auto plain = unboxed<request::Body>(request.body))
    return client.send(*plain, print_reply);
  const auto order = unboxed<admin::Request>(request.body);
  client.send_club(order ? *order : *unboxed<ClubRequest>(request.body), print_reply);
}

void read_all(Client& client, const protocol::RequestLine& line) {
  const auto read = [&]<class Request>(const Request& request) {
    if constexpr (Paged<Request>) {
      client.all(request, [id = line.id](const PageOrError<Request>& whole) {
        whole ? print("reply", {*whole, id}) : print("reply", {whole.error(), id});
      });
    }
  };
  protocol::visit_innermost(read, line.body);
}

struct Printer {
  void operator()(const Connected& event) const {
    print("connected", {event.welcome}, address_text(event.address));
  }
  void operator()(const Disconnected& event) const { print("disconnected", {}, event.reason); }
  void operator()(const GameChanged& event) const {
    print("changed", {event.game.state}, turns_text(event.game.played));
  }
  void operator()(const YourMove& event) const {
    print("your_move", {event.game.state}, event.refusal ? event.refusal->message : "");
  }
  void operator()(const GameGone& event) const { print("gone", {}, event.game); }
  void operator()(const protocol::Listing& event) const { print("listing", {event}); }
  void operator()(const Refused& event) const { print("refused", {event.error}); }
  void operator()(const Closed& event) const {
    print("closed", {event.refusal.value_or(protocol::Error{})}, event.reason);
  }
};

}  // namespace

int main(int argc, char** argv) try {
  boost::asio::io_context context;
  std::optional<Client> client;
  client.emplace(context.get_executor(), read_options({argv + 1, argv + argc}),
                 [&client](const Event& event) {
                   std::visit(Printer{}, event);
                   if (std::holds_alternative<Closed>(event))
                     client.reset();  // From inside its own handler.
                 });
  client->on_news(
      [](const News& news) { print("news", {protocol::boxed<protocol::AnyMessage>(news)}); });
  std::cin.tie(nullptr);
  const std::jthread input{[&, work = boost::asio::make_work_guard(context)] {
    for (std::string line; std::getline(std::cin, line);) {
      const bool is_all = line.starts_with("all ");
      const auto request = *protocol::decode_request_line(line.substr(is_all ? 4 : 0));
      boost::asio::post(context, [&client, request, is_all] {
        if (client) is_all ? read_all(*client, request) : send(*client, request);
      });
    }
    boost::asio::post(context, [&client] {
      if (client) client->close();
    });
  }};
  context.run();
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
