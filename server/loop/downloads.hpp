// The pages of exports, from their request to their last line. A few are in memory at once, and
// each goes out only as fast as its reader takes it.
#pragma once

#include <list>

#include "server/loop/surroundings.hpp"
#include "server/net/hub.hpp"
#include "server/referee/referee.hpp"

namespace battisi::loop {

// Moves the text that the reply's line cannot hold. It is for the thread that made the page.
void cut_into_pieces(ExportResult& result);

class Downloads {
 public:
  // Further requests wait their turn. Loopback has no share to keep to.
  static constexpr std::size_t most_at_once = 16;
  static constexpr std::size_t most_per_address = 4;
  // A connection that has not taken its page by then is closed.
  static constexpr std::chrono::seconds time_to_read{60};

  Downloads(Surroundings& surroundings, net::Hub& hub, referee::Referee& referee)
      : surroundings_(surroundings), hub_(hub), referee_(referee) {}

  void ask(referee::StartExport asked);
  void made(ExportResult result);

  // Sends what there is room for, and hands the referee the reply of each page that is through.
  void carry_on();
  std::optional<referee::Instant> next_work() const;

 private:
  struct Download {
    referee::StartExport asked;
    net::Address peer;
    std::optional<ExportResult> page{};  // Once it is made.
    referee::Instant give_up_at{};
  };

  bool has_place_for(const net::Address& peer) const;
  void start_waiting();
  bool send_until_done(Download& download);

  Surroundings& surroundings_;
  net::Hub& hub_;
  referee::Referee& referee_;
  std::list<Download> waiting_;  // A connection has one request in flight, so one at most.
  std::list<Download> started_;
};

}  // namespace battisi::loop
