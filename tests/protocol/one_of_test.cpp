#include "battisi/protocol/one_of.hpp"

#include <doctest/doctest.h>

#include <string>

#include "battisi/protocol/any.hpp"

namespace battisi::test {
namespace {

using Shared = std::shared_ptr<int>;
using Mixed = OneOf<int, std::string, Shared>;

static_assert(!std::is_constructible_v<Mixed, double>, "nothing is converted on the way in");
static_assert(std::is_nothrow_move_constructible_v<Mixed>, "or a growing vector would copy");

template <class... Handlers>
struct Several : Handlers... {
  using Handlers::operator()...;
};
using TakesInt = decltype([](int /*value*/) {});
using TakesShared = decltype([](const Shared& /*value*/) {});
using TakesAny = decltype([](const auto& /*value*/) {});
static_assert(one_of::has_no_stray_handler<Several<TakesInt, TakesAny>, int, std::string>);
static_assert(!one_of::has_no_stray_handler<Several<TakesShared, TakesAny>, int, std::string>);

TEST_CASE("a OneOf gives back only the type that it holds") {
  Mixed value;
  CHECK(value.get<int>() == 0);
  value = std::string{"bead"};
  CHECK(value.is<int, std::string>());
  CHECK_FALSE(value.is<int, Shared>());
  CHECK(value.get_if<int>() == nullptr);
  CHECK_THROWS_AS(value.get<int>(), std::bad_variant_access);
  CHECK(value.visit([]<class T>(const T& /*each*/) { return std::is_same_v<T, std::string>; }));
  CHECK(value.emplace<std::string>().empty());
}

TEST_CASE("a OneOf owns its value: copies are deep, and each is destroyed once") {
  const Shared counted = std::make_shared<int>();
  {
    Mixed first = counted;
    Mixed copy = first;
    CHECK(counted.use_count() == 3);
    copy.get<Shared>().reset();
    CHECK(first.get<Shared>() == counted);
    copy = first;
    first = 1;
    const Mixed moved = std::move(copy);
    CHECK(counted.use_count() == 2);
  }
  CHECK(counted.use_count() == 1);
}

TEST_CASE("a OneOf can be given a part of its own value") {
  Mixed value = std::string(100, 'x');
  value = value.get<std::string>();
  CHECK(value.get<std::string>() == std::string(100, 'x'));
}

TEST_CASE("a OneOf reaches into one that it holds") {
  using Nested = OneOf<char, OneOf<double, Mixed>>;
  Nested value{std::string{"bead"}};
  CHECK(value.get<Mixed>().get<std::string>() == "bead");
  value.get<std::string>() += "s";
  CHECK(*value.get_if<std::string>() == "beads");
  CHECK(value.get_if<int>() == nullptr);
  CHECK(Nested{'x'}.get_if<std::string>() == nullptr);
  CHECK_THROWS_AS(value.get<double>(), std::bad_variant_access);
}

TEST_CASE("requests and messages pass between variants and OneOfs") {
  using namespace protocol;
  const auto order = boxed<AnyClubRequest>(ClubRequest{admin::Kick{"p7"}});
  CHECK(order.get<AnyAdminRequest>().get<admin::Kick>().player == "p7");
  CHECK(type_of(order) == admin::Kick::type);
  const AnyMessage message = Announcement{"Tea"};
  CHECK(std::get<Announcement>(unboxed<ClubMessage>(message).value()).text == "Tea");
  CHECK_FALSE(unboxed<MessageBody>(message));
}

}  // namespace
}  // namespace battisi::test
