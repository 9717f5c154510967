#pragma once

#include "battisi/protocol/one_of.hpp"
