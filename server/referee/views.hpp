// A match as the messages that describe it.
#pragma once

#include "server/referee/match.hpp"

namespace battisi::referee {

protocol::GameState state_of(const Match& match, std::optional<protocol::You> you, Instant now);
protocol::Listing listing_of(const Match& match, Instant now);

// `from` counts turns, and bytes of the record.
protocol::HistoryPage history_page(const Match& match, std::uint32_t from);
protocol::RecordPage record_page(const Match& match, std::uint32_t from);

}  // namespace battisi::referee
