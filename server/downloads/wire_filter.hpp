// A choice of games, as a request carries it.
#pragma once

#include "battisi/protocol/exports.hpp"
#include "server/archive/filter.hpp"

namespace battisi::downloads {

protocol::request::Export request_for(const archive::Filter& filter);
Expected<archive::Filter, protocol::Error> filter_of(const protocol::request::Export& request);

protocol::Error bad_field(std::string field, const std::string& complaint);

}  // namespace battisi::downloads
