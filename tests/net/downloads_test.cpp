// How pages of exports go out, with a fake clock and readers who may stall.
#include "server/loop/downloads.hpp"

#include <doctest/doctest.h>

#include "battisi/engine/random.hpp"
#include "battisi/protocol/codec.hpp"
#include "server/loop/game_loop.hpp"

namespace battisi::loop {
namespace {

using namespace std::chrono_literals;

struct Downloader final : net::Connection {
  using Connection::Connection;
  using Connection::received;

  void read_more() override {}
  void write_more() override {
    if (!reads) return;
    heard += unsent();
    sent(unsent().size());
  }
  void end_output() override {}
  void close_transport() override {}
  bool has_page() const { return heard.find(R"("type":"export")") != std::string::npos; }

  std::string heard;
  bool reads = true;
};

// Each page is a mebibyte.
struct ExportingBox final : Surroundings {
  referee::Instant now() override { return time; }
  referee::World world() override {
    return {[this] { return random.next(); }, [] { return records::WallTime{}; }};
  }
  void post(std::function<void()> action) override { posted.push_back(std::move(action)); }
  void set_timer(referee::Instant due) override { timer = due; }
  void save(std::vector<records::Save>& saves) override {
    post([this, saves = std::exchange(saves, {})] { loop.saved({.saves = saves}); });
  }
  void make_export(referee::StartExport asked) override {
    ++pages_made;
    ExportResult result{asked.connection, protocol::ExportPage{.text = std::string(1 << 20, 'x')}};
    cut_into_pieces(result);
    post([this, result] { loop.exported(result); });
  }
  void load(records::Load /*load*/) override {}
  void search(referee::StartSearch /*search*/) override {}
  void review(referee::StartReview /*review*/) override {}
  void compute(std::function<void()> /*work*/) override {}
  void cancel_search(referee::SearchId /*id*/) override {}
  void log(const referee::Note& /*note*/) override {}
  void pin_changed(std::string /*digits*/) override {}
  void all_closed() override {}

  void wait(referee::Instant::duration span) {
    for (const referee::Instant end = time + span;; loop.on_timer()) {
      for (; !posted.empty(); posted.pop_front()) posted.front()();
      time = std::min(end, std::exchange(timer, timer > end ? timer : referee::Instant::max()));
      if (time == end) return;
    }
  }

  std::shared_ptr<Downloader> ask(const std::string& address, bool reads) {
    auto reader = std::make_shared<Downloader>(loop.hub(), *net::Address::parse(address));
    loop.hub().add(reader);
    reader->received(R"({"type":"hello","name":"Riya"})");
    wait(0s);
    reader->reads = reads;
    reader->received(R"({"type":"export"})");
    wait(0s);
    return reader;
  }

  Random random{1};
  referee::Instant time = referee::Instant{} + 1h;
  referee::Instant timer = referee::Instant::max();
  std::deque<std::function<void()>> posted;
  std::size_t pages_made = 0;
  GameLoop loop{*this, {.limits = {.ping = 1h}}, {.protocol = {.ping = 1h}}, {}};
};

TEST_CASE("a page waits for a slow reader, and one who stalls is closed") {
  ExportingBox box;
  const auto slow = box.ask("10.0.0.1", false);
  const auto stalled = box.ask("10.0.0.1", false);
  box.wait(Downloads::time_to_read - 1s);
  CHECK(slow->queued_bytes() < 32 * 1024);
  slow->reads = true;
  slow->mark_dirty();
  box.wait(2s);
  CHECK(slow->has_page());
  CHECK(!slow->is_closed());
  CHECK(stalled->is_closed());
}

TEST_CASE("few pages are held at once, and one address cannot hold them all") {
  ExportingBox box;
  std::vector<std::shared_ptr<Downloader>> stalled(6);
  for (auto& each : stalled) each = box.ask("10.0.0.1", false);
  CHECK(box.pages_made == Downloads::most_per_address);
  CHECK(box.ask("10.0.0.2", true)->has_page());

  for (int each = 10; each < 22; ++each)
    stalled.push_back(box.ask("10.0.0." + std::to_string(each), false));
  const auto patient = box.ask("10.0.0.3", true);
  CHECK(box.pages_made == Downloads::most_at_once + 1);
  stalled.back()->drop();
  box.wait(0s);
  CHECK(patient->has_page());
}

TEST_CASE("any text goes out whole, in lines that fit") {
  constexpr auto letters = words("a", "\"", "\\", "\n", "\r", "é", "রি", "𝄞");
  Random random{7};
  for (int round = 0; round < 40; ++round) {
    std::string text;
    const int kinds = random.between(0, 7);
    for (int left = random.between(0, 5000); left > 0; --left)
      text += letters[static_cast<std::size_t>(random.between(kinds / 2, kinds))];
    const std::vector<records::GameId> gone(protocol::ExportPage::most_gone, "K7QM2X");
    ExportResult result{1, protocol::ExportPage{text, 1000000, gone, 1000000, "999999999999999"}};
    cut_into_pieces(result);
    std::string joined;
    for (const std::string& line : result.pieces) {
      REQUIRE(line.size() <= protocol::max_line_bytes);
      joined += protocol::decode_message_line(line)->body.get_if<protocol::Piece>()->text;
    }
    CHECK(joined + result.reply->text == text);
    const protocol::MessageLine reply{*result.reply, std::string(64, '\1')};
    CHECK(encoded(reply).size() <= protocol::max_line_bytes);
  }
}

}  // namespace
}  // namespace battisi::loop
