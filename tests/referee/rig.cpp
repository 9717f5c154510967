#include "tests/referee/rig.hpp"

#include "battisi/protocol/codec.hpp"
#include "server/club/club.hpp"

namespace battisi::test {

using namespace referee;

Rig::Rig(std::string_view create_fields) {
  restart();
  red = newcomer();
  blue = newcomer();
  REQUIRE(ask(red, "create", create_fields) == "ok");
  game = seen[red].game;
  if (seen[red].status == Status::waiting) ask(blue, "join");
}

void Rig::restart() {
  const World world{[this] { return random.next(); }, [] { return WallTime{}; }};
  referee.emplace(settings, world, store.restart(), now, club::open_club);
}

ConnectionId Rig::connect(const std::string& address) {
  referee->connected(now, ++last_connection, address);
  return last_connection;
}

ConnectionId Rig::newcomer(const std::string& address) {
  const ConnectionId connection = connect(address);
  ask(connection, "hello", R"("name":"Riya","pin":"0427")");
  return connection;
}

ConnectionId Rig::come_back(ConnectionId before) {
  const ConnectionId connection = connect();
  ask(connection, "hello", R"("token":")" + tokens.at(before) + '"');
  return connection;
}

void Rig::drop(ConnectionId connection) {
  referee->disconnected(now, connection);
  run_effects();
}

void Rig::give_receipt(ConnectionId connection) {
  REQUIRE(asked_for_receipt.erase(connection) == 1);
  referee->receipt(now, connection);
  run_effects();
}

protocol::RequestLine Rig::request_of(std::string_view type, std::string_view fields) const {
  std::string line = R"({"id":1,"type":")";
  line.append(type)
      .append(R"(","game":")")
      .append(game)
      .append(fields.empty() ? "\"" : "\",")
      .append(fields)
      .append("}");
  return *protocol::decode_request_line(line);
}

void Rig::read(ConnectionId from, std::string_view type, std::string_view fields) {
  referee->request_waits(now, from, request_of(type, fields));
  run_effects();
}

std::string Rig::ask(ConnectionId from, std::string_view type, std::string_view fields) {
  replies[from].clear();
  referee->request(now, from, request_of(type, fields));
  run_effects();
  return replies[from];
}

std::string Rig::ask(ConnectionId from, protocol::AnyClubRequest request) {
  replies[from].clear();
  referee->request(now, from, {std::move(request), 1});
  run_effects();
  return outcome_for(from);
}

std::string Rig::operate(protocol::AnyAdminRequest request) {
  latest_operator = ++last_connection;
  referee->operator_request(now, latest_operator, std::move(request));
  run_effects();
  return outcome_for(latest_operator);
}

std::string Rig::outcome_for(ConnectionId connection) {
  if (replies[connection].empty() || replies[connection] == "ok") return replies[connection];
  return errors[connection].cause.value_or(replies[connection]);
}

std::string Rig::move(ConnectionId from, int start, int end) {
  return ask(from, "move",
             R"("seq":)" + std::to_string(seen[from].seq) + R"(,"from":)" + std::to_string(start) +
                 R"(,"to":)" + std::to_string(end));
}

void Rig::wait(Millis time) {
  const Instant end = now + time;
  while (referee->next_deadline().value_or(Instant::max()) <= end) {
    referee->tick(now = std::max(now, *referee->next_deadline()));
    run_effects();
  }
  now = end;
  run_effects();
}

void Rig::answer_search(const Path& path) {
  referee->searched(now, searches.back().id, {path});
  run_effects();
}

void Rig::hear(ConnectionId to, const protocol::MessageLine& message) {
  const auto* error = message.body.get_if<protocol::Error>();
  if (message.re || to == latest_operator) {
    replies[to] = error != nullptr ? name_of(error->code) : "ok";
    latest_replies[to] = message.body;
  }
  if (error != nullptr) errors[to] = *error;
  messages[to].push_back(message.body);
  if (const auto* state = message.body.get_if<protocol::GameState>()) seen[to] = *state;
  if (const auto* welcome = message.body.get_if<protocol::Welcome>()) {
    tokens[to] = welcome->token;
    ids[to] = welcome->player.id;
  }
  if (const auto* listing = message.body.get_if<protocol::Listing>())
    lobbies[to][listing->game] = listing->status;
}

void Rig::carry_out(const std::vector<Effect>& effects) {
  std::size_t messages = 0;
  const bool has_reply =
      std::ranges::any_of(effects, [](const Effect& each) { return holds<Ready>(each); });
  const Overloaded each_effect{
      [&](const Send& send) {
        // What is the same for many is shared.
        const auto* state = send.message.body.get_if<protocol::GameState>();
        if (send.message.body.is<protocol::Listing>() || (state && !state->you && !has_reply))
          FAIL_CHECK("news for a crowd was sent to one of them");
        ++messages;
        hear(send.to, send.message);
      },
      [&](const SendState& send) {
        ++messages;
        hear(send.to, {send.own.applied_to(send.shared->state), send.re});
      },
      [&](const Publish& publish) {
        messages += publish.to.size() * publish.bulletins.size();
        for (const ConnectionId to : publish.to) {
          for (const auto& bulletin : publish.bulletins) hear(to, bulletin->message);
        }
      },
      [&](const Ready& ready) { ++requests_done[ready.connection]; },
      [&](const Close& close) { closed.insert(close.connection); },
      [&](const AskReceipt& ask) { asked_for_receipt.insert(ask.connection); },
      [&](const Save& save) { disk_queue.emplace_back(save); },
      [&](const Load& load) { disk_queue.emplace_back(load); },
      [&](const StartSearch& search) { searches.push_back(search); },
      [&](const StartReview& review) { reviews.push_back(review); },
      [&](const Compute& compute) { disk_queue.emplace_back(compute); },
      [&](const StartExport& asked) { disk_queue.emplace_back(asked); },
      [](const CancelSearch& /*cancel*/) {},
      [&](const PinChanged& pin) { settings.pin = pin.digits; },
      [&](const Note& note) {
        if (note.severity == Severity::error) failures_logged.push_back(note.detail);
        if (note.severity == Severity::refusal) refusals_logged.push_back(note.detail);
      }};
  for (const Effect& effect : effects) std::visit(each_effect, effect);
  most_messages_at_once = std::max(most_messages_at_once, messages);
}

void Rig::run_effects() {
  while (true) {
    std::vector<Effect> effects;
    referee->take_effects(effects);
    carry_out(effects);
    if (disk_queue.empty() || disk_stalled) {
      if (leaves_work_for_later || referee->next_work().value_or(Instant::max()) > now) return;
      referee->carry_on(now, [this](ConnectionId each) { return !without_room.contains(each); });
      continue;
    }
    const auto job = disk_queue.front();
    disk_queue.pop_front();
    do_job(job);
  }
}

void Rig::do_loads() {
  const auto is_load = [](const DiskJob& job) { return std::holds_alternative<Load>(job); };
  for (auto next = std::ranges::find_if(disk_queue, is_load); next != disk_queue.end();
       next = std::ranges::find_if(disk_queue, is_load)) {
    const DiskJob job = std::move(*next);
    disk_queue.erase(next);
    do_job(job);
    run_effects();
  }
}

void Rig::do_job(const DiskJob& job) {
  if (const auto* load = std::get_if<Load>(&job)) {
    ++loads_done[load->purpose];
    referee->loaded(now, load->id, store.load(load->query));
  } else if (const auto* compute = std::get_if<Compute>(&job)) {
    compute->work();
    referee->computed(now);
  } else if (const auto* asked = std::get_if<StartExport>(&job)) {
    referee->exported(now, asked->connection, protocol::ExportPage{});
  } else {
    if (disk_works) store.commit(std::get<Save>(job));
    referee->saved(now, std::get<Save>(job).id,
                   disk_works ? SaveOutcome::committed : SaveOutcome::disk_failed);
  }
}

}  // namespace battisi::test
