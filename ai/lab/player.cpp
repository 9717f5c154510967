#include "ai/lab/player.hpp"

#include <ctime>

#include "ai/history.hpp"
#include "ai/lab/settings.hpp"
#include "ai/lab/weights_file.hpp"

namespace battisi::lab {
namespace {

std::chrono::nanoseconds thread_time() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return std::chrono::seconds{now.tv_sec} + std::chrono::nanoseconds{now.tv_nsec};
}

template <Named Enum>
Enum named(std::string_view word) {
  if (const auto value = from_name<Enum>(word)) return *value;
  throw std::invalid_argument{"expected " + either_of(all_names<Enum>) + ", not " + excerpt(word)};
}

}  // namespace

Entrant parse_entrant(std::string_view text) {
  Entrant entrant{.name = std::string{text}};
  std::vector<std::string_view> words;
  for (std::size_t comma = 0; (comma = text.rfind(',')) != std::string_view::npos;) {
    words.push_back(text.substr(comma + 1));
    text = text.substr(0, comma);
  }
  entrant.level = named<ai::Level>(text);
  Settings settings{words};
  entrant.nodes = settings.number("nodes", 1, 2'000'000'000);
  if (const auto time = settings.number("ms", 1, 3'600'000)) entrant.time.emplace(*time);
  if (!entrant.nodes && !entrant.time) entrant.time = thinking_time(entrant.level);
  if (entrant.level == ai::Level::master) {
    ai::Judgement& judgement = entrant.style.judgement;
    if (const auto path = settings.text("weights")) {
      entrant.network = read_weights(*path);
      judgement.network = entrant.network.get();
    }
    if (const auto role = settings.text("role")) judgement.role = named<ai::Role>(*role);
    judgement.bead_bonus = settings.number("bead", 0, 500).value_or(judgement.bead_bonus);
  }
  settings.finish();
  return entrant;
}

Player::Player(const Entrant& entrant, std::shared_ptr<const ai::Tables> tables)
    : entrant_(entrant), tables_(std::move(tables)), guru_(entrant.style) {}

Effort Player::play(Game& game, std::uint64_t seed) {
  ai::Question question{game.state(), entrant_.level, seed};
  if (entrant_.nodes) question.max_nodes = static_cast<std::uint64_t>(*entrant_.nodes);
  question.history = ai::history_of(game);
  question.tables = tables_;
  const auto began = thread_time();
  const ai::Answer answer = guru_.think(
      question, [&] { return entrant_.time && thread_time() - began >= *entrant_.time; });
  if (const auto refusal = game.play_turn(answer.path)) {
    throw std::logic_error{entrant_.name + " played an illegal turn: " + refusal->message};
  }
  const auto took = thread_time() - began;
  return {1, answer.nodes, took, took};
}

}  // namespace battisi::lab
