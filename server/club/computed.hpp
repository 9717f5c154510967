// Awaiting work that is done on another thread.
#pragma once

#include <future>
#include <memory>
#include <type_traits>

#include "server/club/task.hpp"
#include "server/referee/computations.hpp"

namespace battisi::club {

// `work` may touch only what it owns. What it throws is thrown here.
template <class Work, class Result = std::invoke_result_t<Work&>>
Task<Result> computed(referee::Computations& computations, Work work) {
  const auto task = std::make_shared<std::packaged_task<Result()>>(std::move(work));
  std::future<Result> result = task->get_future();
  const Later<> done;
  computations.run([task] { (*task)(); }, done);
  co_await done;
  co_return result.get();
}

}  // namespace battisi::club
