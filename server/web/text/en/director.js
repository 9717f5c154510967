// Running an event, in English.

export const texts = {
  new_event: "New event",
  event_name: "Its name",
  usual_event_name: "Tournament of {day}",
  how_many: "About how many will play?",
  swiss_note: "Everyone plays every round, against someone who is doing as well.",
  round_robin_note: "Everyone plays everyone.",
  knockout_note: "Whoever loses is out.",
  n_rounds: { one: "{n} round", other: "{n} rounds" },
  hours: { one: "{n} hour", other: "{n} hours" },
  about_time: "about {time}",
  more_options: "More options",
  format: "Format",
  rounds: "Rounds",
  as_needed: "As many as needed",
  games_a_pairing: "Games for each pairing",
  boards_at_once: "Boards at once",
  first_move_time: "Time for the first move",
  auto_rounds: "Go on by itself after",
  by_organiser: "Never",
  make_event: "Make the event",

  // Entering
  enter_first: "Enter two players at least. They can also enter on their own phones, under Events.",
  too_long: "For one evening, end it and make a Swiss.",
  enter_everyone: "Everyone here",
  enter_chosen: "Choose people",
  enter_no_phone: "Without a phone",
  enter_list: "From a list",
  untick_note: "Untick anyone who is not playing.",
  all_are_entered: "Nobody new is here.",
  enter_them: "Enter them",
  enter_one: "Enter",
  is_entered: "Entered",
  entered_done: "{name} is entered.",
  no_phone_note:
    "They play on a real board, and you give the result; or on their opponent's phone, with their card.",
  guru_entrant_note: "It evens out an odd number. Its games are never rated.",
  enter_guru: "Enter the Guru",
  take_out: "Take out",
  take_out_sure: "Take {name} out?",
  take_out_outcome:
    "A game in play goes on. They lose any that they have been paired for and have not begun. Only an organiser can bring them back.",
  bring_back: "Bring back",

  // Rounds
  pair_round: "Pair round {round}",
  pair_round_sure: "Pair round {round}?",
  pair_first_outcome:
    "The {n} players are told their boards, and each board starts when both have tapped Ready. From then on, only an organiser can enter a latecomer.",
  pair_round_outcome:
    "Pairings cannot be undone. First enter any latecomers, and take out anyone who has gone home.",
  round_awaits: "Still to finish in round {round}",
  pair_when_ready: "Pair the next round when the room is ready.",
  pairs_by_itself: "The next round is paired by itself after the break.",
  start_all: "Start all boards",
  start_all_sure: "Start every waiting board?",
  start_board: "Start the board",
  start_board_sure: "Start this board?",
  start_outcome:
    "Clocks start now, ready or not. Whoever makes no first move on a phone within {time} loses, so do not start a game that is on a real board.",
  paused_board_note: "After a restart, a board goes on by itself when both players are back.",
  real_board_note:
    "If they play on a real board, leave it unstarted and set its result afterwards.",
  manage_game: "Pause, clocks and result",
  score_sure: "Give this result?",
  both_score_nothing: "Neither gets a point.",
  pairings_stay: "The standings change, and later rounds are not paired again.",
  pause_event: "Pause the event",
  resume_event: "Resume the event",
  end_event: "End the event",
  end_event_sure: "End the event now?",
  end_event_outcome:
    "The present standings become final, and no more games are played. This cannot be undone.",
  over_note: "A wrong result can still be corrected, under Boards.",

  // The printed result
  print_result: "Print the result",
  print_note:
    "Each is saved on this phone as a file. Open the page to print it, or send it to someone who has a printer.",
  save_html: "Page to print",
  save_csv: "Spreadsheet",
  save_txt: "Records of the games",
  saved: "It is among this phone's downloads.",
  no_records: "No finished game has a record.",
  records_gone: "Games that the server no longer has: {n}.",
  rank: "Rank",
  crosstable: "Crosstable",
  crosstable_note:
    "Each game gives the opponent's number in this table, the side played (R for Red, B for Blue) and the points won.",
  red_letter: "R",
  blue_letter: "B",
  unplayed_note: "Not played: someone did not come, or had left.",

  // Refusals
  cause_no_such_board: "That round has no such board.",
  cause_server_events: "{n} events are unfinished. End one first.",
  cause_too_few_entrants: "A round needs two players at least.",
  cause_board_open: "A board of this round has no result yet.",
  cause_too_many_rounds:
    "With these players, the rounds can be {n} at most. Change their number under More, or enter more players.",
  cause_no_pairing_left: "No new pairing is left. End the event, under More.",
  cause_board_in_play: "A game is in play. Wait for it, or set its result on its board.",
  cause_round_moved_on: "Another round was paired first, so nothing was done.",
  cause_event_keeps_changing: "The results keep changing. Try again between rounds.",
};
