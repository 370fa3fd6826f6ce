// The limits on a stored certificate, and on checking it.
#pragma once

#include <assay/proof/backends/discharge.hpp>

#include <cstddef>
#include <cstdint>

namespace assay::proof::tuning {

/// Bytes of one file.
inline constexpr std::uint64_t largest_stored_file = std::uint64_t{128} << 20;
/// Characters of a user's name that a file's name keeps.
inline constexpr std::size_t longest_file_name = 80;
/// Any count in a manifest, and the digits of a witness.
inline constexpr std::size_t greatest_count = 100'000;
/// Levels of its JSON.
inline constexpr int deepest_manifest = 64;
/// Cases of one split.
inline constexpr std::size_t most_cases_of_a_goal = 100'000;
/// The reference's work in running a finite claim again.
inline constexpr std::uint64_t work_of_exhaustion = 20'000'000'000;
/// For cvc5, which may find an obligation much harder than Z3 did.
inline constexpr EffortLimits generous_effort{.per_question = 40'000'000, .in_all = UINT64_MAX, .cases = 3000};

}  // namespace assay::proof::tuning
