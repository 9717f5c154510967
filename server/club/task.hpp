// Work that waits, for the store or for its turn, written from top to bottom. It all runs on the
// game thread, inside the referee's inputs.
//
// Give `co_await` a statement of its own, with no braces, lambda or `?:` in it: GCC 12 destroys
// such temporaries twice.
#pragma once

#include <coroutine>
#include <exception>
#include <memory>
#include <optional>
#include <utility>
#include <variant>
#include <vector>

#include "battisi/engine/expected.hpp"
#include "server/club/terms.hpp"

namespace battisi::club {

// It unwinds the tasks of a request, so that each gives back what it holds, and is then the reply.
struct Refused : std::exception {
  explicit Refused(Error why) : error(std::move(why)) {}
  const char* what() const noexcept override { return error.message.c_str(); }

  Error error;
};

[[noreturn]] inline void refuse(Error error) { throw Refused{std::move(error)}; }
inline void refuse_if(std::optional<Error> error) {
  if (error) refuse(*std::move(error));
}
template <class T>
T or_refuse(Expected<T, Error> checked) {
  if (!checked) refuse(checked.error());
  return *std::move(checked);
}

template <class T>
struct Returned {
  void return_value(T given) { value.emplace(std::move(given)); }
  T take() { return *std::move(value); }

  std::optional<T> value;
};
template <>
struct Returned<void> {
  static void return_void() {}
  static void take() {}
};

// A coroutine. It starts at once, and lasts as long as this object, which one other may await.
template <class T = void>
class [[nodiscard]] Task {
 public:
  struct promise_type : Returned<T> {
    struct ResumeCaller : std::suspend_always {
      static std::coroutine_handle<> await_suspend(
          std::coroutine_handle<promise_type> self) noexcept {
        return self.promise().caller;
      }
    };

    Task get_return_object() { return Task{Handle::from_promise(*this)}; }
    static std::suspend_never initial_suspend() { return {}; }
    static ResumeCaller final_suspend() noexcept { return {}; }
    void unhandled_exception() { failure = std::current_exception(); }

    std::coroutine_handle<> caller = std::noop_coroutine();
    std::exception_ptr failure;
  };

  Task(Task&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
  ~Task() {
    if (handle_) handle_.destroy();
  }

  bool await_ready() const { return handle_.done(); }
  void await_suspend(std::coroutine_handle<> caller) const { handle_.promise().caller = caller; }
  T await_resume() const {
    if (handle_.promise().failure) std::rethrow_exception(handle_.promise().failure);
    return handle_.promise().take();
  }

 private:
  using Handle = std::coroutine_handle<promise_type>;

  explicit Task(Handle handle) : handle_(handle) {}

  Handle handle_;
};

// A callback whose argument tasks can await. Its copies are one, and only the first call counts.
template <class T = std::monostate>
class Later {
 public:
  void operator()(T value = {}) const {
    const auto state = state_;  // Those who are resumed may destroy this copy.
    if (state->value) return;
    state->value.emplace(std::move(value));
    for (const std::coroutine_handle<> task : std::exchange(state->waiting, {})) task.resume();
  }

  bool await_ready() const { return state_->value.has_value(); }
  void await_suspend(std::coroutine_handle<> task) const { state_->waiting.push_back(task); }
  T await_resume() const { return *state_->value; }

 private:
  struct State {
    std::optional<T> value;
    std::vector<std::coroutine_handle<>> waiting;
  };

  std::shared_ptr<State> state_ = std::make_shared<State>();
};

// For a step whose refusal is not its request's.
inline Task<bool> succeeds(Task<> step) {
  try {
    co_await step;
  } catch (const Refused&) {
    co_return false;
  }
  co_return true;
}

}  // namespace battisi::club
