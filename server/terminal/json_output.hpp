// What `--json` prints: one object a line. Text from users must be made printable first.
#pragma once

#include <boost/json/serialize.hpp>
#include <iostream>
#include <vector>

#include "battisi/engine/state.hpp"

namespace battisi::terminal {

inline void print_json(const boost::json::object& line) {
  std::cout << boost::json::serialize(line) << '\n';
}

// [17,22]
inline boost::json::array path_json(const Path& path) {
  boost::json::array points;
  for (const Point point : path) points.emplace_back(point.number());
  return points;
}

// [[17,22],[27,17]]
inline boost::json::array line_json(const std::vector<Path>& line) {
  boost::json::array paths;
  for (const Path& path : line) paths.emplace_back(path_json(path));
  return paths;
}

}  // namespace battisi::terminal
