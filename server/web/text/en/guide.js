// The lessons and the rules in English.

export const texts = {
  learn_intro: "Each takes one turn. You play Blue.",
  lesson_of: "Lesson {n} of {of}",
  done: "Done",
  well_done: "Well done!",
  not_quite: "Not quite",
  bead_lost: "Red took a bead",
  again: "Again",
  next_lesson: "Next lesson",
  play_now: "Play a game",
  moving_title: "Moving",
  moving_task:
    "A bead steps along a line to the next empty point. Tap a glowing bead, then a green dot.",
  moving_done: "Beads step in any direction, backwards too.",
  capturing_title: "Capturing",
  capturing_task: "Jump straight over a red bead to the empty point behind it.",
  capturing_done: "The bead you jump leaves the board.",
  chains_title: "Chains",
  chains_task: "After a jump, the same bead may jump again. Take three in one turn.",
  chains_done: "A chain can turn corners, and you may stop it early.",
  danger_title: "Danger",
  danger_task: "Red can jump your ringed bead. Move it somewhere safe.",
  danger_done: "Before each move, look for Red's jumps.",
  protecting_title: "Protecting",
  protecting_task: "Save the ringed bead without moving it: fill the point where Red would land.",
  protecting_done: "With no room to land, there is no jump.",
  blocking_title: "Blocking",
  blocking_task: "A side that cannot move loses. Leave Red no step and no jump.",
  blocking_done: "Red cannot move, so you win.",
  winning_title: "Winning",
  winning_task: "Take all of Red's beads to win. One turn is enough.",
  winning_done: "You are ready for the Guru.",
  sealing_title: "The seal",
  sealing_task:
    "You are six beads down. Shut the door of your triangle, so that none of your beads can ever be jumped.",
  sealing_done:
    "Red has nowhere to land, and you can step along the last row for ever: a draw. So rated games and events count beads.",
  read_rules: "Read the rules",

  // The rules
  rules_note: "Draws, who starts, and the options",
  this_game: "In this game",
  rules_unknown: "Its options could not be fetched.",
  rule_start_title: "The start",
  rule_start:
    "Each side has 16 beads. Red moves first, and then the sides take turns. You cannot pass.",
  rule_move_title: "A step",
  rule_move:
    "A bead steps along a line to the next empty point, in any direction. That ends the turn.",
  rule_capture_title: "A capture",
  rule_capture:
    "A bead jumps in a straight line over an enemy next to it, onto the empty point behind. The enemy leaves the board. Capturing is optional: you may step instead.",
  rule_chain_title: "A chain",
  rule_chain:
    "After a jump the same bead may jump again, in any direction, as often as it can. You may stop after any jump.",
  rule_win_title: "Winning",
  rule_win:
    "You win by taking every enemy bead, or by leaving the other side no move. You also win if they resign or run out of time, and may claim the win if they leave.",
  rule_draw_title: "Draws",
  rule_draw:
    "The game is drawn after {n} turns in a row with no capture, counting both sides' turns, or when both players agree. Repeating a position is no draw.",
  rule_seal_title: "The seal",
  rule_seal:
    "Blue's wing, the triangle at its end of the board, is sealed when Blue holds {wall}, one of {left} and {right}, and one or two points of the last row, with no enemy on that row. Red's is the same, at the other end. No bead of it can be jumped, nobody can get in, and its owner can always step along that row. So it holds a draw, however many beads are lost elsewhere, and either side can force one from the start.",
  rule_seal_count:
    "That is why rated games and events count the beads instead, unless they say otherwise: after those turns with no capture, the side with more beads wins.",
  options: "Options",
  options_intro: "Whoever starts a game can change these, under Rules and clock.",
  option_clock:
    "Each player has this much time for the whole game, and gains the extra seconds after each turn. It runs while you are away too.",
  option_capture_target: "The first to take this many beads wins, even in the middle of a chain.",
  option_forced_capture: "A side that can jump may not step. Any jump will do.",
  option_forced_chain: "A bead that has jumped must go on jumping while it can.",
  option_first: "Red, Blue, or the winner of a toss.",
  option_draw_turns: "Another number in place of {n}. Each capture starts the count afresh.",
  option_stall_count:
    "When that count is reached, the side with more beads wins. With equal beads it is a draw.",
  option_unlisted: "Only someone with the table's code or invitation can find it.",
  option_patient:
    "Being away does not lose the game by itself, and counts only on your own turn. If you stay away long then, your opponent may claim the win.",
  option_turn_limit: "Whoever takes longer than this over one turn loses, with or without a clock.",
  option_strict:
    "For contests. It needs a clock, and has no hints, undo, agreed pauses or calling off. Being away costs only clock time, but whoever makes no first move in time loses. Meanwhile the Guru helps you in no other game.",
};
