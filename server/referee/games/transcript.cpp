#include "server/referee/games/transcript.hpp"

#include "server/records/text_record.hpp"

namespace battisi::referee {

using protocol::HistoryPage;

HistoryPage Transcript::history_page(const Match& match, std::uint32_t from) {
  const GameRecord& record = match.record();
  if (page_starts_.empty() || takebacks_ != record.takebacks)
    page_starts_ = {{0, State{record.start, record.rules}}};
  takebacks_ = record.takebacks;

  const std::size_t nearest = std::min(from / HistoryPage::most_turns, page_starts_.size() - 1);
  auto [action, state] = page_starts_[nearest];
  HistoryPage page{match.id(), record.start, from};
  for (std::size_t turn = nearest * HistoryPage::most_turns; action < record.actions.size();
       ++turn) {
    if (turn == page_starts_.size() * HistoryPage::most_turns)
      page_starts_.push_back({action, state});
    if (page.turns.size() == HistoryPage::most_turns) {
      page.next = static_cast<std::uint32_t>(turn);
      break;
    }
    protocol::TimedTurn* wanted = turn >= from ? &page.turns.emplace_back() : nullptr;
    if (wanted != nullptr)
      wanted->turn = {state.turn(), {record.actions[action].action.hop.value().from}};
    do {
      const TimedAction& timed = record.actions[action++];
      state = *state.after(timed.action);
      if (wanted == nullptr) continue;
      wanted->time += Millis{timed.ms};
      if (!timed.action.hop) continue;
      wanted->turn.path.push_back(timed.action.hop->to);
      if (const auto over = timed.action.hop->over()) wanted->turn.captured.push_back(*over);
    } while (state.chain() && action < record.actions.size());
  }
  return page;
}

std::string_view Transcript::text(const Match& match) {
  if (edition_ != match.edition()) text_ = record_text(text_record(match.record(), match.game()));
  edition_ = match.edition();
  return text_;
}

}  // namespace battisi::referee
