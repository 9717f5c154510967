// The box under the real game loop, simulated: its clock and scheduler, a Guru that plays at
// random, and the daemon's process, which starts, stops and crashes.
#pragma once

#include "tests/simulation/clients.hpp"
#include "tests/simulation/disk.hpp"

namespace battisi::test {

class Machine final : loop::Surroundings {
 public:
  Machine(Scene& scene, Disk& disk, Operator& the_operator, Clients& clients)
      : scene_(scene), disk_(disk), operator_(the_operator), clients_(clients) {}

  void boot();
  // As on SIGHUP, with other limits.
  void reload();
  // After either, it boots again by itself.
  void stop();
  void crash();

 private:
  referee::Instant now() override { return scene_.time.now += scene_.time.moment(); }
  referee::World world() override;
  void post(std::function<void()> action) override;
  void set_timer(referee::Instant due) override;
  void save(std::vector<records::Save>& saves) override;
  void load(records::Load load) override { disk_.load(load); }
  void search(referee::StartSearch search) override;
  void review(referee::StartReview review) override;
  void compute(std::function<void()> work) override;
  void make_export(referee::StartExport asked) override;
  void cancel_search(referee::SearchId /*id*/) override {}
  void log(const referee::Note& note) override;
  void pin_changed(std::string /*digits*/) override {}
  void all_closed() override;

  net::HubLimits choose_limits();
  void answer_after(referee::Instant::duration wait, std::function<void()> answer);
  void go_down();

  Scene& scene_;
  Disk& disk_;
  Operator& operator_;
  Clients& clients_;
  referee::Settings settings_;
  int posted_ = 0;
  std::uint64_t timers_set_ = 0;
  referee::Instant computing_until_;
  bool is_reviewing_ = false;
};

}  // namespace battisi::test
