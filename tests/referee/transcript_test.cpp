#include "tests/referee/rig.hpp"

namespace battisi::test {
namespace {

using protocol::HistoryPage;

HistoryPage page_from(Rig& rig, std::size_t turn) {
  REQUIRE(rig.ask(rig.red, "history", R"("from":)" + std::to_string(turn)) == "ok");
  return rig.latest_replies[rig.red].get<HistoryPage>();
}

// A page starts from a position that is remembered, so each must agree with a replay of the whole.
void check_pages(Rig& rig) {
  const std::vector<PlayedTurn> turns = records::replay(rig.store.games.at(rig.game)).turns();
  for (int asked = 0; asked < 10; ++asked) {
    const auto from =
        static_cast<std::size_t>(rig.random.between(0, static_cast<int>(turns.size()) - 1));
    const HistoryPage page = page_from(rig, from);
    REQUIRE(page.turns.size() ==
            std::min<std::size_t>(HistoryPage::most_turns, turns.size() - from));
    for (std::size_t each = 0; each < page.turns.size(); ++each)
      REQUIRE(page.turns[each].turn == turns[from + each].turn);
  }
}

TEST_CASE("pages of history may be read in any order, while the game goes on and is taken back") {
  Rig rig{R"("opponent":"self")"};
  int checks = 0;
  for (int step = 1; step <= 300 && !rig.seen[rig.red].result; ++step) {
    const Hop hop = rig.random.pick(rig.seen[rig.red].legal);
    REQUIRE(rig.move(rig.red, hop.from.number(), hop.to.number()) == "ok");
    if (step % 7 != 0 || rig.seen[rig.red].result) continue;
    check_pages(rig);
    REQUIRE(rig.ask(rig.red, "offer", R"("kind":"takeback")") == "ok");
    ++checks;
  }
  CHECK(checks * 6 > static_cast<int>(HistoryPage::most_turns));
}

}  // namespace
}  // namespace battisi::test
