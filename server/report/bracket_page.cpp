#include "server/report/bracket_page.hpp"

#include <fmt/core.h>

#include <bit>
#include <cctype>
#include <map>

#include "server/report/event_text.hpp"
#include "server/report/page_parts.hpp"

namespace battisi::report {
namespace {

constexpr int stages_abreast = 5;  // More are shared between two tables.

std::string why_html(const protocol::Pairing& last) {
  std::string why = last.decided == "nobody" ? "nobody goes through" : decision_text(last);
  if (why.empty() || !last.blue) return {};
  why[0] = static_cast<char>(std::toupper(why[0]));
  return "<small>" + why + "</small>";
}

class Bracket {
 public:
  explicit Bracket(const EventReport& report)
      : event_(report.state),
        names_(report.standings),
        final_(event_.round - 2 +
               static_cast<int>(std::bit_width(static_cast<unsigned>(event_.round_of.value())))) {
    for (const BoardGames& board : boards_in(report))
      boards_.emplace(std::pair{board.first().round, board.first().board}, board);
  }

  std::string html() const {
    std::string html = "<h2>Bracket</h2>\n";
    const int last = final_ <= stages_abreast ? final_ : final_ / 2;
    html += stages_html(1, last);
    if (last < final_) html += stages_html(last + 1, final_);
    return html + note_html("A tick marks who went through.");
  }

 private:
  // A board stands beside the two that lead to it.
  std::string stages_html(int first, int last) const {
    std::string html = R"(<div class="wide"><table class="tree">)"
                       "\n<thead><tr>";
    for (int round = first; round <= last; ++round)
      html += R"(<th scope="col">)" + round_name(event_, round) + "</th>";
    html += "</tr></thead>\n<tbody>\n";
    for (int row = 0; row < 1 << (final_ - first); ++row) {
      html += "<tr>";
      for (int round = first, span = 1; round <= last && row % span == 0; ++round, span *= 2)
        html += fmt::format(R"(<td rowspan="{}">{}</td>)", span, board_html(round, row / span + 1));
      html += "</tr>\n";
    }
    return html + "</tbody></table></div>\n";
  }

  std::string board_html(int round, int number) const {
    const auto found = boards_.find({round, number});
    if (found == boards_.end()) return "<p></p><p></p>";
    const BoardGames& board = found->second;
    const protocol::Pairing& first = board.first();
    return seat_html(board, first.red) +
           (first.blue ? seat_html(board, *first.blue) : "<p>bye</p>") +
           why_html(board.games.back());
  }

  std::string seat_html(const BoardGames& board, const std::string& entrant) const {
    const bool is_through = board.games.back().winner == entrant;
    const bool has_points = board.has_score() && !board.is_bye();
    return fmt::format("<p{}><span>{}{}</span>{}</p>", is_through ? R"( class="through")" : "",
                       name_html(names_, entrant), is_through ? " ✓" : "",
                       has_points ? "<b>" + points_html(board.points_of(entrant)) + "</b>" : "");
  }

  const protocol::EventState& event_;
  EntrantNames names_;
  int final_;
  std::map<std::pair<int, int>, BoardGames> boards_;  // By round and board.
};

}  // namespace

std::string bracket_html(const EventReport& report) {
  return report.state.round_of ? Bracket{report}.html() : "";
}

}  // namespace battisi::report
