#include "ai/lab/player.hpp"

#include <ctime>

#include "ai/endgame/tables.hpp"
#include "ai/history.hpp"
#include "ai/lab/settings.hpp"
#include "ai/lab/weights_file.hpp"
#include "battisi/engine/notation.hpp"

namespace battisi::lab {
namespace {

constexpr std::chrono::seconds spare_patience{60};
constexpr int fewest_nodes_a_millisecond = 10;

std::chrono::nanoseconds thread_time() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return std::chrono::seconds{now.tv_sec} + std::chrono::nanoseconds{now.tv_nsec};
}

std::chrono::nanoseconds wall_time() { return std::chrono::steady_clock::now().time_since_epoch(); }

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
  entrant.program = settings.text("program");
  if (entrant.level == ai::Level::master && !entrant.program) {
    ai::Judgement& judgement = entrant.style.judgement;
    if (const auto path = settings.text("weights")) {
      entrant.network = read_weights(*path);
      judgement.network = entrant.network.get();
    }
    if (const auto role = settings.text("role")) judgement.role = named<ai::Role>(*role);
    entrant.style.deepest =
        settings.number("depth", 1, ai::deepest_search).value_or(ai::deepest_search);
    entrant.style.lapses = {settings.number("threats", 0, 100).value_or(0),
                            settings.number("chains", 0, 100).value_or(0),
                            settings.number("captures", 0, 100).value_or(0),
                            settings.number("gaps", 0, 100).value_or(0)};
    if (const auto aim = settings.text("aim")) judgement.aim = named<ai::Aim>(*aim);
    judgement.bead_bonus = settings.number("bead", 0, 500).value_or(judgement.bead_bonus);
  }
  settings.finish();
  return entrant;
}

Player::Player(const Entrant& entrant, std::shared_ptr<const ai::Tables> tables)
    : entrant_(entrant), tables_(std::move(tables)), guru_(entrant.style) {}

ai::Answer Player::ask_program(const State& state, std::uint64_t seed) {
  if (program_ && program_rules_ == state.rules()) return program_->ask(state.position());
  std::vector<std::string> command{*entrant_.program, "analyse", "--position", "-", "--json"};
  const auto add = [&](const char* flag, std::string_view value) {
    command.emplace_back(flag);
    command.emplace_back(value);
  };
  add("--level", name_of(entrant_.level));
  add("--seed", std::to_string(seed / 2));  // It takes 63 bits.
  // Left to itself it would use its user's tables.
  add("--cache-dir", tables_ ? tables_->folder().string() : "/dev/null");
  if (state.rules() != Rules{}) add("--rules", rules_text(state.rules()));
  if (entrant_.nodes) add("--nodes", std::to_string(*entrant_.nodes));
  if (entrant_.time) add("--ms", std::to_string(entrant_.time->count()));
  const auto thinking = entrant_.time.value_or(
      std::chrono::milliseconds{entrant_.nodes.value_or(0) / fewest_nodes_a_millisecond});
  program_ = std::make_unique<OutsideProgram>(
      command, std::chrono::ceil<std::chrono::seconds>(thinking) + spare_patience);
  program_rules_ = state.rules();
  return program_->ask(state.position());
}

Effort Player::play(Game& game, std::uint64_t seed) {
  ai::Question question{game.state(), entrant_.level, seed};
  if (entrant_.nodes) question.max_nodes = static_cast<std::uint64_t>(*entrant_.nodes);
  question.history = ai::history_of(game);
  question.tables = tables_;
  const auto now = entrant_.program ? wall_time : thread_time;
  const auto began = now();
  const auto is_late = [&] { return entrant_.time && now() - began >= *entrant_.time; };
  const ai::Answer answer =
      entrant_.program ? ask_program(game.state(), seed) : guru_.think(question, is_late);
  if (const auto refusal = game.play_turn(answer.path)) {
    throw std::logic_error{entrant_.name + " played an illegal turn: " + refusal->message};
  }
  const auto took = now() - began;
  return {1, answer.nodes, took, took};
}

}  // namespace battisi::lab
