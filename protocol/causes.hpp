// The causes that this server gives for its refusals. To a client they are text, since more may
// come, so this header is not installed.
#pragma once

#include "battisi/engine/state.hpp"
#include "battisi/protocol/errors.hpp"

namespace battisi::protocol {

struct Cause {
  ErrorCode code;
  std::string_view word;
};

// Those of illegal_move are named after the engine's Violation.
namespace cause {

inline constexpr Cause bad_field{ErrorCode::bad_request, "bad_field"};
inline constexpr Cause name_missing{ErrorCode::bad_request, "name_missing"};
inline constexpr Cause name_length{ErrorCode::bad_request, "name_length"};
inline constexpr Cause name_characters{ErrorCode::bad_request, "name_characters"};
inline constexpr Cause name_reserved{ErrorCode::bad_request, "name_reserved"};
inline constexpr Cause unknown_level{ErrorCode::bad_request, "unknown_level"};
inline constexpr Cause position_over{ErrorCode::bad_request, "position_over"};
inline constexpr Cause binary_frame{ErrorCode::bad_request, "binary_frame"};

inline constexpr Cause no_hello{ErrorCode::timeout, "no_hello"};
inline constexpr Cause no_pong{ErrorCode::timeout, "no_pong"};

inline constexpr Cause address_pins{ErrorCode::locked, "address_pins"};
inline constexpr Cause all_pins{ErrorCode::locked, "all_pins"};

inline constexpr Cause server_connections{ErrorCode::server_full, "server_connections"};
inline constexpr Cause address_connections{ErrorCode::server_full, "address_connections"};
inline constexpr Cause address_players{ErrorCode::server_full, "address_players"};

inline constexpr Cause not_an_id{ErrorCode::no_such_game, "not_an_id"};
inline constexpr Cause unknown_game{ErrorCode::no_such_game, "unknown_game"};

inline constexpr Cause player_games{ErrorCode::too_many_games, "player_games"};
inline constexpr Cause server_games{ErrorCode::too_many_games, "server_games"};
inline constexpr Cause address_games{ErrorCode::too_many_games, "address_games"};
inline constexpr Cause address_new_games{ErrorCode::too_many_games, "address_new_games"};
inline constexpr Cause watched_games{ErrorCode::too_many_games, "watched_games"};

inline constexpr Cause game_moved_on{ErrorCode::stale_seq, "game_moved_on"};
inline constexpr Cause record_changed{ErrorCode::stale_seq, "record_changed"};

inline constexpr Cause game_waiting{ErrorCode::not_playing, "game_waiting"};
inline constexpr Cause game_paused{ErrorCode::not_playing, "game_paused"};
inline constexpr Cause game_finished{ErrorCode::not_playing, "game_finished"};

inline constexpr Cause second_hello{ErrorCode::not_allowed, "second_hello"};
inline constexpr Cause has_moved{ErrorCode::not_allowed, "has_moved"};
inline constexpr Cause abort_too_early{ErrorCode::not_allowed, "abort_too_early"};
inline constexpr Cause no_claim{ErrorCode::not_allowed, "no_claim"};
inline constexpr Cause claim_too_early{ErrorCode::not_allowed, "claim_too_early"};
inline constexpr Cause not_paused{ErrorCode::not_allowed, "not_paused"};
inline constexpr Cause pause_ends_by_itself{ErrorCode::not_allowed, "pause_ends_by_itself"};
inline constexpr Cause opponent_absent{ErrorCode::not_allowed, "opponent_absent"};
inline constexpr Cause hint_between_people{ErrorCode::not_allowed, "hint_between_people"};
inline constexpr Cause rematch_exists{ErrorCode::not_allowed, "rematch_exists"};
inline constexpr Cause no_rematch{ErrorCode::not_allowed, "no_rematch"};
inline constexpr Cause nothing_to_take_back{ErrorCode::not_allowed, "nothing_to_take_back"};
inline constexpr Cause guru_plays_on{ErrorCode::not_allowed, "guru_plays_on"};
inline constexpr Cause host_absent{ErrorCode::not_allowed, "host_absent"};
inline constexpr Cause offers_declined{ErrorCode::not_allowed, "offers_declined"};

// Of kinds of game, people and organisers.
inline constexpr Cause strict_needs_clock{ErrorCode::bad_request, "strict_needs_clock"};
inline constexpr Cause ambiguous_player{ErrorCode::bad_request, "ambiguous_player"};
inline constexpr Cause same_player{ErrorCode::bad_request, "same_player"};
inline constexpr Cause text_length{ErrorCode::bad_request, "text_length"};
inline constexpr Cause text_characters{ErrorCode::bad_request, "text_characters"};
inline constexpr Cause wrong_code{ErrorCode::bad_token, "wrong_code"};
inline constexpr Cause kicked{ErrorCode::replaced, "kicked"};
inline constexpr Cause merged{ErrorCode::replaced, "merged"};
inline constexpr Cause player_challenges{ErrorCode::too_many_games, "player_challenges"};
inline constexpr Cause strict_game{ErrorCode::not_allowed, "strict_game"};
inline constexpr Cause in_strict_game{ErrorCode::not_allowed, "in_strict_game"};
inline constexpr Cause organiser_pause{ErrorCode::not_allowed, "organiser_pause"};
inline constexpr Cause banned{ErrorCode::not_allowed, "banned"};
inline constexpr Cause door_closed{ErrorCode::not_allowed, "door_closed"};
inline constexpr Cause player_banned{ErrorCode::not_allowed, "player_banned"};
inline constexpr Cause challenge_open{ErrorCode::not_allowed, "challenge_open"};
inline constexpr Cause challenge_declined{ErrorCode::not_allowed, "challenge_declined"};
inline constexpr Cause address_codes{ErrorCode::not_allowed, "address_codes"};
inline constexpr Cause not_challenged{ErrorCode::not_allowed, "not_challenged"};
inline constexpr Cause wrong_key{ErrorCode::not_allowed, "wrong_key"};
inline constexpr Cause not_organiser{ErrorCode::not_allowed, "not_organiser"};
inline constexpr Cause operator_only{ErrorCode::not_allowed, "operator_only"};
inline constexpr Cause is_organiser{ErrorCode::not_allowed, "is_organiser"};
inline constexpr Cause pin_fixed{ErrorCode::not_allowed, "pin_fixed"};
inline constexpr Cause share_a_game{ErrorCode::not_allowed, "share_a_game"};
inline constexpr Cause not_correctable{ErrorCode::not_allowed, "not_correctable"};
inline constexpr Cause no_clock{ErrorCode::not_allowed, "no_clock"};
inline constexpr Cause time_out_of_range{ErrorCode::not_allowed, "time_out_of_range"};
inline constexpr Cause just_banned{ErrorCode::replaced, banned.word};

// Of cards and class lists.
inline constexpr Cause name_taken{ErrorCode::bad_request, "name_taken"};
inline constexpr Cause list_size{ErrorCode::bad_request, "list_size"};
inline constexpr Cause list_names{ErrorCode::bad_request, "list_names"};
inline constexpr Cause list_empty{ErrorCode::bad_request, "list_empty"};
inline constexpr Cause list_columns{ErrorCode::bad_request, "list_columns"};
inline constexpr Cause list_row{ErrorCode::bad_request, "list_row"};
inline constexpr Cause key_needed{ErrorCode::not_allowed, "key_needed"};
inline constexpr Cause has_games{ErrorCode::not_allowed, "has_games"};
inline constexpr Cause was_merged{ErrorCode::no_such_player, "was_merged"};
inline constexpr Cause removed{ErrorCode::replaced, "removed"};

// Of reviews.
inline constexpr Cause not_finished{ErrorCode::not_allowed, "not_finished"};
inline constexpr Cause player_reviews{ErrorCode::not_allowed, "player_reviews"};
inline constexpr Cause address_reviews{ErrorCode::not_allowed, "address_reviews"};
inline constexpr Cause server_reviews{ErrorCode::not_allowed, "server_reviews"};

// Of ratings and events.
inline constexpr Cause not_ratable{ErrorCode::bad_request, "not_ratable"};
inline constexpr Cause ambiguous_event{ErrorCode::bad_request, "ambiguous_event"};
inline constexpr Cause no_such_board{ErrorCode::bad_request, "no_such_board"};
inline constexpr Cause server_events{ErrorCode::not_allowed, "server_events"};
inline constexpr Cause event_full{ErrorCode::not_allowed, "event_full"};
inline constexpr Cause address_entrants{ErrorCode::not_allowed, "address_entrants"};
inline constexpr Cause taken_out{ErrorCode::not_allowed, "taken_out"};
inline constexpr Cause event_begun{ErrorCode::not_allowed, "event_begun"};
inline constexpr Cause event_finished{ErrorCode::not_allowed, "event_finished"};
inline constexpr Cause event_paused{ErrorCode::not_allowed, "event_paused"};
inline constexpr Cause draw_is_made{ErrorCode::not_allowed, "draw_is_made"};
inline constexpr Cause not_entered{ErrorCode::not_allowed, "not_entered"};
inline constexpr Cause too_few_entrants{ErrorCode::not_allowed, "too_few_entrants"};
inline constexpr Cause board_open{ErrorCode::not_allowed, "board_open"};
inline constexpr Cause too_many_rounds{ErrorCode::not_allowed, "too_many_rounds"};
inline constexpr Cause no_pairing_left{ErrorCode::not_allowed, "no_pairing_left"};
inline constexpr Cause nothing_to_start{ErrorCode::not_allowed, "nothing_to_start"};
inline constexpr Cause real_boards{ErrorCode::not_allowed, "real_boards"};
inline constexpr Cause no_result{ErrorCode::not_allowed, "no_result"};
inline constexpr Cause was_played{ErrorCode::not_allowed, "was_played"};
inline constexpr Cause round_over{ErrorCode::not_allowed, "round_over"};
inline constexpr Cause has_results{ErrorCode::not_allowed, "has_results"};
inline constexpr Cause board_in_play{ErrorCode::not_allowed, "board_in_play"};
inline constexpr Cause next_game_begun{ErrorCode::not_allowed, "next_game_begun"};
inline constexpr Cause share_a_round{ErrorCode::not_allowed, "share_a_round"};

// Of a box.
inline constexpr Cause not_set_up{ErrorCode::pin_required, "not_set_up"};
inline constexpr Cause no_box{ErrorCode::not_allowed, "no_box"};
inline constexpr Cause wrong_secret{ErrorCode::not_allowed, "wrong_secret"};
inline constexpr Cause set_up_already{ErrorCode::not_allowed, "set_up_already"};
inline constexpr Cause no_stick{ErrorCode::not_allowed, "no_stick"};
inline constexpr Cause no_backup{ErrorCode::not_allowed, "no_backup"};
inline constexpr Cause stick_unusable{ErrorCode::not_allowed, "stick_unusable"};
inline constexpr Cause restoring{ErrorCode::not_allowed, "restoring"};
inline constexpr Cause box_failed{ErrorCode::not_allowed, "box_failed"};

constexpr Cause of(Violation violation) {
  constexpr auto names = words("game_over", "not_a_point", "path_too_short", "no_bead",
                               "enemy_bead", "not_along_a_line", "occupied", "nothing_to_jump",
                               "capture_is_forced", "other_bead_in_chain", "step_in_chain",
                               "no_open_chain", "chain_is_forced", "turn_already_over");
  static_assert(names.size() == static_cast<std::size_t>(Violation::turn_already_over) + 1);
  return {ErrorCode::illegal_move, names[static_cast<std::size_t>(violation)]};
}

}  // namespace cause

// The values that go with a cause.
struct CauseValues {
  std::optional<std::int64_t> limit;
  std::optional<Millis> retry;
  std::optional<std::string> field;
  std::optional<std::string> player;
};

inline Error refusal(Cause cause, std::string message, CauseValues values = {}) {
  return {.code = cause.code,
          .message = std::move(message),
          .retry = values.retry,
          .cause = std::string{cause.word},
          .limit = values.limit,
          .field = std::move(values.field),
          .player = std::move(values.player)};
}

}  // namespace battisi::protocol
