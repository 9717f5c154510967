#include "server/site/qr_code.hpp"

#include <qrencode.h>

#include <algorithm>
#include <cerrno>
#include <memory>
#include <string_view>
#include <system_error>
#include <vector>

namespace battisi::site {

namespace {

constexpr std::size_t quiet_zone = 4;
constexpr std::string_view black_on_white = "\x1b[38;5;16;48;5;231m";
constexpr std::string_view plain = "\x1b[0m";
constexpr unsigned utf8_designator = 26;

// Unless it is told, a scanner guesses what bytes beyond ASCII mean.
QRcode* encoded(const std::string& text) {
  const std::unique_ptr<QRinput, decltype(&QRinput_free)> input{QRinput_new2(0, QR_ECLEVEL_M),
                                                                &QRinput_free};
  const std::vector<unsigned char> bytes{text.begin(), text.end()};
  const bool is_ascii = std::ranges::all_of(bytes, [](unsigned char byte) { return byte < 0x80; });
  const bool is_whole =
      input && (is_ascii || QRinput_appendECIheader(input.get(), utf8_designator) == 0) &&
      QRinput_append(input.get(), QR_MODE_8, static_cast<int>(bytes.size()), bytes.data()) == 0;
  return is_whole ? QRcode_encodeInput(input.get()) : nullptr;
}

}  // namespace

QrCode qr_code(const std::string& text) {
  const std::unique_ptr<QRcode, decltype(&QRcode_free)> code{encoded(text), &QRcode_free};
  if (!code) throw std::system_error{errno, std::generic_category(), "cannot make a QR code"};
  const auto width = static_cast<std::size_t>(code->width);
  QrCode rows(width + 2 * quiet_zone, std::string(width + 2 * quiet_zone, '0'));
  for (std::size_t y = 0; y < width; ++y) {
    for (std::size_t x = 0; x < width; ++x) {
      if ((code->data[y * width + x] & 1U) != 0) rows[y + quiet_zone][x + quiet_zone] = '1';
    }
  }
  return rows;
}

std::string terminal_picture(const QrCode& code) {
  std::string picture;
  for (std::size_t y = 0; y < code.size(); y += 2) {
    picture += black_on_white;
    for (std::size_t x = 0; x < code.size(); ++x) {
      const bool upper = code[y][x] == '1';
      const bool lower = y + 1 < code.size() && code[y + 1][x] == '1';
      picture += upper ? (lower ? "█" : "▀") : (lower ? "▄" : " ");
    }
    picture += plain;
    picture += '\n';
  }
  return picture;
}

}  // namespace battisi::site
