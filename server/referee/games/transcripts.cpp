#include "server/referee/games/transcripts.hpp"

#include "battisi/engine/text.hpp"

namespace battisi::referee {

protocol::HistoryPage Transcripts::history_page(LiveGame& game, std::uint32_t from) {
  protocol::HistoryPage page = game.transcript().history_page(game.match(), from);
  keep_if(page.next || from >= protocol::HistoryPage::most_turns, game);
  return page;
}

std::optional<protocol::RecordPage> Transcripts::record_page(LiveGame& game, std::uint32_t from,
                                                             Bookmark& bookmark) {
  const std::string_view text = game.transcript().text(game.match());
  const auto mark_at = [&](std::uint32_t offset) {
    return Bookmark{game.id(), offset, std::hash<std::string_view>{}(text.substr(0, offset))};
  };
  std::optional<protocol::RecordPage> page;
  const bool goes_on = bookmark.game == game.id() && bookmark.offset == from;
  if (!goes_on || bookmark.hash == mark_at(from).hash) {
    // An offset that the server never gave may fall inside a character.
    const std::size_t first = utf8_prefix(text, from).size();
    const std::string_view piece =
        utf8_prefix(text.substr(first), protocol::RecordPage::most_bytes);
    page = {game.id(), std::string{piece}};
    if (first + piece.size() < text.size())
      page->next = static_cast<std::uint32_t>(first + piece.size());
    bookmark = mark_at(page->next.value_or(0));
  }
  keep_if(text.size() > protocol::RecordPage::most_bytes, game);
  return page;
}

void Transcripts::keep_if(bool is_long, LiveGame& game) {
  std::erase(kept_, game.id());
  if (!is_long) return game.drop_transcript();
  game.keep_until(context_.now + kept_for);
  kept_.push_back(game.id());
  if (kept_.size() <= most_games) return;
  if (LiveGame* oldest = games_.find(kept_.front())) oldest->drop_transcript();
  kept_.pop_front();
}

}  // namespace battisi::referee
