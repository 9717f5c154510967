// A command's side of an import: it hands games to the writer in batches, and links their
// rematches.
#pragma once

#include <future>
#include <map>

#include "server/store/edit/edits.hpp"

namespace battisi::store {

class GameImporter {
 public:
  static constexpr std::size_t batch_games = 128;
  static constexpr std::size_t batch_actions = 32768;  // A batch ends with the game that passes it.
  // Where no players wait, so many are one commit, which then writes each index's pages once.
  static constexpr std::size_t batches_when_alone = 8;
  static constexpr std::size_t max_awaited_rematches = 10000;

  // `editor` is called on another thread, so that the next batch is read meanwhile.
  GameImporter(Editor editor, Writer writer)
      : editor_(std::move(editor)), batches_(writer == Writer::command ? batches_when_alone : 1) {}

  // `game` is finished and has an `origin`. Its `id` and `rematch` are those of its file. This and
  // `finish` throw what `editor` threw for an earlier batch.
  void add(records::GameRecord game);
  // Once this returns, every game is on the disk.
  void finish();

  // Of what has been committed. Call it only after `finish`, or after a failure.
  const ImportCounts& counts() const { return counts_; }

 private:
  void start_batch();
  void write(std::vector<records::GameRecord> batch);
  void note_links(const records::GameRecord& game, const records::GameId& id_here,
                  LinkRematches& edit);

  Editor editor_;
  std::size_t batches_;
  std::vector<records::GameRecord> pending_;
  std::size_t pending_actions_ = 0;
  // These two are the other thread's while a batch is being written.
  ImportCounts counts_;
  // From a rematch's id in its file to the id, here, of the game before it.
  std::map<records::GameId, records::GameId> awaited_rematches_;
  std::future<void> writing_;  // Last, so that it ends first.
};

}  // namespace battisi::store
