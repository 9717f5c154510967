// Hands events, or news, from the client's thread to the program's.
#pragma once

#include <sys/eventfd.h>
#include <unistd.h>

#include <algorithm>
#include <condition_variable>
#include <list>
#include <mutex>
#include <system_error>

#include "battisi/client/club.hpp"
#include "battisi/client/events.hpp"

namespace battisi::client {

// What is dropped last of all, and what is never taken out.
inline bool is_pressing(const Event& event) { return std::holds_alternative<YourMove>(event); }
inline bool is_pressing(const News& news) {
  return !std::holds_alternative<protocol::Person>(news) &&
         !std::holds_alternative<protocol::EventState>(news);
}
inline bool is_final(const Event& event) { return std::holds_alternative<Closed>(event); }
inline bool is_final(const News& /*news*/) { return false; }

template <class Item>
class EventQueue {
 public:
  explicit EventQueue(std::size_t capacity)
      : capacity_(capacity), descriptor_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {
    if (descriptor_ < 0) throw std::system_error{errno, std::generic_category(), "eventfd"};
  }
  ~EventQueue() { close(descriptor_); }
  EventQueue(const EventQueue&) = delete;
  EventQueue& operator=(const EventQueue&) = delete;

  // When full, drops the oldest that is not pressing, or else the oldest.
  void push(const Item& item) {
    const std::lock_guard lock{mutex_};
    if (items_.empty()) eventfd_write(descriptor_, 1);
    if (items_.size() == capacity_) {
      const auto droppable =
          std::ranges::find_if(items_, [](const Item& each) { return !is_pressing(each); });
      items_.erase(droppable == items_.end() ? items_.begin() : droppable);
    }
    items_.push_back(item);
    changed_.notify_all();
  }

  std::optional<Item> pop(std::optional<protocol::Millis> patience) {
    std::unique_lock lock{mutex_};
    const auto ready = [this] { return !items_.empty(); };
    if (!patience) changed_.wait(lock, ready);
    if (patience && !changed_.wait_for(lock, *patience, ready)) return std::nullopt;
    if (is_final(items_.front())) return items_.front();
    Item item = std::move(items_.front());
    items_.pop_front();
    if (eventfd_t drained = 0; items_.empty()) eventfd_read(descriptor_, &drained);
    return item;
  }

  int descriptor() const { return descriptor_; }

 private:
  std::size_t capacity_;
  int descriptor_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::list<Item> items_;
};

}  // namespace battisi::client
