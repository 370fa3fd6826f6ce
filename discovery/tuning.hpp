// The constants that steer the search for a formula. The allowances that grow from round to round are in family.cpp.
#pragma once

#include <assay/discovery/formula.hpp>

namespace assay::discovery::tuning {

// The table.

/// Charged for each case, beside its evaluation.
inline constexpr std::uint64_t work_of_visit = 30;
/// For a counterexample and all its neighbours.
inline constexpr std::uint64_t work_of_counterexample = 100'000'000;
/// Drawn around it, to show the region that it lies in.
inline constexpr std::size_t neighbours_of_counterexample = 200;
/// A random case has at most so many bits more than the last one in order.
inline constexpr std::uint64_t most_random_bits = 16;
/// Once so many values in a row are too large for a table, the later ones will be too.
inline constexpr std::size_t most_oversized_in_a_row = 200;
/// A list of fixed length up to this counts as its elements.
inline constexpr std::size_t longest_spelled_list = 12;

// Choosing a formula.

/// After so many, a larger table is the better remedy.
inline constexpr std::size_t most_counterexamples_per_round = 6;
/// Of the formulas that pass their check, so many get a try at a proof.
inline constexpr std::size_t most_proof_attempts = 2;
/// How often a family fits again on the rows that it missed.
inline constexpr std::size_t most_refits = 5;
/// A smaller table is fitted whole, with no half kept for the test.
inline constexpr std::size_t fewest_rows_to_halve = 40;
/// The rows that each name and number of an integer formula needs as support.
inline constexpr std::size_t rows_per_integer_word = 2;
/// The same for a condition, whose rows each tell less.
inline constexpr std::size_t rows_per_boolean_word = 4;
/// A constant above so many times a formula's length is an outlier.
inline constexpr Number plausible_reach_per_word = 16;
/// A formula with an outlier needs a proof, or a check that reaches so many times as far.
inline constexpr Number reach_beyond_outlying_constant = 100;
/// Of two near misses, one that is so much longer must miss half as often.
inline constexpr std::size_t words_worth_twice_the_misses = 50;

// Holdout validation. Factors multiply the number of cases that were fitted.

/// With fewer cases a formula is turned down.
inline constexpr std::size_t least_holdout_factor = 4;
/// Validation goes this far,
inline constexpr std::size_t usual_holdout_factor = 16;
/// or takes this much work, even if less would be enough.
inline constexpr std::uint64_t usual_holdout_work = 200'000'000;
/// It looks this far for a rare value,
inline constexpr std::size_t most_holdout_factor = 1024;
/// with so many times the table's work.
inline constexpr std::uint64_t most_holdout_work_factor = 64;
/// How often each value must be predicted,
inline constexpr std::size_t least_predictions_of_value = 3;
/// unless the cases go so many times as far as its last occurrence.
inline constexpr std::size_t extinct_value_factor = 16;
/// With more values than this, none counts as a class of its own.
inline constexpr std::size_t most_tracked_values = 16;

// Families.

/// The longest period that is tried.
inline constexpr Number longest_period = 2'000;
/// The most terms that may depart from the period.
inline constexpr std::size_t most_exceptions = 400;
/// The longest period that is offered as a near miss, and the largest shift of a residue.
inline constexpr Number longest_near_period = 60;
/// A sequence ends before a wider gap between cases.
inline constexpr Number widest_gap = 64;
/// Of a polynomial.
inline constexpr Number highest_degree = 6;
/// Of a polynomial; this bounds the degree in many variables.
inline constexpr std::size_t most_monomials = 60;
/// Terms such as (a + 1) // 2 in one elimination.
inline constexpr std::size_t most_rounded_features = 160;
/// Residue classes that each get a polynomial.
inline constexpr std::size_t most_classes = 64;
/// Arguments of a minimum that each get a correction by regions.
inline constexpr std::size_t most_corrected_slopes = 3;
/// Those tried as tests in two variables.
inline constexpr std::size_t quadratic_forms = 60;
/// Terms of binary digits in one elimination.
inline constexpr std::size_t most_bit_features = 120;
/// The shortest nim-sums that are kept.
inline constexpr std::size_t most_nim_sums = 12;
/// Linear tests that may join a condition on binary digits.
inline constexpr std::size_t linear_forms_beside_bits = 12;

// Linear forms.

/// Weights up to this are enumerated.
inline constexpr Number largest_small_weight = 12;
/// Weights up to this are read off the table's differences,
inline constexpr Number largest_seen_weight = 1 << 12;
/// and so many of the commonest are kept for each length of step.
inline constexpr std::size_t seen_slopes_per_step = 6;
/// Of an enumerated form that is rounded down.
inline constexpr Number largest_divisor = 4;
/// The sample that votes on a form's constant.
inline constexpr std::size_t voting_rows = 120;
/// The bias toward short forms in that vote.
inline constexpr double votes_lost_per_word = 0.04;
/// The sample from which a nim-sum is solved.
inline constexpr std::size_t nim_sample_rows = 256;

// Minima and maxima.

/// The sample on which slopes are screened,
inline constexpr std::size_t screening_rows = 300;
/// and how many pass.
inline constexpr std::size_t screened_slopes = 150;
/// With fewer, the constants of the residue classes would only repeat the table.
inline constexpr std::size_t least_rows_per_class = 6;
/// The different constants of one slope.
inline constexpr std::size_t most_constants = 8;
/// The bias toward short slopes.
inline constexpr double touches_lost_per_word = 0.01;
/// A slope that leads the others by this much is alone at work.
inline constexpr Number clear_margin = 3;
/// The different values of one correction.
inline constexpr std::size_t most_corrections = 4;
/// Corrections come from rounding and from parities, so their moduli are small.
inline constexpr Number largest_correction_modulus = 4;

// The search for a rule.

/// The bias toward short rules among finished ones,
inline constexpr double merit_lost_per_word = 0.01;
/// and among those of the beam.
inline constexpr double gain_lost_per_word = 0.03;
/// The bonus of a rule that leaves no row for another.
inline constexpr double merit_of_taking_all = 1.25;

// Text.

/// Longer lines of a formula are broken.
inline constexpr std::size_t line_width = 112;
/// A sum with so many terms may get a name of its own.
inline constexpr std::size_t least_named_terms = 4;
/// In the account of a search that found nothing.
inline constexpr std::size_t longest_shown_formula = 100;

}  // namespace assay::discovery::tuning
