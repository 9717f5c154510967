// `ratings` and `rating_history`.
#pragma once

#include <array>

#include "server/club/asker.hpp"
#include "server/club/ratings/ratings.hpp"

namespace battisi::club {

class Ladder {
 public:
  Ladder(referee::StoreJobs& jobs, const Ratings& ratings) : jobs_(jobs), ratings_(ratings) {}

  Answer<request::Ratings> serve(const Asker& asker, const request::Ratings& asked);
  Answer<request::RatingHistory> serve(const Asker& asker,
                                       const request::RatingHistory& asked) const;

 private:
  // Of people, and of programs. Null if the store could not be read.
  using Ranked = std::shared_ptr<const std::array<std::vector<protocol::LadderEntry>, 2>>;

  Later<Ranked> ranked();

  referee::StoreJobs& jobs_;
  const Ratings& ratings_;
  Later<Ranked> ranked_;
  std::uint64_t ranked_edition_ = 0;
};

}  // namespace battisi::club
