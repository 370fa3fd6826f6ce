// MONA reads the least significant digit first and adds by carries, so it shares no construction with assay's own
// automata. Constants are written as sets, since `pconst` wraps round.
#include <assay/core/assert.hpp>
#include <assay/proof/backends/mona_script.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <functional>
#include <span>

namespace assay::proof::digits {
namespace {

constexpr std::string_view digits_of_one_bit = R"(pred same(var2 x, y) = x = y;
pred below(var2 x, y) = ex1 top: top in y & top notin x & all1 t: t > top => (t in x <=> t in y);
pred shifted(var2 x, y) = y = x + 1;
pred one(var2 x) = ex1 t: x = {t};
)";

/// A number is then two sets: the places of its digits' low bits, and those of their high bits.
constexpr std::string_view digits_of_two_bits = R"(pred same(var2 x, xh, y, yh) = x = y & xh = yh;
pred below(var2 x, xh, y, yh) = ex1 top:
  (top in yh & top notin xh | (top in yh <=> top in xh) & top in y & top notin x) &
  all1 t: t > top => ((t in x <=> t in y) & (t in xh <=> t in yh));
pred shifted(var2 x, xh, y, yh) = y = x + 1 & yh = xh + 1;
)";

constexpr std::string_view binary_sums = R"(pred number(var2 x) = true;
pred sum(var2 x, y, z) = ex2 c: 0 notin c & all1 t:
  (t in z <=> (t in x <=> (t in y <=> t in c))) & (t + 1 in c <=> (t in x & t in y | t in c & (t in x | t in y)));
)";

bool has_two_bits(Numeration numeration) { return greatest_digit(numeration) > 1; }

/// The sets of a number.
std::string sets_named(std::string_view name, Numeration numeration) {
  return has_two_bits(numeration) ? fmt::format("{0}, {0}h", name) : std::string(name);
}

std::string has_digit(std::string_view name, std::string_view place, int digit, Numeration numeration) {
  const std::string low = fmt::format("{} {} {}", place, digit % 2 == 1 ? "in" : "notin", name);
  return has_two_bits(numeration) ? fmt::format("{} & {} {} {}h", low, place, digit >= 2 ? "in" : "notin", name) : low;
}

std::string rule_of_numbers(Numeration numeration) {
  if (!has_two_bits(numeration)) return "pred number(var2 x) = all1 t: t in x => t + 1 notin x;\n";
  const int greatest = greatest_digit(numeration);
  return fmt::format("pred number(var2 x, xh) = ~({}) & all1 t: ({} => {}){};\n",
                     has_digit("x", "0", greatest, numeration), has_digit("x", "t + 1", greatest, numeration),
                     has_digit("x", "t", 0, numeration), greatest == 2 ? " & ~(t in x & t in xh)" : "");
}

/// With g the greatest digit, x + y = z if there are carries of -1, 0 or 1 with x + y - z = c(t) - g c(t + 1) - c(t +
/// 2) at each place, and those that leave the last place are worth nothing. A test has MONA show that these reach each
/// sum.
std::string sums_by_two_carries(Numeration numeration) {
  const auto carry = [](std::string_view place, int value) {
    return fmt::format("{0} {1} up & {0} {2} down", place, value > 0 ? "in" : "notin", value < 0 ? "in" : "notin");
  };
  const int digits = greatest_digit(numeration) + 1;
  std::vector<std::string> cases;
  for (int column = 0; column < digits * digits * digits; ++column) {
    const int x = column % digits;
    const int y = column / digits % digits;
    const int z = column / digits / digits;
    for (int carries = 0; carries < 9; ++carries) {
      const int next = carries % 3 - 1;
      const int after = carries / 3 - 1;
      const int own = x + y - z + (digits - 1) * next + after;
      if (std::abs(own) > 1) continue;
      cases.push_back(fmt::format("{} & {} & {} & {} & {} & {}", has_digit("x", "t", x, numeration),
                                  has_digit("y", "t", y, numeration), has_digit("z", "t", z, numeration),
                                  carry("t", own), carry("t + 1", next), carry("t + 2", after)));
    }
  }
  return fmt::format(
      "pred sum(var2 {0}, {1}, {2}) = number({0}) & number({1}) & number({2}) & ex2 up, down:\n  {3} & all1 t:\n  "
      "{4};\n",
      sets_named("x", numeration), sets_named("y", numeration), sets_named("z", numeration),
      has_two_bits(numeration) ? carry("0", 0) : "(0 in up <=> 1 in down) & (0 in down <=> 1 in up)",
      fmt::join(cases, " |\n  "));
}

std::string arithmetic_of(Numeration numeration) {
  return fmt::format("ws1s;\n{}{}", has_two_bits(numeration) ? digits_of_two_bits : digits_of_one_bit,
                     numeration == Numeration::binary ? std::string(binary_sums)
                                                      : rule_of_numbers(numeration) + sums_by_two_carries(numeration));
}

std::string sets_of(const Digits& digits, Numeration numeration) {
  const auto with_bit = [&](int bit) -> std::string {
    std::vector<std::size_t> places;
    for (std::size_t place = 0; place < digits.size(); ++place) {
      if ((digits[place] & bit) != 0) places.push_back(place);
    }
    return places.empty() ? "empty" : fmt::format("{{{}}}", fmt::join(places, ", "));
  };
  return has_two_bits(numeration) ? with_bit(1) + ", " + with_bit(2) : with_bit(1);
}

template <class Range>
std::vector<std::string> set_names(const Range& tracks, Numeration numeration = Numeration::binary) {
  std::vector<std::string> names;
  names.reserve(tracks.size());
  for (const Track track : tracks) names.push_back(sets_named(fmt::format("x{}", track), numeration));
  return names;
}

/// Each side is added up two numbers at a time.
std::string linear_text(const Relation& relation, Numeration numeration) {
  std::string text;
  std::size_t sums = 0;
  const auto add = [&](const std::string& left, const std::string& right) {
    if (left == sets_of({}, numeration)) return right;
    std::string sum = sets_named(fmt::format("s{}", ++sums), numeration);
    text += fmt::format("ex2 {0}: sum({1}, {2}, {0}) & ", sum, left, right);
    return sum;
  };
  const auto side = [&](std::int64_t sign) {
    std::string total = sets_of(digits_of(std::max<std::int64_t>(sign * relation.constant, 0), numeration), numeration);
    const std::vector<std::string> names = set_names(relation.tracks, numeration);
    for (std::size_t i = 0; i < names.size(); ++i) {
      std::string multiple = names[i];
      for (std::int64_t times = sign * relation.coefficients[i]; times > 0; times /= 2) {
        if (times % 2 == 1) total = add(total, multiple);
        if (times > 1) multiple = add(multiple, multiple);
      }
    }
    return total;
  };
  const std::string added = side(1);
  const std::string taken = side(-1);
  return fmt::format("{}{}({}, {})", text, relation.kind == Relation::Kind::equation ? "same" : "~below", added, taken);
}

/// A decision tree: `leaf` takes the tests' truths as a binary number, and gives "false" for one that is ruled out.
std::string decided_by(std::span<const std::string> tests, const std::function<std::string(std::size_t)>& leaf,
                       std::size_t above = 0) {
  if (tests.empty()) return leaf(above);
  std::string no = decided_by(tests.subspan(1), leaf, 2 * above);
  const std::string yes = decided_by(tests.subspan(1), leaf, 2 * above + 1);
  return yes == no ? no : fmt::format("({0} & {1} | ~({0}) & {2})", tests[0], yes, no);
}

/// Sets hold the bits of the state that the table is in after each place. Above all digits, that is 0.
std::string table_text(const Relation& relation) {
  const Table& table = relation.table;
  std::vector<std::string> sets;
  while ((table.next.size() - 1) >> sets.size() != 0 || sets.empty()) sets.push_back(fmt::format("q{}", sets.size()));
  const auto tests = [](std::string_view place, std::vector<std::string> names) {
    for (std::string& name : names) name = fmt::format("{} in {}", place, name);
    return names;
  };
  const auto step = [&](std::size_t state) -> std::string {
    if (state >= table.next.size()) return "false";
    return decided_by(tests("t", set_names(relation.tracks)), [&](std::size_t column) {
      return decided_by(tests("t", sets),
                        [&](std::size_t next) { return next == table.next[state][column] ? "true" : "false"; });
    });
  };
  const auto accepts = [&](std::size_t state) {
    return state < table.next.size() && table.accepts[state] ? "true" : "false";
  };
  return fmt::format("ex2 {}: {} & all1 t: {}", fmt::join(sets, ", "), decided_by(tests("0", sets), accepts),
                     decided_by(tests("t + 1", sets), step));
}

class MonaWriter {
 public:
  explicit MonaWriter(const Relations& relations) : relations_(relations), numeration_(relations.numeration()) {}

  std::string script(Id goal) const {
    ASSAY_ASSERT(relations_.free_tracks(goal).empty());
    std::vector<bool> is_needed(goal + 1);
    is_needed[goal] = true;
    for (Id id = goal + 1; id-- > 0;) {
      for (const Id part : relations_[id].parts) is_needed[part] = is_needed[part] || is_needed[id];
    }
    std::string text = arithmetic_of(numeration_);
    for (Id id = 0; id <= goal; ++id) {
      const std::vector<std::string> names = set_names(relations_.free_tracks(id), numeration_);
      if (is_needed[id])
        text += fmt::format("pred r{}({}{}) = {};\n", id, names.empty() ? "" : "var2 ", fmt::join(names, ", "),
                            body(relations_[id]));
    }
    return text + call(goal) + ";\n";
  }

 private:
  std::string call(Id id) const {
    return fmt::format("r{}({})", id, fmt::join(set_names(relations_.free_tracks(id), numeration_), ", "));
  }

  std::string body(const Relation& relation) const {
    const std::vector<std::string> x = set_names(relation.tracks, numeration_);
    switch (relation.kind) {
      case Relation::Kind::negation: return "~" + call(relation.parts[0]);
      case Relation::Kind::conjunction: {
        std::string text;
        for (const Id part : relation.parts) text += (text.empty() ? "" : " & ") + call(part);
        return text.empty() ? "true" : text;
      }
      case Relation::Kind::exists: return fmt::format("ex2 {0}: number({0}) & {1}", x[0], call(relation.parts[0]));
      case Relation::Kind::equation:
      case Relation::Kind::inequality: return linear_text(relation, numeration_);
      case Relation::Kind::constant: return fmt::format("same({}, {})", x[0], sets_of(relation.digits, numeration_));
      case Relation::Kind::common_digits: return fmt::format("{} = {} inter {}", x[2], x[0], x[1]);
      case Relation::Kind::unit: return "one(" + x[0] + ")";
      case Relation::Kind::shifted: return fmt::format("shifted({}, {})", x[0], x[1]);
      case Relation::Kind::table: return table_text(relation);
    }
    ASSAY_UNREACHABLE();
  }

  const Relations& relations_;
  Numeration numeration_;
};

}  // namespace

std::string mona_script(const Relations& relations, Id goal) { return MonaWriter(relations).script(goal); }

}  // namespace assay::proof::digits
