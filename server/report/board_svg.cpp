#include "server/report/board_svg.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "battisi/engine/text.hpp"
#include "server/report/html_text.hpp"

// Only plain shapes and attributes are used, since word processors drop styles and markers.
namespace battisi::report {
namespace {

constexpr int unit = 40;  // Of place_of.
constexpr int bead_radius = 16;
constexpr int half_width = 6 * unit;
constexpr int half_height = 7 * unit;
constexpr int line_height = 26;
constexpr std::string_view turn_ink = "#1d6a55";

Place pixel_of(Point point) { return {unit * place_of(point).x, unit * place_of(point).y}; }

std::string grid_svg() {
  std::string lines;
  std::string labels;
  for (const Point point : PointsOf{all_points}) {
    const auto [x, y] = pixel_of(point);
    for (const Point next : PointsOf{neighbours(point)}) {
      if (point.number() < next.number())
        lines += fmt::format("M{} {}L{} {}", x, y, pixel_of(next).x, pixel_of(next).y);
    }
    const auto label = [&](int at_x, int at_y, char letter) {
      labels += fmt::format(R"(<text x="{}" y="{}">{}</text>)", at_x, at_y, letter);
    };
    if (x == 0) label(-5 * unit, y + 5, static_cast<char>('1' + point.row()));
    if (y == 0) label(x, half_height, static_cast<char>('a' + point.column()));
  }
  return fmt::format(R"(<path d="{}" stroke="#8a5423" stroke-width="2"/>)"
                     "\n"
                     R"(<g font-size="16" fill="#73593e">{}</g>)"
                     "\n",
                     lines, labels);
}

// Blue's have a white eye, so that the sides differ in black and white too.
std::string beads_svg(const Position& position) {
  const auto discs = [&](Side side, int radius, std::string_view ink) {
    std::string group = fmt::format(R"(<g fill="{}">)", ink);
    for (const Point point : PointsOf{position.beads(side)}) {
      const auto [x, y] = pixel_of(point);
      group += fmt::format(R"(<circle cx="{}" cy="{}" r="{}"/>)", x, y, radius);
    }
    return group + "</g>\n";
  };
  return discs(Side::red, bead_radius, "#c8372d") + discs(Side::blue, bead_radius, "#27518f") +
         discs(Side::blue, bead_radius / 3, "#fff");
}

// An arrow that stops short of the last point's bead, and each bead that it takes crossed out.
std::string turn_svg(const Turn& turn) {
  const Place end = pixel_of(turn.path.back());
  const Place before = pixel_of(turn.path[turn.path.size() - 2]);
  const double length = std::hypot(end.x - before.x, end.y - before.y);
  const double along_x = (end.x - before.x) / length;
  const double along_y = (end.y - before.y) / length;
  const auto spot = [&](double back, double aside) {
    return fmt::format("{:.1f} {:.1f}", end.x - along_x * back - along_y * aside,
                       end.y - along_y * back + along_x * aside);
  };
  constexpr int neck = bead_radius + 14;
  std::string strokes = "M";
  for (std::size_t index = 0; index + 1 < turn.path.size(); ++index)
    strokes += fmt::format("{} {}L", pixel_of(turn.path[index]).x, pixel_of(turn.path[index]).y);
  strokes += spot(neck, 0);
  std::string taken;
  for (const Point point : turn.captured) {
    const auto [x, y] = pixel_of(point);
    taken += fmt::format(R"(<circle cx="{}" cy="{}" r="{}"/><path d="M{} {}l16 16m0 -16l-16 16"/>)",
                         x, y, bead_radius, x - 8, y - 8);
  }
  return fmt::format(
      R"(<path d="{1}" fill="none" stroke="{0}" stroke-width="6"/>)"
      R"(<path d="M{2}L{3}L{4}Z" fill="{0}"/>)"
      R"(<g fill="#fff" fill-opacity="0.75" stroke="#33200f" stroke-width="2">{5}</g>)"
      "\n",
      turn_ink, strokes, spot(bead_radius - 2, 0), spot(neck, 10), spot(neck, -10), taken);
}

// A long line is set smaller, to fit.
std::string caption_svg(std::string_view line, int y) {
  int letters = 0;
  std::string text;
  for (std::string_view rest = line; !rest.empty(); ++letters) {
    const std::string_view before = rest;
    const bool is_barred_by_xml = (take_code_point(rest).value_or(0) | 1U) == 0xFFFF;
    text += is_barred_by_xml ? "?" : before.substr(0, before.size() - rest.size());
  }
  const int size = std::min(18, 3 * half_width / std::max(letters, 1));
  return fmt::format(R"(<text y="{}" font-size="{}">{}</text>)"
                     "\n",
                     y, std::max(size, 1), html_text(text));
}

}  // namespace

std::string board_svg(const Position& position, const std::optional<Turn>& turn,
                      const std::vector<std::string>& caption) {
  const int height = 2 * half_height + line_height * (1 + static_cast<int>(caption.size()));
  std::string picture = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="{2} {3} {0} {1}" )"
      R"(font-family="sans-serif" text-anchor="middle" stroke-linejoin="round">)"
      "\n"
      R"(<rect x="{2}" y="{3}" width="{0}" height="{1}" fill="#fff"/>)"
      "\n",
      2 * half_width, height, -half_width, -half_height);
  picture += grid_svg() + beads_svg(position);
  if (turn && turn->path.size() > 1) picture += turn_svg(*turn);
  int y = half_height + 8;
  for (const std::string& line : caption) picture += caption_svg(line, y += line_height);
  return picture + "</svg>\n";
}

}  // namespace battisi::report
