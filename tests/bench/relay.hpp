// The floor that the daemon is measured against: it reads a line, and writes a state-sized one to
// the sender and to its partner. Connections pair up in the order that they come.
#pragma once

namespace battisi::bench {

[[noreturn]] void run_relay();

}  // namespace battisi::bench
