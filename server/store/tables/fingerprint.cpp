#include "server/store/tables/fingerprint.hpp"

#include "battisi/engine/notation.hpp"
#include "battisi/engine/random.hpp"
#include "server/records/views.hpp"

namespace battisi::store {

std::int64_t fingerprint(const records::GameRecord& record) {
  std::uint64_t hash = 0;
  const auto add = [&hash](int number) {
    hash = scramble(hash + static_cast<std::uint64_t>(number) + 1);
  };
  const auto add_text = [&add](std::string_view text) {
    add(static_cast<int>(text.size()));
    for (const char letter : text) add(static_cast<unsigned char>(letter));
  };
  add_text(rules_text(record.rules));
  add_text(position_text(record.start));
  for (const Side side : both_sides)
    add_text(record.seats_guru(side) ? *record.seats[side]->guru : "");
  add_text(score_text(public_result(record)));
  add_text(name_of(public_result(record).value_or(Result{}).reason));
  for (const records::TimedAction& timed : record.actions) {
    const auto& hop = timed.action.hop;
    add(hop ? hop->from.number() * grid_cells + hop->to.number() : 0);
  }
  return static_cast<std::int64_t>(hash);
}

}  // namespace battisi::store
