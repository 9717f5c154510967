// What the benchmark measures. Each prints its figures.
#pragma once

#include "tests/bench/generator.hpp"

namespace battisi::bench {

double percentile(std::vector<double> samples, double share);

// The same load on the bare relay and on the daemon, whose every sync takes `sync_ms` longer. With
// `load.websocket`, the daemon then has it again over WebSockets.
void measure_moves(Load load, int sync_ms);

// Games against `hard` on one worker, beside games between people.
void measure_guru(const Load& load);

// One game before a crowd, on the bare relay and on the daemon.
void measure_watchers(int watchers);

// Games between people, while tables expire together after a restart before the lobby's followers.
void measure_expiry(int tables, int followers);

// Games between people, while a room whose people all follow `players` comes back after a restart.
void measure_return(int people);

// `players` with a name, among this many.
void measure_finding(int players);

// A Swiss of programs that runs by itself, with the daemon killed in every round.
void measure_swiss(int entrants, int rounds);

// Games between people, while each round of a Swiss is paired and its boards are started.
void measure_pairing(int entrants, int rounds);

// Games between people, while the first of this many rated games is corrected.
void measure_correction(int games);

// How far `hard` searches on one worker, alone and beside a stream of cheap searches.
void measure_fairness();

// Games between people for as long as the daemon takes to back up this many.
void measure_backup(const Load& load, int games);

// Games between people for as long as a shell script runs. $DAEMON is the daemon's process id.
void measure_beside(Load load, const std::filesystem::path& data, const std::string& script);

// Start-up, `list` and idling, on an empty archive and on one of this many games.
void measure_archive(int games, int idle_seconds);

}  // namespace battisi::bench
