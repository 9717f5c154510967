// A match as the messages that describe it.
#pragma once

#include "server/referee/match.hpp"
#include "server/referee/sessions.hpp"

namespace battisi::referee {

protocol::GameState state_of(const Match& match, std::optional<protocol::You> you, Instant now);
protocol::Listing listing_of(const Match& match, Instant now);

// `from` counts turns.
protocol::HistoryPage history_page(const Match& match, std::uint32_t from);
// `from` counts bytes. There is no page if what the reader has already been given has changed.
std::optional<protocol::RecordPage> record_page(const Match& match, std::uint32_t from,
                                                Bookmark& bookmark);

}  // namespace battisi::referee
