#include "ai/guru.hpp"

#include <cassert>

#include "ai/classic_search.hpp"
#include "ai/greedy.hpp"

namespace battisi::ai {

Answer Guru::think(const Question& question, const StopCheck& stop) {
  assert(!question.state.result());
  switch (question.level) {
    case Level::greedy: return greedy_search(question, stop);
    case Level::easy: return classic_search(question, easy_style, classic_table_, stop);
    case Level::medium: return classic_search(question, medium_style, classic_table_, stop);
    case Level::hard: break;
  }
  return classic_search(question, hard_style, classic_table_, stop);
}

}  // namespace battisi::ai
