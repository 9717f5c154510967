// Who is here, and recovery codes, in English.

export const texts = {
  search_finds_all: "A search also finds those who are away.",
  nobody_here: "Nobody else is here yet.",
  nobody_named: "Nobody has that in their name.",
  list_ends: "The list ends here. Search, or refresh it.",
  is_here: "Here",
  is_playing: "Playing",
  is_away_playing: "Away from a game",
  is_banned: "Banned",
  was_added: "Added",
  challenge: "Challenge",
  challenge_named: "Challenge {name}",
  choose_terms: "Rated or timed",

  // Recovery codes
  other_phone_note:
    "A recovery code lets you go on as the same player, with your games, on another phone. A new code replaces your last one.",
  shut_out: "Shut out the other phones that I have used",
  shut_out_sure: "Shut the other phones out?",
  shut_out_outcome: "Only this phone can then play as you, and whichever uses the new code.",
  shut_out_yes: "Shut them out",
  others_shut_out: "The other phones are shut out.",
  make_code: "Make a code",
  your_code: "Your recovery code",
  code_how:
    "Scan it with the other phone, or type it there under “I have a card or a code”. It works once.",
  code_is_secret: "Whoever has it can play as you.",
  code_where:
    "Scan your card, or type its code. If you have none, your old phone shows it under “Your card”, and an organiser can too.",
  code_keeps:
    "The code's player will play on this phone. {name} stays under Switch player, and is away from any games meanwhile.",
  code_unused: "The code has not been used.",
  secret_length: "It has {n} letters and digits.",
  secret_letters: "It has only Latin letters and digits, and none of these: {never}",
  code_length: "A card has {card} letters and digits, and a recovery code {code}.",
  card_or_code: "Card or recovery code",
  leave_phone: "Stop using this phone once the code is used",
  leave_phone_note: "Once it is used, this phone and your others are shut out.",
  key_brings_back: "With the key, an organiser gets their own player back on this phone.",
  organiser_name: "Your name as an organiser",
  card_how: "Scan it, or type the code at this address. Keep it to yourself.",
  card_note:
    "Write the code down, or take a picture. It lets you in on any phone, any number of times.",
  new_card: "Replace the card",
  new_card_sure: "Replace your card?",
  new_card_outcome: "The old card stops working, and every other phone needs the new one.",
  together_note: "Each plays as themselves. Hand the phone over after each move.",
  their_card: "The code on their card",
  their_card_note: "They stay under Switch player until they take themselves off.",
  card_is_for: "That is the card of {name}.",
  is_gone: "Merged or removed",
  is_twin: "Same name as {id}",

  // Refusals
  cause_wrong_code: {
    one: "That code is wrong, or has been used. {n} try left.",
    other: "That code is wrong, or has been used. {n} tries left.",
  },
  cause_address_codes: "Too many codes from your network. Wait {time}.",
  cause_ambiguous_player: "More than one player has that name.",
  cause_same_player: "Choose two different players.",
  cause_player_banned: "That player is banned.",
  cause_player_challenges: "They have {n} challenges to answer already.",
  cause_challenge_open: "A challenge between you is already open.",
  cause_challenge_declined: "They declined. You can ask again in {time}.",

  // Ratings
  ratings_people: "People",
  ratings_programs: "Programs",
  ratings_own: "Yours",
  ratings_note:
    "Everyone starts at 1500, and only rated games count. Until the fifth, a rating has a “?” and no rank.",
  season_n: "Season {n}",
  ladder_empty: "No rated game here this season.",
  rated_games: { one: "{n} rated game", other: "{n} rated games" },
  rated_game: "Game {n}",
  on_real_board: "On a real board",
  no_rating: "You have no rating yet. Tick Rated under Rules and clock, or play in a rated event.",
  your_rating: "Your rating: {rating}",
  rating_graph: "Your rating went from {from} to {to}.",
  cause_not_ratable: "A rated game needs two people and the usual start.",
  key: "Organiser's key",
  cause_wrong_key: {
    one: "That is not the key. {n} try left.",
    other: "That is not the key. {n} tries left.",
  },

  // Setting a box up
  set_up_note:
    "Give the secret that you wrote in {file}, on the box's card. You then become its organiser.",
  box_secret: "Secret",
  secret_missing: "Type the secret.",
  box_is_set_up: "The box is set up, and you are its organiser.",
  key_shown_once:
    "Write it down: it is shown only now. It makes any phone an organiser's, so keep it to yourself.",
  key_noted: "I have written it down",
  cause_wrong_secret: {
    one: "That is not the secret. {n} try left.",
    other: "That is not the secret. {n} tries left.",
  },
  cause_set_up_already:
    "The secret has been used. Use the organiser's key, or write a new secret on the box's card.",
  cause_no_box: "This server is not a box.",
  cause_box_failed: "The box could not do that. Try again.",
  cause_restoring: "The box is restoring a club. Wait a minute.",
};
