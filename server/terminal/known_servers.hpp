// The PINs and tokens of the servers that this user has been to, in a file only they can read.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace battisi::terminal {

struct Visit {
  std::string server_id;
  std::string address;
  std::string pin;   // Empty if none is known.
  std::string name;  // Empty, like the token, for a guest.
  std::string token;

  bool operator==(const Visit&) const = default;
};

inline constexpr std::size_t max_visits = 256;

// Programs are remembered apart, so that a person never comes back as their bot.
enum class Visitor : std::uint8_t { person, program };

// `servers` or `bots`, in battisi-client under XDG_STATE_HOME, or else under ~/.local/state.
std::filesystem::path visits_file(Visitor visitor = Visitor::person);

// Newest first. A missing file has none, and damaged lines are passed over.
std::vector<Visit> read_visits(const std::filesystem::path& file);

// Replaces the visit with the same server and name; an empty PIN keeps the server's known one.
// Throws if the file cannot be written.
void record_visit(const std::filesystem::path& file, Visit visit);
void forget_pin(const std::filesystem::path& file, const std::string& server_id);

// A token's second connection throws out its first, so this user's programs tell each other which
// tokens they use. A mark lasts until the process ends, and several may mark one token.
void mark_in_use(const std::string& token);
// False if another has marked it. Else others wait to mark it, until this process has done so.
bool reserve_if_unused(const std::string& token);

}  // namespace battisi::terminal
