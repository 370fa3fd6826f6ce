#include <assay/core/text.hpp>
#include <assay/language/dependencies.hpp>
#include <assay/proof/lean/proofs/script.hpp>
#include <assay/proof/lean/tuning.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

namespace assay::lean {
namespace {

/// What else to unfold where a file mentions a word.
constexpr std::pair<std::string_view, std::string_view> lemmas_by_word[] = {
    {"min_of", "min_of"},
    {"max_of", "max_of"},
    {"index_of", "index_of"},
    {"sum", "sum, List.foldr_cons, List.foldr_nil"},
    {"count", "count, sum, List.foldr_cons, List.foldr_nil"},
    {"nim_add", "nim_add_nonneg"},
    {"slice", "slice"},
    {"replace", "replace"},
    {"subsets", "subsets, List.append_nil"},
    {"sorted", "sorted, place_nil, place_le, place_gt"},
};

void for_each_node_of(const Claim& claim, const std::function<void(const Expr&)>& visit) {
  const Dependencies dependencies = dependencies_of(claim);
  for_each_node(claim.body, visit);
  if (claim.binders.where) for_each_node(*claim.binders.where, visit);
  for (const Binder& binder : claim.binders.variables) {
    for (const Expr& operand : binder.operands) for_each_node(operand, visit);
  }
  for (const Function* function : dependencies.functions) for_each_node(function->body, visit);
  for (const Rules* rules : dependencies.rules) for_each_node(*rules, visit);
}

/// Lean runs through a line by itself unless it has a range with a variable end.
bool has_range(const Transition& move) {
  const std::vector<Binder>& binders = move.binders.variables;
  const auto is_range = [](const Binder& binder) {
    return binder.kind == Binder::Kind::between &&
           (binder.operands[0].op != Op::integer || binder.operands[1].op != Op::integer);
  };
  return std::ranges::any_of(binders, is_range) &&
         std::ranges::all_of(binders, [](const Binder& binder) { return binder.type.is_integer(); });
}

bool match(const Expr& shape, const Value& value, List& variables) {
  if (shape.op == Op::integer) return value == Value(shape.number);
  if (shape.op == Op::variable) {
    variables[shape.slot] = value;
    return true;
  }
  if (value.list().size() != shape.operands.size()) return false;
  for (std::size_t i = 0; i < shape.operands.size(); ++i) {
    if (!match(shape.operands[i], value.list()[i], variables)) return false;
  }
  return true;
}

}  // namespace

Texts Script::variables() const {
  Texts names;
  names.reserve(claim.binders.variables.size());
  for (const Binder& binder : claim.binders.variables) names.push_back({translator.local_name(binder.name)});
  return names;
}

std::vector<const Expr*> Script::questions() const {
  std::vector<const Expr*> found;
  for_each_node(body, [&](const Expr& node) {
    if (node.op != Op::attribute ||
        std::ranges::any_of(found, [&](const Expr* other) { return is_same(*other, node); }))
      return;
    const std::set<std::size_t> slots = free_slots(node);
    if (slots.empty() || *slots.rbegin() < claim.binders.variables.size()) found.push_back(&node);
  });
  return found;
}

std::int64_t Script::modulus() const {
  std::int64_t multiple = 1;
  for_each_node_of(claim, [&](const Expr& node) {
    if (node.op != Op::modulo && node.op != Op::floor_divide && node.op != Op::exact_divide) return;
    const Expr& divisor = node.operands[1];
    // A residue of a residue follows from that.
    if (node.operands[0].op == Op::modulo && node.operands[0].operands[1].op == Op::integer) return;
    if (divisor.op == Op::integer && divisor.number > 0 &&
        divisor.number * multiple <= tuning::largest_threshold * 1000)
      multiple = std::lcm(multiple, *divisor.number.to_int64());
  });
  return multiple;
}

std::string Script::finish() const {
  std::string tactics;
  std::int64_t cases = 1;
  const Texts names = variables();
  for (std::size_t i = 0; i < names.size(); ++i) {
    const Binder& binder = claim.binders.variables[i];
    const auto end = [&](std::size_t which) { return sampler.value_of(binder.operands[which], {}); };
    const bool is_short = binder.kind == Binder::Kind::between && free_slots(binder.operands[0]).empty() &&
                          free_slots(binder.operands[1]).empty() && end(0) && end(1) &&
                          (end(1)->integer() - end(0)->integer() + 1) * cases <= tuning::most_residue_cases;
    if (is_short && splits) {
      const Point ends = point_of({*end(0), *end(1)});
      cases *= ends[1] - ends[0] + 1;
      tactics += fmt::format("all_goals ({}; all_goals (intro e₀; subst e₀)); ", by_values(names[i], ends[0], ends[1]));
    } else if (splits && binder.type.is_integer() && modulus() > 1 && modulus() * cases <= tuning::most_residue_cases) {
      cases *= modulus();
      tactics += fmt::format("all_goals ({}); ", by_residues(names[i], modulus()));
    }
  }
  if (tactics.empty()) return "finish";
  return "all_goals (intros; " + tactics + "finish)";
}

std::string ProvedLemma::at(const Texts& values) const {
  return fmt::format("  have := {}\n  unfold {}.Case at this\n", applied(theorem, values).text,
                     theorem.substr(0, theorem.rfind('.')));
}

std::string Script::order_cases() const {
  const std::vector<List> cases = sampler.cases_of(claim.binders, tuning::samples);
  const Texts names = variables();
  std::string tactics;
  // From the last, since each replaces its later variable.
  for (std::size_t i = names.size(); i-- > 1;) {
    if (std::ranges::all_of(cases, [&](const List& each) { return each[i].is_integer() && each[i - 1] <= each[i]; }))
      tactics += fmt::format("order_cases {} {}; ", names[i - 1].text, names[i].text);
  }
  return tactics;
}

std::string Script::by_smaller_cases(const Text& measure, const std::string& expansion,
                                     const std::string& proof) const {
  std::string others;
  std::string tuple;
  std::string projections;
  std::string type;
  for (std::size_t i = 0; i < claim.binders.variables.size(); ++i) {
    others += fmt::format(" y₀{}", i);
    tuple += fmt::format("y₀{}, ", i);
    type += translator.type_name(claim.binders.variables[i].type) + " × ";
    projections += " x₀";
    for (std::size_t k = 0; k < i; ++k) projections += ".2";
    projections += ".1";
  }
  return fmt::format("def μ{} : List Int := {}\n\n", text.parameters, measure.text) + expansion +
         fmt::format(
             "theorem from_smaller{0} (ih₀ : ∀{2}, Falls (μ{1}) (μ{2}) → Case{2}) : Case{1} := by\n{3}"
             "theorem holds : ∀{2}, Case{2} := fun{2} =>\n"
             "  by_measure (X := {6}Unit) (C := fun x₀ => Case{4}) (fun x₀ => μ{4}) (μ{2}).length (fun _ => rfl)\n"
             "    (fun x₀ ih₀ => from_smaller{4} fun{2} => ih₀ ({5}())) ({5}())\n\n",
             text.parameters, text.arguments, others, proof, projections, tuple, type);
}

std::string Script::expansion(const std::vector<std::string>& more, const std::set<std::string>& hidden) const {
  std::vector<std::string> own = translator.definitions();
  std::erase_if(own, [&](const std::string& name) { return hidden.contains(name); });
  own.insert(own.end(), translator.rule_definitions().begin(), translator.rule_definitions().end());
  own.insert(own.end(), more.begin(), more.end());
  for (const auto& [word, group] : lemmas_by_word) {
    if (translator.has_written(word)) own.emplace_back(group);
  }
  own.emplace_back("$more₀,*");
  return fmt::format(
      "local macro_rules | `(tactic| expand_by $(side₀)? [$more₀,*] $(at₀)?) => `(tactic|\n  expand_with $(side₀)? "
      "[{}] $(at₀)?)\n\n",
      joined(own, ", "));
}

std::string Script::evaluation() const {
  std::vector<std::string> names(translator.definitions().rbegin(), translator.definitions().rend());
  std::vector<std::string> twins;
  const auto add = [&](std::string_view word, const std::vector<std::string>& unfolded, std::string_view rewrites) {
    if (!translator.has_written(word)) return;
    names.insert(names.end(), unfolded.begin(), unfolded.end());
    twins.emplace_back(rewrites);
  };
  add("finishes", {"losing", "grundy", "remoteness"}, "value_by_is_fast, finishes_is_fast");
  add("State", {"final", "period", "preperiod", "cycles"}, "runs_is_fast, ever_is_fast, least_is_fast");
  add("PuzzleState", {"can_search", "solution", "distance", "reachable", "is_finite", "longest", "always_ends"},
      "meets_is_fast, ever_is_fast, least_is_fast");
  add("ever", {}, "ever_is_fast, least_is_fast");
  std::string tactics;
  for (const std::string& name : names) tactics += fmt::format("(try delta {}); ", name);
  return fmt::format("{}(try simp only [{}]); all_goals decide +kernel", tactics, joined(twins, ", "));
}

std::string lemmas_of_steps(Translator& translator, const Type& state) {
  std::string lemmas = translator.rulebook_for(state) +
                       ", Traced, on_congr, on_stop, on_go, on_no_value, on_ite, stopped_eq, has_step_eq, "
                       "after_numeral, runs_for_numeral";
  for (const std::size_t id : translator.closure_of(state))
    lemmas += ", " + translator.constructor_of(translator.program().rules[id]) + ".injEq";
  return lemmas;
}

std::string by_values(const Text& term, std::int64_t least, std::int64_t greatest) {
  Texts values;
  std::string goals;
  for (std::int64_t value = least; value <= greatest; ++value) {
    values.push_back(numeral(value));
    goals += "?_, ";
  }
  return fmt::format("refine {} (by decide) (by omega) ⟨{}trivial⟩",
                     applied("by_values", {term, numeral(least), numeral(greatest), list_of(values)}).text, goals);
}

std::string by_residues(const Text& variable, std::int64_t modulus) {
  return by_values(infix(variable, "%", numeral(modulus), Level::product), 0, modulus - 1) +
         "; all_goals (intro r₀; expand [r₀, own_residue r₀, add_residue r₀, sub_residue r₀] at *)";
}

std::int64_t largest_numeral(const Claim& claim) {
  std::int64_t largest = 0;
  for_each_node_of(claim, [&](const Expr& node) {
    if (node.op == Op::integer && node.number.abs() <= tuning::largest_threshold)
      largest = std::max(largest, *node.number.abs().to_int64());
  });
  return largest;
}

std::optional<Family> Family::of(const Script& script, const Expr& subject) {
  if (subject.op != Op::construct) return std::nullopt;
  const std::vector<List> cases = script.sampler.cases_of(script.claim.binders, tuning::seeds * tuning::beam);
  std::set<std::size_t> seen;
  const std::function<bool(Expr&)> simplify = [&](Expr& part) {
    if (part.op == Op::builtin && part.builtin == Builtin::sorted) part = Expr(part.operands[0]);
    if (part.op == Op::variable) return part.type.is_integer() && seen.insert(part.slot).second;
    if (part.op == Op::list) return std::ranges::all_of(part.operands, simplify);
    std::set<std::optional<Value>> values;
    const Expr& kept = script.sampler.keep(part);
    for (const List& each : cases) values.insert(script.sampler.value_of(kept, each));
    if (values.size() != 1 || !*values.begin() || !part.type.is_integer()) return false;
    part = integer_expr((*values.begin())->integer());
    return true;
  };
  Family family;
  family.shape_ = subject;
  family.variables_ = script.claim.binders.variables.size();
  if (!std::ranges::all_of(family.shape_.operands, simplify) || seen.size() != family.variables_) return std::nullopt;
  return family;
}

Text instance_of(Translator& translator, const Expr& construction) {
  Texts arguments;
  arguments.reserve(construction.operands.size());
  for (const Expr& operand : construction.operands) arguments.push_back(translator.meaning_of(operand).value);
  return applied(translator.constructor_of(*construction.rules), arguments);
}

std::optional<List> Family::variables_of(const Instance& instance) const {
  List variables(variables_);
  if (instance.rules != rules().id || !match(shape_, instance.parameters, variables)) return std::nullopt;
  return variables;
}

std::pair<Text, Texts> Family::pattern(Translator& translator) const {
  Texts equations;
  const std::function<Text(const Expr&)> text_for = [&](const Expr& part) {
    if (part.op == Op::variable) return translator.value_of(part);
    if (part.op == Op::integer) {
      Text name{fmt::format("c₀{}", equations.size())};
      equations.push_back(relation(name, "=", numeral(part.number)));
      return name;
    }
    Texts parts;
    parts.reserve(part.operands.size());
    for (const Expr& operand : part.operands) parts.push_back(text_for(operand));
    return part.op == Op::list ? list_of(parts) : applied(translator.constructor_of(rules()), parts);
  };
  const Text whole = text_for(shape_);
  return {whole, equations};
}

std::string Family::function(const Script& script, const std::string& name, const std::string& type,
                             const Text& value) const {
  return fmt::format("def {} : {} → {}\n  | {} => {}\n  | _ => {}\n\n", name,
                     shape_.type.is_position() ? "Game" : "State", type, pattern(script.translator).first.text,
                     value.text, type == "Prop" ? "False" : "default");
}

std::string Family::set(const Script& script, const Text& condition) const {
  const Texts equations = pattern(script.translator).second;
  Text whole = condition;
  std::string substitutions;
  for (const Text& equation : equations) {
    whole = {equation.text + " ∧ " + whole.at(Level::conjunction), Level::conjunction, true};
    substitutions += "obtain ⟨rfl, s₀⟩ := s₀; ";
  }
  return function(script, "S", "Prop", whole) +
         fmt::format(
             "theorem for_members {{P₀ : _ → Prop}} (h₀ : ∀{}, {} → P₀ ({})) : ∀ g₀, S g₀ → P₀ g₀ := by\n"
             "  intro g₀ s₀; unfold S at s₀; split at s₀ <;> first | exact s₀.elim | ({}apply h₀; exact s₀)\n\n",
             script.text.parameters, condition.at(Level::disjunction), instance_of(script.translator, shape_).text,
             substitutions);
}

Moves::Moves(Sampler& sampler, const Value& position, const Rules& rules) : rules_(rules) {
  List frame = position.position().components[0].parameters;
  frame.resize(rules.slots);
  for (std::size_t line = 0; line < rules.transitions.size(); ++line) {
    const Transition& move = rules.transitions[line];
    for (const List& turn : sampler.turns_of(move.binders, frame)) {
      for (std::size_t i = 0; i < turn.size(); ++i) frame[move.binders.variables[i].slot] = turn[i];
      const std::optional<Value> target = sampler.value_of(move.target, frame);
      if (!target) continue;
      moves_.push_back({line, has_range(move) ? point_of(turn) : Point{}});
      targets_.push_back(target->position());
    }
  }
}

std::optional<Demand> Moves::demand(const Point& known, const std::function<bool(const Position&)>& serves) const {
  Demand result{known, std::vector<std::vector<Point>>(rules_.transitions.size())};
  for (std::size_t i = 0; i < moves_.size(); ++i) {
    const Move& move = moves_[i];
    if (!serves(targets_[i])) continue;
    if (move.values.empty()) return std::nullopt;
    result.solutions[move.line].push_back(move.values);
  }
  for (std::vector<Point>& solutions : result.solutions) std::ranges::sort(solutions);
  return result;
}

std::string by_ways(Translator& translator, const Rules& rules, const Text& instance, const Cover& witnesses) {
  Text ways{"way_none"};
  const auto add = [&](std::size_t line, const Texts& values) {
    Text way{"way_end"};
    for (std::size_t i = values.size(); i-- > 0;) way = applied("way_at", {values[i], way});
    if (line > 0) way = applied("way_right", {way});
    for (std::size_t later = line + 1; later < rules.transitions.size(); ++later) way = applied("way_left", {way});
    ways = applied("way_or", {way, ways});
  };
  for (const Witness& witness : witnesses.witnesses) add(witness.source, witnesses.values_of(witness));
  for (std::size_t line = 0; line < rules.transitions.size(); ++line) {
    if (!has_range(rules.transitions[line])) add(line, {});
  }
  const std::string moves = translator.name_of(rules) + ".moves";
  return fmt::format("show Some ({}{}) _; unfold {}; refine by_ways {} ?_", moves,
                     instance.text.substr(translator.constructor_of(rules).size()), moves, ways.at(Level::atom));
}

std::vector<Measure> measures_for(std::size_t coordinates, std::int64_t ceiling) {
  const Form total{Point(coordinates, 1)};
  Measure units;
  for (std::size_t i = 0; i < coordinates; ++i) {
    units.push_back({Point(coordinates)});
    units.back().factors[i] = 1;
  }
  std::vector<Measure> measures = {{total}};
  for (const Form& unit : units) measures.push_back({unit});
  for (const Form& unit : units) measures.insert(measures.end(), {{unit, total}, {total, unit}});
  measures.insert(measures.end(), {units, {units.rbegin(), units.rend()}});
  // Weights from -1 up to the number of coordinates.
  Form weighted{Point(coordinates, -1)};
  for (std::size_t i = 0; i < coordinates && coordinates <= tuning::most_weighted_coordinates;) {
    measures.push_back({weighted});
    for (i = 0; i < coordinates && ++weighted.factors[i] > static_cast<std::int64_t>(coordinates); ++i)
      weighted.factors[i] = -1;
  }
  for (Form others : units) {
    for (std::int64_t& factor : others.factors) factor = 1 - factor;
    measures.push_back({total, others});
  }
  measures.push_back({{Point(coordinates, -1), 2 * ceiling * static_cast<std::int64_t>(coordinates)}});
  return measures;
}

bool falls(const Measure& measure, const Point& before, const Point& after) {
  for (const Form& form : measure) {
    if (form.at(after) != form.at(before)) return 0 <= form.at(after) && form.at(after) < form.at(before);
  }
  return false;
}

Text text_of(const Measure& measure, const Texts& coordinates) {
  Texts terms;
  terms.reserve(measure.size());
  for (const Form& form : measure) terms.push_back(form.text(coordinates));
  return list_of(terms);
}

}  // namespace assay::lean
