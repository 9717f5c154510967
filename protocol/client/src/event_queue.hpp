// Hands events from the client's thread to the program's.
#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>

#include "battisi/client/events.hpp"

namespace battisi::client {

class EventQueue {
 public:
  explicit EventQueue(std::size_t capacity);
  ~EventQueue();
  EventQueue(const EventQueue&) = delete;
  EventQueue& operator=(const EventQueue&) = delete;

  // When full, drops the oldest event that is not a YourMove, or else the oldest.
  void push(const Event& event);
  // A Closed event stays in the queue.
  std::optional<Event> pop(std::optional<protocol::Millis> patience);

  // Waits until there has been a Connected or a Closed, and gives the latest Connected if any.
  Expected<Connected, Closed> connection() const;
  int descriptor() const { return descriptor_; }

 private:
  std::size_t capacity_;
  int descriptor_;
  mutable std::mutex mutex_;
  mutable std::condition_variable changed_;
  std::deque<Event> events_;
  std::optional<Expected<Connected, Closed>> connection_;
};

}  // namespace battisi::client
