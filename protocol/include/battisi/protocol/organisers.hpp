// Organisers' requests, as one type. A server has them if ServerInfo::features has "organiser".
#pragma once

#include <variant>

#include "battisi/protocol/catalogue.hpp"

namespace battisi::protocol {

template <class T>
concept IsAdminRequest = IsRequest<T> && T::type.starts_with("admin_");

namespace lists {
template <class T>
using IfAdminRequest = If<IsAdminRequest<T>, T>;
}  // namespace lists

namespace admin {

// Later versions add alternatives, so give a visitor a default.
using Request = lists::Derived<std::variant, Catalogue, lists::IfAdminRequest>;

}  // namespace admin
}  // namespace battisi::protocol
