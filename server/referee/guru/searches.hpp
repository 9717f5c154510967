// The searches that the Guru has been asked for, and who waits for each.
#pragma once

#include <unordered_map>

#include "server/referee/context.hpp"

namespace battisi::referee {

class Searches {
 public:
  using AfterSearch = std::function<void(SearchAnswer)>;

  explicit Searches(Context& context) : context_(context) {}

  // Gives the search its id. `then` runs in a later input, unless the search is cancelled.
  SearchId start(StartSearch search, AfterSearch then);
  void cancel(SearchId search);
  // For a connection's request in flight.
  void start_for(ConnectionId connection, StartSearch search, AfterSearch then);
  void cancel_for(ConnectionId connection);
  // A cancelled search may answer all the same, and is ignored.
  void answered(SearchId search, SearchAnswer answer);

 private:
  Context& context_;
  SearchId last_search_ = 0;
  std::unordered_map<SearchId, AfterSearch> awaited_;
  std::unordered_map<ConnectionId, SearchId> of_connections_;
};

}  // namespace battisi::referee
