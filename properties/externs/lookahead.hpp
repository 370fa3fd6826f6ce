// A program answers far more cases a second in a stream than one at a time. So cases are held back in blocks, and a
// prefetcher runs each block first, only to learn which calls it will make.
#pragma once

#include <assay/properties/sweep/slice.hpp>

namespace assay {

/// A walk on which the answers that a case needs are waiting when its visitor comes to it. It is plain `walk_layers` if
/// the claim calls no outside program, or calls one where an engine would remember the prefetcher's guesses.
/// `limits` are those of one case.
SliceWalk walk_with_lookahead(const Program& program, const Claim& claim, Route route, ExternSolvers* solvers,
                              const Limits& limits);

}  // namespace assay
