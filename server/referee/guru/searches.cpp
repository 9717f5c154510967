#include "server/referee/guru/searches.hpp"

#include <cassert>

namespace battisi::referee {

SearchId Searches::start(StartSearch search, AfterSearch then) {
  assert(!search.game.state().result() && "there is a turn to find");
  search.id = ++last_search_;
  awaited_.emplace(search.id, std::move(then));
  context_.emit(std::move(search));
  return last_search_;
}

void Searches::cancel(SearchId search) {
  if (awaited_.erase(search) > 0) context_.emit(CancelSearch{search});
}

void Searches::start_for(ConnectionId connection, StartSearch search, AfterSearch then) {
  assert(!of_connections_.contains(connection) && "a connection has one request in flight");
  of_connections_[connection] =
      start(std::move(search), [this, connection, then = std::move(then)](SearchAnswer answer) {
        of_connections_.erase(connection);
        then(std::move(answer));
      });
}

void Searches::cancel_for(ConnectionId connection) {
  if (const auto search = of_connections_.extract(connection)) cancel(search.mapped());
}

void Searches::answered(SearchId search, SearchAnswer answer) {
  if (const auto asked = awaited_.extract(search)) asked.mapped()(std::move(answer));
}

}  // namespace battisi::referee
