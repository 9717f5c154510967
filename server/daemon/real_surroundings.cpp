#include "server/daemon/real_surroundings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "server/daemon/host.hpp"
#include "server/daemon/setup.hpp"
#include "server/os/priority.hpp"
#include "server/referee/sessions/sessions.hpp"

namespace battisi::daemon {
namespace {

constexpr std::chrono::seconds longest_healthy_commit{10};
constexpr std::chrono::milliseconds time_for_jobs{200};

records::Restored restored_from(store::Store& store, StorageStatus& status) {
  records::Restored restored = store.restored();
  if (const auto& rescue = store.rescue_at_start()) status.note_rescue(*rescue);
  if (const auto damage = store.take_damage()) status.note_damage(*damage);
  return restored;
}

bool ends_an_event(const records::Save& save) {
  return std::ranges::any_of(save.writes, [](const records::Write& write) {
    const auto* change = std::get_if<records::EventChange>(&write);
    return change != nullptr && change->header && change->header->finished;
  });
}

}  // namespace

RealSurroundings::RealSurroundings(const Config& config, const referee::Settings& settings,
                                   std::unique_ptr<store::Store> store, Scheduler scheduler,
                                   Log& log, StorageStatus& status)
    : scheduler_(std::move(scheduler)),
      log_(log),
      status_(status),
      loop_(*this, settings, config.limits, restored_from(*store, status)),
      loader_(store->make_loader()),
      exports_(store->make_reader()),
      writer_(std::move(store),
              [this](loop::CommitResult result, std::optional<std::string> damage) {
                post_damage(std::move(damage));
                if (std::ranges::any_of(result.saves, ends_an_event)) post(scheduler_.event_ended);
                post([this, result = std::move(result)] { loop_.saved(result); });
              }),
      gurus_(
          guru_threads_for(config),
          [this](referee::SearchId id, referee::SearchAnswer answer) {
            post([this, id, answer = std::move(answer)] { loop_.searched(id, answer); });
          },
          [this](referee::ReviewAnswer answer) {
            post([this, answer = std::move(answer)] { loop_.reviewed(answer); });
          }) {
  exporter_.submit(os::lower_this_threads_priority);
}

std::optional<std::string> RealSurroundings::storage_problem() {
  if (const auto& failure = loop_.save_failure()) return "games cannot be saved: " + *failure;
  const auto since = writer_.busy_since();
  if (since && now() - *since > longest_healthy_commit) return "the disk has not answered for 10 s";
  return std::nullopt;
}

// The writer closes last, so that it folds the log in.
bool RealSurroundings::finish(referee::Instant deadline) {
  const bool reader_ended = reader_.finish(std::min(deadline, now() + time_for_jobs));
  exporter_.finish(std::min(deadline, now() + time_for_jobs));  // A page may take longer.
  const bool writer_ended = writer_.finish(deadline);
  return computer_.finish(deadline) && exporter_.finish(deadline) && reader_ended && writer_ended;
}

referee::World RealSurroundings::world() { return real_world(); }

void RealSurroundings::load(records::Load load) {
  const bool is_urgent = load.is_urgent;
  const auto answer = [this, load = std::move(load)] {
    loop::LoadResult result{load.id};
    try {
      result.found = loader_->load(load.query);
    } catch (const std::exception& error) {
      result.failure = fmt::format("{}, loading {}", error.what(), load.purpose);
    }
    post_damage(loader_->take_damage());
    post([this, result = std::move(result)] { loop_.loaded(result); });
  };
  reader_.submit(answer, is_urgent);
}

// Work that fails leaves no result, and so costs only the request that asked for it.
void RealSurroundings::compute(std::function<void()> work) {
  computer_.submit([this, work = std::move(work)] {
    try {
      work();
    } catch (const std::exception& error) {
      post([this, why = std::string{error.what()}] {
        log_.write(referee::Severity::error, "a computation failed", why);
      });
    }
    post([this] { loop_.computed(); });
  });
}

void RealSurroundings::make_export(referee::StartExport asked) {
  exporter_.submit([this, asked = std::move(asked)] {
    loop::ExportResult result{asked.connection, referee::storage_unavailable()};
    try {
      const auto make = [&](const auto& request) { return exports_->page(request, asked.viewer); };
      result.reply = std::visit(make, asked.request);
      loop::cut_into_pieces(result);
    } catch (const std::exception& error) {
      post([this, why = std::string{error.what()}] {
        log_.write(referee::Severity::error, "an export failed", why);
      });
    }
    post([this, result = std::move(result)]() mutable { loop_.exported(std::move(result)); });
  });
}

void RealSurroundings::post_damage(std::optional<std::string> damage) {
  if (damage) post([this, what = *std::move(damage)] { status_.note_damage(what); });
}

}  // namespace battisi::daemon
