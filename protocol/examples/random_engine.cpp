// An engine that needs no library: it answers each line with one of the line's turns.
//
//   c++ -O2 -o random_engine random_engine.cpp
#include <iostream>
#include <random>
#include <string>
#include <vector>

int main() {
  std::mt19937 random{std::random_device{}()};
  for (std::string line; std::getline(std::cin, line);) {
    // The line has "turns":[[15,20],[16,20],...]. For more than this, use a JSON library.
    const std::string key = "\"turns\":[";
    std::vector<std::string> turns;
    for (auto start = line.find(key) + key.size(); line[start] == '[';) {
      const auto end = line.find(']', start) + 1;
      turns.push_back(line.substr(start, end - start));
      start = end + 1;
    }
    std::cout << turns[random() % turns.size()] << '\n' << std::flush;
  }
}
