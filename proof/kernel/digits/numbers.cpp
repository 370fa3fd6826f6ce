// Integer terms. One that is not linear gets tracks of its own, which are bound again around each comparison that it is
// in. A number of either sign is the difference of two tracks.
#include <assay/core/assert.hpp>
#include <assay/core/stack.hpp>
#include <assay/proof/kernel/digits/encoder.hpp>
#include <assay/proof/kernel/digits/tuning.hpp>

#include <algorithm>
#include <bit>

namespace assay::proof::digits {
namespace {

bool is_never_negative(Term term) { return term->least && *term->least >= 0; }

Valued negated(const Valued& value) { return Valued().plus(value, -1); }

}  // namespace

Valued Valued::plus(const Valued& other, const Integer& weight) const {
  Valued sum = {form.plus(other.form, weight), definitions};
  for (const Definition& definition : other.definitions) {
    if (std::ranges::count(sum.definitions, definition.tracks, &Definition::tracks) == 0)
      sum.definitions.push_back(definition);
  }
  return sum;
}

Id Encoder::given(const std::vector<Valued>& values, Id body) {
  Valued all;
  for (const Valued& value : values) all = all.plus(value);
  for (const auto& [tracks, relation] : all.definitions) {
    const auto is_read = [&](Track track) { return relations_.free_tracks(body).contains(track); };
    if (std::ranges::any_of(tracks, is_read)) body = relations_.exists(tracks, relations_.all({relation, body}));
  }
  return body;
}

Valued Encoder::define(bool is_natural, const std::function<Id(const Linear&)>& relation) {
  const Track above = relations_.new_track();
  if (is_natural) return {Linear::of(above), {{{above}, relation(Linear::of(above))}}};
  const Track below = relations_.new_track();
  const Linear form = Linear::of(above).minus(Linear::of(below));
  const Id is_reduced = relations_.any({relations_.is(above, 0), relations_.is(below, 0)});
  return {form, {{{above, below}, relations_.all({is_reduced, relation(form)})}}};
}

Valued Encoder::define_track(const std::function<Id(Track)>& relation) {
  return define(true, [&](const Linear& form) { return relation(Valued{form}.track()); });
}

Valued Encoder::chosen(bool is_natural, Id condition, const Valued& yes, const Valued& no) {
  return define(is_natural || (yes.form.has_no_sign() && no.form.has_no_sign()), [&](const Linear& value) {
    return relations_.choose(condition, is_zero(yes.plus(value, -1)), is_zero(no.plus(value, -1)));
  });
}

Valued Encoder::clamped(const Valued& value) {
  const bool is_track =
      value.form.factors.size() == 1 && value.form.factors.begin()->second == 1 && value.form.constant == 0;
  return is_track ? value
                  : chosen(true, value.form.has_no_sign() ? relations_.truth(true) : is_natural(value), value, {});
}

Valued Encoder::magnitude(const Valued& value) {
  return value.form.has_no_sign() ? clamped(value) : chosen(true, is_natural(value), value, negated(value));
}

Valued Encoder::argument(Term term) {
  if (!arguments_.contains(term)) arguments_.emplace(term, clamped(valued(term)));
  return arguments_.at(term);
}

Valued Encoder::valued(const Combination& combination) {
  Valued sum = {Linear::number(combination.constant)};
  for (const auto& [term, factor] : combination.terms) sum = sum.plus(valued(term), factor);
  return sum;
}

Valued Encoder::valued(Term term) {
  if (is_place(term)) throw Unencodable();
  if (term->kind == Kind::variable) return variable(term);
  if (term.is_number() || term->kind == Kind::sum) return valued(combination_of(term));
  const auto [entry, is_new] = values_.try_emplace(term);
  if (is_new)
    entry->second =
        with_stack_room([&] { return term->kind == Kind::application ? application(term) : operation(term); });
  if (!entry->second) throw Unencodable();
  return *entry->second;
}

Valued Encoder::unknown(Term term) {
  if (!std::ranges::all_of(term->variables, [&](Term variable) { return goal_->mentions(variable); }))
    throw Unencodable();
  // Two values of one function are not free of each other.
  if (!unknown_symbols_.insert(term->symbol).second || term->symbol->digital != Digital::none)
    encoding_.is_exact = false;
  ++encoding_.unknowns;
  const Linear value = Linear::of(relations_.new_track());
  return {term->is_boolean() ? value : value.minus(Linear::of(relations_.new_track()))};
}

Term Encoder::without_sign_test(Term term) const {
  const bool tests_a_sign = term->kind == Kind::choice && term->operands[0]->kind == Kind::is_natural;
  return tests_a_sign && function(term->operands[0]->operands[0]) == Digital::power ? term->operands[1] : term;
}

Valued Encoder::operation(Term term) {
  const Terms& operands = term->operands;
  if (without_sign_test(term) != term) return valued(without_sign_test(term));
  if (term->kind == Kind::choice)
    return chosen(is_never_negative(term), exact(operands[0]), valued(operands[1]), valued(operands[2]));
  if (term->kind == Kind::minimum || term->kind == Kind::maximum) {
    const Valued left = valued(operands[0]);
    const Valued right = valued(operands[1]);
    const Id is_left = is_natural(term->kind == Kind::maximum ? left.plus(right, -1) : right.plus(left, -1));
    return chosen(is_never_negative(term), is_left, left, right);
  }
  if (term->kind == Kind::remainder && function(operands[1]) == Digital::power)
    return low_digits(valued(operands[0]), valued(operands[1]));
  if (term->kind == Kind::product || !operands[1].is_number() || operands[1]->number <= 0) throw Unencodable();
  const Integer& divisor = operands[1]->number;
  if (term->kind == Kind::remainder) return remainder(combination_of(operands[0]), divisor);
  ASSAY_ASSERT(term->kind == Kind::quotient);
  if (std::optional<Valued> of_root = root_quotient(operands[0], divisor)) return *of_root;
  return quotient(valued(operands[0]), divisor, is_never_negative(term));
}

Valued Encoder::quotient(const Valued& dividend, const Integer& divisor, bool is_natural) {
  return define(is_natural || dividend.form.has_no_sign(), [&](const Linear& times) {
    const Linear rest = dividend.form.plus(times, -divisor);
    return given({dividend},
                 relations_.all({relations_.is_natural(rest), relations_.less(rest, Linear::number(divisor))}));
  });
}

Valued Encoder::common_digits(const Valued& left, const Valued& right) {
  return define_track([&](Track common) {
    return given({left, right},
                 relations_.of_digits(Relation::Kind::common_digits, {left.track(), right.track(), common}));
  });
}

Valued Encoder::shifted(Valued track, const Integer& places) {
  if (places > tuning::longest_shift) throw Unencodable();
  for (Integer place = 0; place < places; ++place) {
    track = define_track([&](Track longer) {
      return given({track}, relations_.of_digits(Relation::Kind::shifted, {track.track(), longer}));
    });
  }
  return track;
}

Valued Encoder::low_digits(const Valued& number, const Valued& power) {
  const Linear one = Linear::number(1);
  const Valued mask = clamped(power.plus(one, -1));
  Valued of_natural = common_digits(clamped(number), mask);
  if (number.form.has_no_sign()) return of_natural;
  // The digits of -n - 1 are the others.
  return chosen(true, is_natural(number), of_natural,
                mask.plus(common_digits(clamped(negated(number.plus(one))), mask), -1));
}

Valued Encoder::application(Term term) {
  const Terms& operands = term->operands;
  switch (function(term)) {
    case Digital::none: return unknown(term);
    case Digital::bit_and: return common_digits(argument(operands[0]), argument(operands[1]));
    case Digital::power: return unit_at(operands[1]);
    case Digital::isqrt: return *root_quotient(term, 1);
    case Digital::fibonacci: {
      std::vector<Id> positive;
      for (PlaceCase& each : cases_of(operands[0])) {
        --each.sum.constant;
        positive.push_back(relations_.all({each.condition, compare_places(each.sum, false)}));
      }
      return chosen(true, relations_.any(positive), unit_at(operands[0], -2), {});
    }
    case Digital::binary_digit:
    case Digital::zeckendorf_digit:
      return chosen(true, is_zero(common_digits(argument(operands[0]), unit_at(operands[1]))), {}, {Linear::number(1)});
    case Digital::binary_state:
    case Digital::zeckendorf_state:
      return spelled(term->symbol->transitions.size(), [&](std::size_t state) {
        std::vector<bool> states(term->symbol->transitions.size());
        states[state] = true;
        return in_state(term, states);
      });
    case Digital::popcount:
    case Digital::bit_length:
    case Digital::valuation:
    case Digital::zeckendorf_length: throw Unencodable();
  }
  ASSAY_UNREACHABLE();
}

Valued Encoder::spelled(const Integer& count, const std::function<Id(std::size_t)>& holds) {
  if (count > tuning::most_spelled_values) throw Unencodable();
  return define_track([&](Track track) {
    std::vector<Id> cases;
    for (std::size_t value = 0; count > value; ++value)
      cases.push_back(relations_.all({relations_.is(track, value), holds(value)}));
    return relations_.any(cases);
  });
}

Id Encoder::has_ones(const Valued& track, const std::vector<bool>& counts, std::size_t again) {
  Table table = {{}, counts};
  for (std::size_t ones = 0; ones < counts.size(); ++ones)
    table.next.push_back({ones, ones + 1 < counts.size() ? ones + 1 : again});
  return given({track}, relations_.accepted(table, {track.track()}));
}

/// Of counts, places and quotients by powers of two, an automaton knows only the residues.
Valued Encoder::congruent(Term term, const Integer& modulus) {
  term = without_sign_test(term);
  if (modulus > tuning::most_spelled_values) return valued(term);
  const std::size_t residues = static_cast<std::size_t>(*modulus.to_int64());
  if (function(term) == Digital::popcount) {
    return spelled(modulus, [&](std::size_t residue) {
      std::vector<bool> counts(residues);
      counts[residue] = true;
      return has_ones(argument(term->operands[0]), counts, 0);
    });
  }
  if (is_place(term)) {
    const Valued unit = unit_of(term);
    return spelled(modulus, [&](std::size_t residue) {
      // From the 1 on, the state is one more than the digits since.
      Table table = {{{0, 1}}, std::vector<bool>(residues + 1)};
      for (std::size_t since = 1; since <= residues; ++since)
        table.next.push_back({since % residues + 1, since % residues + 1});
      table.accepts[residue + 1] = true;
      return given({unit}, relations_.accepted(table, {unit.track()}));
    });
  }
  if (has_places(term)) {
    return spelled(modulus, [&](std::size_t residue) {
      std::vector<Id> cases;
      for (const PlaceCase& each : cases_of(term)) {
        const Id has_it = is_zero(remainder(each.sum, modulus).plus({Linear::number(residue)}, -1));
        cases.push_back(relations_.all({each.condition, has_it}));
      }
      return relations_.any(cases);
    });
  }
  if (term->kind == Kind::quotient && function(term->operands[1]) == Digital::power && std::has_single_bit(residues)) {
    const Valued power = valued(term->operands[1]);
    const Valued low = low_digits(valued(term->operands[0]), Valued().plus(power, modulus));
    return spelled(modulus, [&](std::size_t residue) {
      const Linear rest = low.form.plus(power.form, -Integer(residue));
      return given({low, power}, relations_.all({relations_.is_natural(rest), relations_.less(rest, power.form)}));
    });
  }
  return valued(term);
}

Valued Encoder::remainder(const Combination& dividend, const Integer& modulus) {
  Valued sum = {Linear::number(dividend.constant)};
  for (const auto& [term, factor] : dividend.terms) sum = sum.plus(congruent(term, modulus), factor);
  // With no negative coefficient, the quotient is a natural number.
  const auto reduced = [&](const Integer& number) { return (number % modulus + modulus) % modulus; };
  Linear form = Linear::number(reduced(sum.form.constant));
  for (const auto& [track, factor] : sum.form.factors) form = form.plus(Linear::of(track), reduced(factor));
  return define(true, [&](const Linear& rest) {
    const Track times = relations_.new_track();
    const Id divides = relations_.all({relations_.less(rest, Linear::number(modulus)),
                                       relations_.is_zero(form.minus(rest).plus(Linear::of(times), -modulus))});
    return given({sum}, relations_.exists({times}, divides));
  });
}

}  // namespace assay::proof::digits
