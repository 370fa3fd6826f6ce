#pragma once

#include <assay/model/ir/games.hpp>

namespace assay::model::ir {

/// Solves the position if its options are in the box, or soon can be; else the code goes on after it. It writes nothing
/// for rules that lead to other rules, or that ask for values themselves, and then returns false.
bool try_quick_pass(const Expansion& game);

}  // namespace assay::model::ir
