#include "server/cli/sheets.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <iostream>

#include "battisi/client/address.hpp"
#include "server/os/open_file.hpp"
#include "server/report/html_text.hpp"
#include "server/site/qr_code.hpp"
#include "server/terminal/wording.hpp"

namespace battisi::cli {
namespace {

using report::html_text;

constexpr std::string_view sheet_style =
    "body{font:20pt system-ui,sans-serif;text-align:center;margin:12mm;color:#000;background:#fff}"
    "h1{font-size:34pt;margin:0;overflow-wrap:anywhere}p{margin:5mm 0}"
    "svg{width:120mm;max-width:100%}b{font:bold 28pt ui-monospace,monospace}";

constexpr std::string_view sheet_page = R"(<!doctype html>
<html lang="en"><meta charset="utf-8">
<title>{0}</title>
<style>{1}</style>
<h1>{0}</h1>
<p>Play Sholo Guti here. Join this place's Wi-Fi, then scan the code.</p>
{2}
<p>Or open this in a browser:<br><b>http://{3}</b></p>
{4}</html>
)";

constexpr std::string_view cards_style =
    "body{font:10pt system-ui,sans-serif;margin:0;color:#000;background:#fff}"
    "article{display:inline-flex;align-items:center;gap:2mm;box-sizing:border-box;width:90mm;"
    "min-height:50mm;padding:2mm;border:1px dashed #888;vertical-align:top;break-inside:avoid}"
    "svg{flex:none;width:36mm}h2{font-size:14pt;margin:0}h2,p{overflow-wrap:anywhere}"
    "p{margin:1mm 0}b{font:bold 13pt ui-monospace,monospace;white-space:nowrap}";

constexpr std::string_view cards_page = R"(<!doctype html>
<html lang="en"><meta charset="utf-8">
<title>{0}</title>
<style>{1}</style>
{2}
</html>
)";

constexpr std::string_view one_card =
    "<article>{0}<div><h2 dir=\"auto\">{1}</h2><p>{2}</p><p><b>{3}</b></p>"
    "<p>Scan it, or type it at http://{4}</p><p>Keep it to yourself.</p></div></article>";

std::string svg_of(const site::QrCode& code) {
  std::string squares;
  for (std::size_t y = 0; y < code.size(); ++y) {
    for (std::size_t x = 0; x < code.size(); ++x) {
      if (code[y][x] == '1') squares += fmt::format("M{} {}h1v1h-1z", x, y);
    }
  }
  return fmt::format(R"(<svg role="img" aria-label="QR code" shape-rendering="crispEdges" )"
                     R"(viewBox="0 0 {0} {0}"><path d="{1}"/></svg>)",
                     code.size(), squares);
}

std::string address_on_sheet(const control::Report& report) {
  if (!report.has_address)
    throw std::runtime_error{"this box has no network address yet, so a sheet would lead nowhere"};
  return html_text(client::address_text({report.join.host, report.join.port}));
}

void say_written(const std::filesystem::path& file) {
  std::cerr << "Wrote " << file.string() << ". Open it in a browser to print it.\n";
}

}  // namespace

void write_wall_sheet(const std::filesystem::path& file, const control::Report& report) {
  const std::string pin =
      report.join.pin ? fmt::format("<p>PIN <b>{}</b></p>\n", html_text(*report.join.pin)) : "";
  os::write_file(file, fmt::format(sheet_page, html_text(report.name), sheet_style,
                                   svg_of(site::qr_code(browser_address(report.join))),
                                   address_on_sheet(report), pin));
  say_written(file);
}

void write_card_sheet(const std::filesystem::path& file, const control::Report& report,
                      const std::vector<protocol::PlayerCard>& cards) {
  const std::string address = address_on_sheet(report);
  const std::string link = protocol::browser_address({report.join.host, report.join.port}) + "#c=";
  std::string articles;
  for (const auto& [player, card] : cards) {
    articles += fmt::format(one_card, svg_of(site::qr_code(link + card)), html_text(player.name),
                            html_text(report.name + ", #" + player.id),
                            html_text(terminal::grouped_card(card)), address);
  }
  constexpr mode_t for_owner = S_IRUSR | S_IWUSR;
  const os::OpenFile sheet{file, O_WRONLY | O_CREAT | O_TRUNC, for_owner};
  if (std::filesystem::is_regular_file(file))
    sheet.check(::fchmod(sheet.descriptor(), for_owner) == 0, "protect");
  sheet.write(fmt::format(cards_page, html_text(report.name), cards_style, articles));
  say_written(file);
}

}  // namespace battisi::cli
