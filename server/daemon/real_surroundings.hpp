// The game loop as the daemon runs it: with the box's clock, the database and the worker threads.
#pragma once

#include "server/daemon/config.hpp"
#include "server/daemon/guru_pool.hpp"
#include "server/daemon/job_thread.hpp"
#include "server/daemon/storage_status.hpp"
#include "server/daemon/store_thread.hpp"
#include "server/downloads/export_pages.hpp"
#include "server/loop/game_loop.hpp"

namespace battisi::daemon {

// The event loop's part of Surroundings. It keeps Asio, which is slow to compile, in daemon.cpp.
struct Scheduler {
  std::function<void(std::function<void()>)> post;  // From any thread.
  std::function<void(referee::Instant)> set_timer;
  std::function<void()> all_closed;
  std::function<void(std::string)> pin_changed;
  std::function<void()> event_ended;  // Once that is on the disk.
};

class RealSurroundings final : loop::Surroundings {
 public:
  RealSurroundings(const Config& config, const referee::Settings& settings,
                   std::unique_ptr<store::Store> store, Scheduler scheduler, Log& log,
                   StorageStatus& status);

  loop::GameLoop& games() { return loop_; }
  GuruPool& gurus() { return gurus_; }
  StoreThread& writer() { return writer_; }

  // Why storage is not working, if it is not.
  std::optional<std::string> storage_problem();

  // False if a thread is still at work at `deadline`.
  bool finish(referee::Instant deadline);

 private:
  referee::Instant now() override { return std::chrono::steady_clock::now(); }
  referee::World world() override;
  void post(std::function<void()> action) override { scheduler_.post(std::move(action)); }
  void set_timer(referee::Instant due) override { scheduler_.set_timer(due); }
  void save(std::vector<records::Save>& saves) override { writer_.submit(saves); }
  void load(records::Load load) override;
  void search(referee::StartSearch search) override { gurus_.start(std::move(search)); }
  void review(referee::StartReview review) override { gurus_.start(std::move(review)); }
  void compute(std::function<void()> work) override;
  void make_export(referee::StartExport asked) override;
  void cancel_search(referee::SearchId id) override { gurus_.cancel(id); }
  void log(const referee::Note& note) override { log_.write(note); }
  void pin_changed(std::string digits) override { scheduler_.pin_changed(std::move(digits)); }
  void all_closed() override { scheduler_.all_closed(); }

  void post_damage(std::optional<std::string> damage);

  Scheduler scheduler_;
  Log& log_;
  StorageStatus& status_;
  loop::GameLoop loop_;
  std::optional<store::Loader> loader_;            // The reader's alone.
  std::optional<downloads::ExportPages> exports_;  // The exporter's alone.
  // Last, so that their threads end before anything that they call into.
  JobThread reader_{[this] { loader_.reset(); }};
  JobThread exporter_{[this] { exports_.reset(); }};
  StoreThread writer_;
  GuruPool gurus_;
  JobThread computer_;
};

}  // namespace battisi::daemon
