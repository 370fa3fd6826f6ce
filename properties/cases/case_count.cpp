// Counts from the last variable back. Where later ranges ignore a variable, its choices are a closed form and a factor;
// else they are summed one by one, remembered by the values that the later ranges read. So the cost is that of the
// variables which ranges depend on, and not of the cases.
#include <assay/core/errors.hpp>
#include <assay/core/stack.hpp>
#include <assay/language/dependencies.hpp>
#include <assay/properties/cases/case_count.hpp>
#include <assay/properties/tuning.hpp>

#include <algorithm>
#include <map>

namespace assay {
namespace {

class CaseCounter {
 public:
  CaseCounter(const Claim& claim, const Integer& bound, Engine& engine, Budget& budget)
      : binders_(claim.binders.variables),
        bound_(bound),
        engine_(engine),
        budget_(budget),
        frame_(claim.slots),
        read_from_(binders_.size() + 1),
        remembered_(binders_.size()) {
    for (std::size_t level = binders_.size(); level-- > 0;) {
      read_from_[level] = read_from_[level + 1];
      read_from_[level].erase(level);
      for (const Expr& operand : binders_[level].operands) read_from_[level].merge(free_slots(operand));
    }
  }

  /// The ways to go on from the variables before `level`.
  Integer count(std::size_t level) {
    if (level == binders_.size()) return 1;
    budget_.charge(tuning::work_per_count);
    List key;
    for (const std::size_t slot : read_from_[level]) key.push_back(frame_[slot]);
    if (const auto known = remembered_[level].find(key); known != remembered_[level].end()) return known->second;
    Integer total = count_afresh(level);
    if (remembered_[level].size() < tuning::most_remembered_counts) remembered_[level].emplace(std::move(key), total);
    return total;
  }

 private:
  struct Range {
    Integer least;
    Integer greatest;
    Integer length;
    List elements;

    Integer width() const { return greatest < least ? 0 : greatest - least + 1; }
  };

  Integer count_afresh(std::size_t level) {
    const std::optional<Range> range = range_at(binders_[level]);
    if (!range) return 0;
    const Binder::Kind kind = binders_[level].kind;
    if (!read_from_[level + 1].contains(level)) {
      const Integer choices = count_choices(kind, *range);
      return choices == 0 ? 0 : choices * count(level + 1);
    }
    if (kind != Binder::Kind::from && kind != Binder::Kind::between && kind != Binder::Kind::element) {
      List prefix;
      return count_completions(level, *range, prefix, 0);
    }
    Integer total = 0;
    for (Integer number = range->least; number <= range->greatest; ++number) total += count_with(level, number);
    for (const Value& element : std::set(range->elements.begin(), range->elements.end()))
      total += count_with(level, element);
    return total;
  }

  Integer count_with(std::size_t level, Value value) {
    frame_[level] = std::move(value);
    return count(level + 1);
  }

  std::optional<Range> range_at(const Binder& binder) {
    List values;
    try {
      for (const Expr& operand : binder.operands) values.push_back(engine_.evaluate(operand, frame_, budget_));
    } catch (const NoValue&) {
      return std::nullopt;
    }
    Range range{0, -1};
    switch (binder.kind) {
      case Binder::Kind::from: range = {values[0].integer(), bound_}; break;
      case Binder::Kind::between: range = {values[0].integer(), values[1].integer()}; break;
      case Binder::Kind::element: range.elements = values[0].list(); break;
      case Binder::Kind::subsets: range = {0, -1, values[1].integer(), values[0].list()}; break;
      case Binder::Kind::partitions: range = {1, values[0].integer(), values[0].integer()}; break;
      case Binder::Kind::lists:
      case Binder::Kind::multisets:
        range = binder.unbounded ? Range{0, bound_, values[0].integer()}
                                 : Range{values[1].integer(), values[2].integer(), values[0].integer()};
    }
    if (binder.unbounded) range = {std::max(range.least, -bound_), std::min(range.greatest, bound_), range.length};
    return range.length < 0 ? std::nullopt : std::optional(range);
  }

  /// A length that is to be looped over, once the budget has agreed to it.
  std::size_t affordable(const Integer& length) {
    const std::uint64_t steps = static_cast<std::uint64_t>(length.to_int64().value_or(INT64_MAX));
    Budget::require_list_length(steps);
    budget_.charge(steps);
    return steps;
  }

  Integer count_choices(Binder::Kind kind, const Range& range) {
    if (kind == Binder::Kind::from || kind == Binder::Kind::between) return range.width();
    if (kind == Binder::Kind::element) return std::set(range.elements.begin(), range.elements.end()).size();
    if (kind == Binder::Kind::partitions) return count_partitions(affordable(range.length));
    if (kind == Binder::Kind::subsets) return count_subsequences(range.elements, range.length);
    if (range.width() == 0) return range.length == 0 ? 1 : 0;
    Integer ways = 1;
    for (std::size_t i = 0, length = affordable(range.length); i < length; ++i) {
      budget_.charge(ways.words() * range.width().words());
      ways = kind == Binder::Kind::lists ? ways * range.width() : ways * (range.width() + i) / (i + 1);
    }
    return ways;
  }

  Integer count_partitions(std::size_t total) {
    budget_.charge(total * total);
    std::vector<Integer> ways(total + 1);
    ways[0] = 1;
    for (std::size_t part = 1; part <= total; ++part) {
      for (std::size_t sum = part; sum <= total; ++sum) ways[sum] += ways[sum - part];
    }
    return ways[total];
  }

  // Distinct ones: those that end in a value replace those that ended in it before.
  Integer count_subsequences(const List& elements, const Integer& length) {
    if (length > elements.size()) return 0;
    std::vector<Integer> ways(affordable(length) + 1);
    budget_.charge(ways.size() * elements.size() * 4);
    ways[0] = 1;
    std::map<Value, std::vector<Integer>> ending_in;
    for (const Value& element : elements) {
      std::vector<Integer>& earlier = ending_in.try_emplace(element, ways.size()).first->second;
      for (std::size_t size = ways.size() - 1; size > 0; --size) {
        ways[size] += ways[size - 1] - earlier[size];
        earlier[size] = ways[size - 1];
      }
    }
    return ways.back();
  }

  /// Sums over the lists that begin with `prefix`. `used` is how much of the sum, or of the elements, that has taken.
  Integer count_completions(std::size_t level, const Range& range, List& prefix, const Integer& used) {
    budget_.charge(tuning::work_per_count);
    const Binder::Kind kind = binders_[level].kind;
    if ((kind == Binder::Kind::partitions ? used : Integer(prefix.size())) == range.length) {
      budget_.charge(prefix.size());
      return count_with(level, prefix);
    }
    Budget::require_list_length(prefix.size() * 100);
    Integer total = 0;
    const auto extend = [&](const Value& element, const Integer& now_used) {
      prefix.push_back(element);
      total += with_stack_room([&] { return count_completions(level, range, prefix, now_used); });
      prefix.pop_back();
    };
    if (kind == Binder::Kind::subsets) {
      std::set<Value> seen;
      for (std::size_t i = *used.to_int64(); i + range.length - prefix.size() <= range.elements.size(); ++i) {
        if (seen.insert(range.elements[i]).second) extend(range.elements[i], i + 1);
      }
      return total;
    }
    const Integer greatest = kind == Binder::Kind::partitions ? range.length - used : range.greatest;
    for (Integer next = kind == Binder::Kind::lists || prefix.empty() ? range.least : prefix.back().integer();
         next <= greatest; ++next) {
      extend(next, used + next);
    }
    return total;
  }

  const std::vector<Binder>& binders_;
  const Integer& bound_;
  Engine& engine_;
  Budget& budget_;
  List frame_;
  /// For each level, the earlier variables that it and later ranges read.
  std::vector<std::set<std::size_t>> read_from_;
  std::vector<std::map<List, Integer>> remembered_;
};

}  // namespace

Integer count_cases(const Claim& claim, const Integer& bound, Engine& engine, Budget& budget) {
  return CaseCounter(claim, bound, engine, budget).count(0);
}

}  // namespace assay
