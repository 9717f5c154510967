#include "server/store/tables/game_columns.hpp"

#include "battisi/engine/notation.hpp"
#include "server/records/views.hpp"
#include "server/store/tables/byte_row.hpp"

namespace battisi::store {
namespace {

using protocol::TimeControl;
using records::GameRecord;
using records::Millis;
using records::SeatRecord;
using records::WallTime;

// What the columns hold in the wire's words.
struct PublicWords {
  std::optional<records::PauseKind> pause;
  bool paused_by_organiser = false;
  std::optional<Result> result;
};

// Calls visit(member, its columns...). It is the one list of them, beside the schema. An
// optional member is absent if its first column is null.
template <class Record, class Visit>
void for_each_member(Record& game, PublicWords& words, Visit visit) {
  visit(game.id, "id");
  visit(game.serial, "serial");
  visit(game.seats.red, "red_name", "red_player", "red_level");
  visit(game.seats.blue, "blue_name", "blue_player", "blue_level");
  visit(game.rules, "rules");
  visit(game.start, "start");
  visit(game.clock, "base_ms", "increment_ms");
  visit(game.guru.version, "guru_version");
  visit(game.guru.seed, "seed");
  visit(game.guru.think, "think_ms");
  visit(game.guru.pace, "pace_ms");
  visit(game.listed, "listed");
  visit(game.practice, "practice");
  visit(game.created, "created", "created_synced");
  visit(game.status, "status");
  visit(words.pause, "pause");
  visit(game.seq, "seq");
  visit(game.spent, "spent_ms");
  visit(game.takebacks, "takebacks");
  visit(game.hints, "hints");
  visit(words.result, "reason", "winner");
  visit(game.finished, "finished", "finished_synced");
  visit(game.rematch, "rematch");
  visit(game.origin, "origin");
  visit(game.event, "event");
  visit(game.round, "round");
  visit(game.patient, "patient");
  visit(game.strict, "strict");
  visit(game.no_show, "no_show_ms");
  visit(game.turn_limit, "turn_ms");
  visit(game.guru.nodes.red, "red_nodes");
  visit(game.guru.nodes.blue, "blue_nodes");
  visit(game.bots.red, "red_bot");
  visit(game.bots.blue, "blue_bot");
  visit(game.added_time.red, "red_added_ms");
  visit(game.added_time.blue, "blue_added_ms");
  visit(game.kept_for, "kept_for", "kept_for_name");
  visit(words.paused_by_organiser, "paused_by_organiser");
  visit(game.ruling, "ruling");
  visit(game.own_ruling, "own_ruling");
  visit(game.rulings, "rulings");
  visit(game.board, "board");
  visit(game.event_id, "event_id");
  visit(game.rated, "rated");
  visit(game.ruled_by, "ruled_by");
}

template <class Row>
class ColumnWriter {
 public:
  explicit ColumnWriter(Row& rows) : rows_(rows) {}

  template <class T>
  void write(const T& member, std::size_t /*columns*/) {
    put(member);
  }
  template <class T>
  void write(const std::optional<T>& member, std::size_t columns) {
    if (member) return put(*member);
    for (std::size_t column = 0; column < columns; ++column) rows_.bind(std::nullopt);
  }

 private:
  void put(const auto&... values)
    requires(sizeof...(values) > 1)
  {
    (put(values), ...);
  }
  void put(const auto& value) { rows_.bind(value); }
  void put(records::EventId event) { put(number_of(event)); }
  void put(Millis time) { put(std::int64_t{time.count()}); }
  template <Named Enum>
  void put(const Enum& word) {
    put(name_of(word));
  }
  template <class T>
  void put(const std::optional<T>& value) {
    write(value, 1);
  }
  void put(const SeatRecord& seat) { put(seat.name, seat.player, seat.guru); }
  void put(const records::NamedPlayer& player) { put(player.id, player.name); }
  void put(const Rules& rules) { put(rules_text(rules)); }
  void put(const TimeControl& clock) { put(clock.base, clock.increment); }
  void put(const WallTime& time) { put(time.since_1970, time.synchronised); }
  void put(const Result& result) { put(result.reason, result.winner); }
  void put(const Position& start) {
    put(start == Position::opening() ? std::nullopt : std::optional{position_text(start)});
  }

  Row& rows_;
};

template <class Row>
class ColumnReader {
 public:
  explicit ColumnReader(Row& rows) : rows_(rows) {}

  template <class T>
  void read(T& member, std::size_t /*columns*/) {
    take(member);
  }
  template <class T>
  void read(std::optional<T>& member, std::size_t columns) {
    if (!rows_.skip_if_null(columns)) take(member.emplace());
  }

 private:
  template <class T>
  static T checked(Expected<T> parsed) {
    if (!parsed) throw damage(parsed.error().message);
    return *std::move(parsed);
  }

  template <class Number>
  void take(Number& number) {
    number = static_cast<Number>(rows_.integer());
  }
  template <Named Enum>
  void take(Enum& word) {
    const auto known = from_name<Enum>(rows_.bytes());
    if (!known) throw damage("a column holds an unknown word");
    word = *known;
  }
  void take(std::string& text) { text = rows_.bytes(); }
  void take(Rules& rules) { rules = checked(parse_rules(rows_.bytes())); }
  void take(Position& start) {
    if (!rows_.skip_if_null(1)) start = checked(parse_position(rows_.bytes()));
  }
  void take(SeatRecord& seat) {
    take(seat.name);
    read(seat.player, 1);
    read(seat.guru, 1);
  }
  void take(records::NamedPlayer& player) {
    take(player.id);
    take(player.name);
  }
  void take(TimeControl& clock) {
    take(clock.base);
    take(clock.increment);
  }
  void take(WallTime& time) {
    take(time.since_1970);
    take(time.synchronised);
  }
  void take(Result& result) {
    take(result.reason);
    read(result.winner, 1);
  }

  Row& rows_;
};

template <class Row>
void write_columns(Row& row, const GameRecord& record) {
  const bool by_organiser = record.pause == records::PauseKind::organiser;
  PublicWords words{by_organiser ? records::PauseKind::agreed : record.pause, by_organiser,
                    public_result(record)};
  ColumnWriter<Row> writer{row};
  for_each_member(record, words, [&](const auto& member, auto... columns) {
    writer.write(member, sizeof...(columns));
  });
}

template <class Row>
GameRecord read_columns(Row& row) {
  GameRecord record;
  PublicWords words;
  ColumnReader<Row> reader{row};
  for_each_member(record, words,
                  [&](auto& member, auto... columns) { reader.read(member, sizeof...(columns)); });
  record.pause =
      words.pause && words.paused_by_organiser ? records::PauseKind::organiser : words.pause;
  if (words.result) record.result = records::ending_from(*words.result, record.ruling);
  return record;
}

}  // namespace

std::vector<std::string> game_column_names() {
  std::vector<std::string> names;
  const GameRecord any;
  PublicWords words;
  for_each_member(any, words, [&](const auto& /*member*/, auto... columns) {
    (names.emplace_back(columns), ...);
  });
  return names;
}

void bind_game_columns(Rows& rows, const GameRecord& record) { write_columns(rows, record); }

GameRecord read_game_columns(Rows& rows) { return read_columns(rows); }

void append_game_bytes(std::string& bytes, const GameRecord& record) {
  ByteRowWriter row{bytes};
  write_columns(row, record);
  row.bind(packed(record.actions));
}

GameRecord take_game_bytes(std::string_view& bytes) {
  ByteRowReader row{bytes};
  GameRecord record = read_columns(row);
  unpack(row.bytes(), record.actions);
  return record;
}

}  // namespace battisi::store
