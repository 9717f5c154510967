#include "server/records/club_records.hpp"

namespace battisi::records {

void Reseating::apply_to(GameRecord& record) const {
  for (const Side side : both_sides) {
    if (record.seats_player(side, from)) record.seats[side] = {into.id, into.name};
  }
  if (record.kept_for && record.kept_for->id == from) record.kept_for = into;
  apply_to_ruling(record);
}

void Reseating::apply_to_ruling(GameRecord& record) const {
  if (record.ruled_by == from) record.ruled_by = into.id;
  if (record.ruled_by && record.seats_player(*record.ruled_by)) record.own_ruling = true;
}

bool is_same_secret(std::string_view one, std::string_view another) {
  if (one.size() != another.size()) return false;
  volatile int difference = 0;  // So that the compiler cannot stop at the first.
  for (std::size_t index = 0; index < one.size(); ++index)
    difference = difference | (one[index] ^ another[index]);
  return difference == 0;
}

}  // namespace battisi::records
