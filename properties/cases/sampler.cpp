// Uniform numbers almost never meet the coincidences at which claims fail. So a number is often an earlier one of the
// case, a sum of two, or a constant of the claim, nudged by up to two. Ranges are worked out in order, as the
// enumerator does, so every sample is a case.
#include <assay/core/errors.hpp>
#include <assay/language/dependencies.hpp>
#include <assay/properties/cases/domain.hpp>
#include <assay/properties/cases/sampler.hpp>
#include <assay/properties/generators.hpp>
#include <assay/properties/tuning.hpp>

#include <algorithm>
#include <numeric>

namespace assay {
namespace {

bool is_constant_arithmetic(const Expr& expr) {
  if (expr.op == Op::integer) return true;
  const bool arithmetic =
      expr.op == Op::add || expr.op == Op::subtract || expr.op == Op::multiply || expr.op == Op::power;
  return arithmetic && std::ranges::all_of(expr.operands, is_constant_arithmetic);
}

std::size_t random_length(const Value& length) {
  if (length.integer() > tuning::longest_random_list) throw LimitReached("a random list would be too long");
  return static_cast<std::size_t>(*length.integer().to_int64());
}

Integer clamped(const Integer& number, const Integer& least, const std::optional<Integer>& greatest) {
  return std::max(least, greatest ? std::min(number, *greatest) : number);
}

// The least and the greatest of an integer variable, or of the elements of a list.
std::pair<Integer, std::optional<Integer>> ends_of(const Binder& binder, const List& range) {
  if (binder.kind == Binder::Kind::from) return {range[0].integer(), std::nullopt};
  if (range.size() == 1) return {0, std::nullopt};
  return {range[range.size() - 2].integer(), range.back().integer()};
}

bool has_no_value_in(const Binder& binder, const List& range) {
  switch (binder.kind) {
    case Binder::Kind::between: return range[0] > range[1];
    case Binder::Kind::element: return range[0].list().empty();
    case Binder::Kind::subsets: return range[1].integer() > range[0].list().size();
    case Binder::Kind::lists:
    case Binder::Kind::multisets: return range.size() == 3 && range[1] > range[2] && range[0].integer() > 0;
    case Binder::Kind::from:
    case Binder::Kind::partitions: break;
  }
  return false;
}

List nearest_partition(const List& wanted, Integer rest) {
  List parts;
  for (const Value& part : wanted) {
    if (part.integer() < 1 || part.integer() > rest) continue;
    parts.push_back(part);
    rest -= part.integer();
  }
  parts.resize(parts.size() + random_length(rest), 1);
  std::ranges::sort(parts);
  return parts;
}

// Takes each wanted element where it next stands, and whatever comes next where it does not.
List nearest_subset(const List& wanted, const List& elements, std::size_t count) {
  List chosen;
  for (auto next = elements.begin(); chosen.size() < count; chosen.push_back(*next++)) {
    const auto end = elements.end() - static_cast<std::ptrdiff_t>(count - chosen.size() - 1);
    const auto found = chosen.size() < wanted.size() ? std::find(next, end, wanted[chosen.size()]) : end;
    if (found != end) next = found;
  }
  return chosen;
}

Value nearest_value(const Value& wanted, const Binder& binder, const List& range) {
  if (binder.kind == Binder::Kind::element) {
    const List& elements = range[0].list();
    Value best = std::ranges::min(elements);
    for (const Value& element : elements) {
      if (element <= wanted && element > best) best = element;
    }
    return best;
  }
  if (binder.kind == Binder::Kind::partitions) return nearest_partition(wanted.list(), range[0].integer());
  if (binder.kind == Binder::Kind::subsets)
    return nearest_subset(wanted.list(), range[0].list(), random_length(range[1]));
  const auto [least, greatest] = ends_of(binder, range);
  if (!binder.type.is_list()) return clamped(wanted.integer(), least, greatest);
  // A list loses and gains elements at its front, where a multiset has its smallest.
  List list(wanted.list().rbegin(), wanted.list().rend());
  list.resize(random_length(range[0]), list.empty() ? Value(least) : list.back());
  std::ranges::reverse(list);
  for (Value& element : list) element = clamped(element.integer(), least, greatest);
  if (binder.kind == Binder::Kind::multisets) std::ranges::sort(list);
  return list;
}

// Stored and suggested values may be of any type.
bool has_shape(const Value& value, const Type& type) {
  if (!type.is_list()) return !type.is_integer() || value.is_integer();
  return value.is_list() &&
         std::ranges::all_of(value.list(), [&](const Value& each) { return has_shape(each, type.element()); });
}

}  // namespace

Sampler::Sampler(const Claim& claim, Engine& engine, const Limits& limits)
    : claim_(claim), engine_(engine), limits_(limits) {
  collect_landmarks();
}

void Sampler::collect_landmarks() {
  const auto note = [&](const Expr& node) {
    if (landmarks_.size() == tuning::most_landmarks || !is_constant_arithmetic(node)) return;
    try {
      Budget budget(Limits{.work = 1000});
      const Integer number = node.op == Op::integer ? node.number : engine_.evaluate(node, {}, budget).integer();
      if (number.bits() > 8 && number.bits() < 4096) landmarks_.push_back(number);
    } catch (...) {
      outcome_of_exception();  // Then it is no landmark.
    }
  };
  for_each_node(claim_.body, note);
  if (claim_.binders.where) for_each_node(*claim_.binders.where, note);
  for (const Function* function : dependencies_of(claim_).functions) for_each_node(function->body, note);
}

Sample Sampler::build(const Chooser& choose) {
  Sample sample;
  List frame(claim_.slots);
  Budget budget(limits_);
  try {
    for (const Binder& binder : claim_.binders.variables) {
      const List range = range_of(binder, frame, engine_, budget);
      const std::optional<Value> value = has_no_value_in(binder, range) ? std::nullopt : choose(binder.slot, range);
      if (!value) {
        sample.outcome.status = Status::excluded;
        break;
      }
      budget.charge(value->is_list() ? value->list().size() * 10 : 10);
      sample.values.push_back(frame[binder.slot] = *value);
    }
  } catch (...) {
    sample.outcome = outcome_of_exception();
  }
  work_ += budget.spent();
  return sample;
}

Sample Sampler::nearest(const List& values) {
  return build([&](std::size_t level, const List& range) -> std::optional<Value> {
    const Binder& binder = claim_.binders.variables[level];
    if (level >= values.size() || !has_shape(values[level], binder.type)) return std::nullopt;
    return nearest_value(values[level], binder, range);
  });
}

Sample Sampler::corner(std::uint64_t tops) {
  return build([&](std::size_t level, const List& range) -> Value {
    const Binder& binder = claim_.binders.variables[level];
    const bool top = (tops >> level % 64 & 1) != 0;
    if (binder.kind == Binder::Kind::element)
      return top ? std::ranges::max(range[0].list()) : std::ranges::min(range[0].list());
    if (binder.kind == Binder::Kind::partitions) return nearest_partition(top ? range : List(), range[0].integer());
    if (binder.kind == Binder::Kind::subsets) {
      const std::span<const Value> elements = range[0].list();
      const std::span<const Value> end =
          top ? elements.last(random_length(range[1])) : elements.first(random_length(range[1]));
      return List(end.begin(), end.end());
    }
    const auto [least, greatest] = ends_of(binder, range);
    const Value end = top && greatest ? *greatest : least;
    return binder.type.is_list() ? Value(List(random_length(range[0]), end)) : end;
  });
}

Sample Sampler::draw(rc::Random& random, const std::vector<std::uint64_t>& bits) {
  drawn_.clear();
  return build([&](std::size_t level, const List& range) {
    return draw_value(random, bits[level], claim_.binders.variables[level], range);
  });
}

Integer Sampler::draw_integer(rc::Random& random, std::uint64_t bits, const Integer& least,
                              const std::optional<Integer>& greatest) {
  const Integer reach = Integer(1) << bits;
  const Integer floor = clamped(-reach, least, greatest);
  const Integer ceiling = clamped(std::max(floor, Integer(0)) + reach, floor, greatest);
  const Integer nudge = gen::draw_below(random, 2) == 0 ? 0 : Integer(gen::draw_below(random, 5)) - 2;
  const std::uint64_t way = gen::draw_below(random, 12);
  Integer number = floor - 1;
  if (way < 3 && !drawn_.empty()) number = drawn_[gen::draw_below(random, drawn_.size())] + nudge;
  if (way == 3 && drawn_.size() > 1) number = drawn_[gen::draw_below(random, drawn_.size())] + drawn_.back() + nudge;
  if (way == 4 && !landmarks_.empty()) number = landmarks_[gen::draw_below(random, landmarks_.size())] + nudge;
  if (way > 4 && !greatest) number = (way > 9 ? floor : 0) + gen::draw_natural(random, bits);
  if (number < floor || number > ceiling) number = gen::draw_between(random, floor, ceiling);
  return drawn_.emplace_back(std::move(number));
}

std::optional<Value> Sampler::draw_value(rc::Random& random, std::uint64_t bits, const Binder& binder,
                                         const List& range) {
  const auto draw_index = [&](std::size_t count) {
    return static_cast<std::size_t>(*gen::draw_between(random, 0, count - 1).to_int64());
  };
  if (binder.kind == Binder::Kind::element) return range[0].list()[draw_index(range[0].list().size())];
  List list;
  if (binder.kind == Binder::Kind::partitions) {
    const std::size_t largest = 1 + draw_index(random_length(range[0]) + 1);
    for (std::size_t rest = random_length(range[0]); rest > 0; rest -= random_length(list.back())) {
      list.emplace_back(1 + draw_index(std::min(rest, largest)));
    }
    return nearest_partition(list, range[0].integer());
  }
  if (binder.kind == Binder::Kind::subsets) {
    const List& elements = range[0].list();
    const std::size_t count = random_length(range[1]);
    for (std::size_t i = 0; list.size() < count; ++i) {
      if (gen::draw_below(random, elements.size() - i) < count - list.size()) list.push_back(elements[i]);
    }
    return list;
  }
  const auto [least, greatest] = ends_of(binder, range);
  if (!binder.type.is_list()) return draw_integer(random, bits, least, greatest);
  for (std::size_t left = random_length(range[0]); left > 0; --left)
    list.emplace_back(draw_integer(random, bits, least, greatest));
  if (binder.kind == Binder::Kind::multisets) std::ranges::sort(list);
  return list;
}

}  // namespace assay
