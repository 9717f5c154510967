// The steps that every errand about an event has. Each ends the errand if it fails.
#pragma once

#include "server/club/deed.hpp"
#include "server/club/director.hpp"

namespace battisi::club {

class EventErrands {
 public:
  using WithEvent = std::function<void(const EventPointer&)>;

  EventErrands(Parts& referee, Errands& errands, LiveEvents& events, Director& director)
      : referee_(referee), errands_(errands), events_(events), director_(director) {}

  // Nothing is due in the event that they give, so its record can be taken at its word.
  void find(const std::string& id_or_name, WithEvent then);
  void find_for(const Deed& deed, const std::string& id_or_name,
                std::function<void(const Deed&, const EventPointer&)> then);

  // What follows from it is saved too before `then`, as far as the disk allows.
  void save(const EventPointer& event, std::vector<Write> writes, std::function<void()> then);
  void report(const Deed& deed);

 private:
  Parts& referee_;
  Errands& errands_;
  LiveEvents& events_;
  Director& director_;
};

}  // namespace battisi::club
