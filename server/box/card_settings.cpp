#include "server/box/card_settings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <istream>
#include <map>

#include "battisi/engine/names.hpp"
#include "battisi/engine/text.hpp"
#include "battisi/engine/text_input.hpp"
#include "server/records/appearance.hpp"

namespace battisi::box {
namespace {

constexpr std::size_t longest_name_bytes = 200;
constexpr std::size_t longest_secret_bytes = 200;
constexpr std::size_t shortest_secret = 8;
constexpr auto setting_names =
    words("name", "country", "secret", "hotspot_password", "wifi_name", "wifi_password");

std::size_t letters_in(std::string_view text) {
  std::size_t letters = 0;
  for (; !text.empty(); take_code_point(text)) ++letters;
  return letters;
}

// Text that was pasted from a web page or a chat brings no-break spaces, which no phone types.
std::string with_plain_spaces(std::string text) {
  constexpr std::string_view no_break = "\u00A0";
  for (std::size_t at = 0; (at = text.find(no_break, at)) != text.npos;)
    text.replace(at, no_break.size(), " ");
  return text;
}

// "Wi-Fi name" is wifi_name.
std::optional<std::string_view> setting_called(std::string_view typed) {
  const auto bare = [](std::string_view text) {
    std::string letters = records::appearance_of(text);
    std::erase_if(letters, [](char each) { return each == '_' || each == '-'; });
    return letters;
  };
  const auto* found = std::ranges::find(setting_names, bare(typed), bare);
  return found == setting_names.end() ? std::nullopt : std::optional{*found};
}

std::optional<std::string> code_of_country(std::string_view typed, std::istream& countries) {
  const std::string wanted = records::appearance_of(typed);
  for (std::string line; std::getline(countries, line);) {
    if (line.size() < 4 || line[2] != '\t') continue;
    std::string code = line.substr(0, 2);
    if (wanted == lower_case(code) || wanted == records::appearance_of(line.substr(3))) return code;
  }
  return std::nullopt;
}

class CardReader {
 public:
  Expected<CardSettings, std::vector<std::string>> read(std::istream& file,
                                                        std::istream& countries) && {
    take_lines(file);
    if (!mistakes_.empty()) return mistakes_;
    CardSettings settings{name(), secret(), {}, wifi()};
    if (settings.wifi || has("country")) settings.country = country(countries);
    if (!mistakes_.empty()) return mistakes_;
    return settings;
  }

 private:
  struct Value {
    std::string text;
    std::size_t line = 0;
  };

  void take_lines(std::istream& file) {
    TextInput input{file};
    if (input.peek(max_settings_bytes + 1).size() > max_settings_bytes) {
      mistakes_.emplace_back("The file is over 16 KiB. Save it as plain text.");
      return;
    }
    std::string line;
    for (std::size_t number = 1; input.take_line(line, max_settings_bytes); ++number) {
      line = with_plain_spaces(std::move(line));
      const std::string_view text = trimmed(line);
      if (!text.empty() && !text.starts_with('#')) take_line(text, number);
    }
  }

  void take_line(std::string_view text, std::size_t number) {
    const auto complain = [&](std::string_view what) {
      mistakes_.push_back(fmt::format("Line {}: {}", number, what));
    };
    const std::size_t equals = text.find('=');
    const auto setting = setting_called(text.substr(0, equals));
    if (equals == text.npos || !setting) {
      return complain("expected a setting, an = sign and your answer. The settings are " +
                      either_of(setting_names) + ".");
    }
    const std::string value{trimmed(text.substr(equals + 1))};
    if (value.empty()) return;
    if (printable(value) != value)
      return complain("it has a tab or a hidden character. Type it again, and save it as UTF-8.");
    if (!values_.emplace(*setting, Value{value, number}).second)
      complain(fmt::format("{} is on line {} too.", *setting, values_[*setting].line));
  }

  bool has(std::string_view setting) const { return values_.contains(setting); }

  // Its text, with a mistake noted unless `is_right`.
  template <class Test>
  std::string checked(std::string_view setting, Test is_right, std::string_view wanted) {
    const auto found = values_.find(setting);
    if (found == values_.end()) {
      mistakes_.push_back(fmt::format("{} is empty. It must be {}.", setting, wanted));
      return "";
    }
    const auto& [text, line] = found->second;
    if (!is_right(text))
      mistakes_.push_back(fmt::format("Line {}: {} must be {}.", line, setting, wanted));
    return text;
  }

  std::string name() {
    const auto fits = [](const std::string& text) { return text.size() <= longest_name_bytes; };
    std::string text = checked("name", fits, "your club's name, of up to 60 letters");
    note_lost_letters("name");
    return text;
  }

  // Notepad's ANSI has no Bengali or Hindi, and saves a ? for each such letter.
  void note_lost_letters(std::string_view setting) {
    if (!has(setting) || values_[setting].text.find("???") == std::string::npos) return;
    mistakes_.push_back(fmt::format(
        "Line {}: some letters became ??? when the file was saved. Type them again, and choose "
        "UTF-8 under Save As, Encoding.",
        values_[setting].line));
  }

  std::string secret() {
    const auto is_right = [&](const std::string& text) {
      const auto is_known_to_all = [&](std::string_view setting) {
        return has(setting) &&
               records::appearance_of(values_[setting].text) == records::appearance_of(text);
      };
      return letters_in(records::appearance_of(text)) >= shortest_secret &&
             text.size() <= longest_secret_bytes &&
             std::ranges::none_of(words("name", "hotspot_password", "wifi_name", "wifi_password"),
                                  is_known_to_all);
    };
    note_lost_letters("secret");
    return checked("secret", is_right,
                   "8 to 60 letters of your own, and not a name or password from this file");
  }

  std::string password(std::string_view setting) {
    const auto fits = [](const std::string& text) {
      return letters_in(text) >= shortest_wifi_password && text.size() <= longest_wifi_password;
    };
    note_lost_letters(setting);
    return checked(
        setting, fits,
        "8 to 63 letters, or up to 21 Bengali or Hindi ones. The box uses no open Wi-Fi");
  }

  std::optional<WifiChoice> wifi() {
    const bool joins = has("wifi_name") || has("wifi_password");
    if (joins && has("hotspot_password")) {
      mistakes_.emplace_back(
          "Give hotspot_password, or else wifi_name and wifi_password, but not both.");
      return std::nullopt;
    }
    if (has("hotspot_password")) {
      const std::string club = has("name") ? values_["name"].text : "";
      return WifiChoice{std::string{trimmed(utf8_prefix(club, longest_wifi_name))},
                        password("hotspot_password"), true};
    }
    if (!joins) return std::nullopt;
    const auto fits = [](const std::string& text) { return text.size() <= longest_wifi_name; };
    note_lost_letters("wifi_name");
    return WifiChoice{checked("wifi_name", fits, "the network's name as a phone shows it"),
                      password("wifi_password"), false};
  }

  std::string country(std::istream& countries) {
    std::optional<std::string> code;
    const auto is_known = [&](const std::string& text) {
      code = code_of_country(text, countries);
      return code.has_value();
    };
    checked("country", is_known, "a country's name in English, or its two letters, such as BD");
    return code.value_or("");
  }

  std::map<std::string_view, Value> values_;
  std::vector<std::string> mistakes_;
};

}  // namespace

Expected<CardSettings, std::vector<std::string>> read_card_settings(std::istream& file,
                                                                    std::istream& countries) {
  return CardReader{}.read(file, countries);
}

}  // namespace battisi::box
