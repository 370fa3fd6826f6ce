// Induction on moves. The formula is read off the claim; the samples give the positions, the measure and the witnesses.
// Lean then shows that moves stay among those positions and lower the measure, that every option's value is allowed,
// and that the options that the formula needs exist.
#include <assay/core/assert.hpp>
#include <assay/core/text.hpp>
#include <assay/language/dependencies.hpp>
#include <assay/proof/lean/proofs/nim_terms.hpp>
#include <assay/proof/lean/proofs/script.hpp>
#include <assay/proof/lean/tuning.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace assay::lean {
namespace {

enum class Valuation { losing, grundy, remoteness };

struct Guess {
  Valuation kind;
  Expr formula;
};

/// Without the conjuncts that do not mention the question.
Expr about(const Expr& question, const Expr& said) {
  if (said.op != Op::logical_and) return said;
  if (!contains(said.operands[0], question)) return about(question, said.operands[1]);
  if (!contains(said.operands[1], question)) return about(question, said.operands[0]);
  return binary_expr(Op::logical_and, about(question, said.operands[0]), about(question, said.operands[1]));
}

/// What an integer is said to be equal to.
std::optional<Expr> equated_with(const Expr& question, const Expr& said) {
  const std::vector<Expr>& x = said.operands;
  const auto choice = [](const Expr& condition, const std::optional<Expr>& yes, const std::optional<Expr>& no) {
    if (!yes || !no) return yes ? yes : no;
    return std::optional(Expr{.op = Op::conditional, .type = Type::integer(), .operands = {condition, *yes, *no}});
  };
  if (said.op == Op::compare && std::ranges::count(said.links, Link::equal) == std::ssize(said.links)) {
    const auto other = std::ranges::find_if(x, [&](const Expr& side) { return !contains(side, question); });
    const bool is_a_side = std::ranges::any_of(x, [&](const Expr& side) { return is_same(side, question); });
    return is_a_side && other != x.end() ? std::optional(*other) : std::nullopt;
  }
  if (said.op == Op::conditional) return choice(x[0], equated_with(question, x[1]), equated_with(question, x[2]));
  if (said.op == Op::implies) return equated_with(question, x[1]);
  if (said.op != Op::logical_and) return std::nullopt;
  const std::optional<Expr> first = equated_with(question, x[0]);
  if (first && x[0].op == Op::implies) return choice(x[0].operands[0], first, equated_with(question, x[1]));
  return first ? first : equated_with(question, x[1]);
}

std::optional<Guess> guess_for(const Expr& question, const Expr& body) {
  const Expr said = about(question, body);
  const auto outcome_if = [&](const Expr& value) { return Guess{Valuation::losing, replaced(said, question, value)}; };
  if (question.attribute == Attribute::losing || question.attribute == Attribute::winning)
    return outcome_if(boolean_expr(question.attribute == Attribute::losing));
  if (question.attribute != Attribute::grundy && question.attribute != Attribute::remoteness) return std::nullopt;
  const bool is_grundy = question.attribute == Attribute::grundy;
  if (const std::optional<Expr> formula = equated_with(question, said))
    return Guess{is_grundy ? Valuation::grundy : Valuation::remoteness, *formula};
  return outcome_if(integer_expr(0));
}

/// Where the outcome is said to depend on a nim-sum, that is taken for the Grundy value.
Guess with_nim_sum(const Guess& guess, const std::vector<Expr>& sides) {
  if (sides.empty()) return guess;
  if (sides.size() == 1) return {Valuation::grundy, sides[0]};
  return {Valuation::grundy, {.op = Op::nim_add, .type = Type::integer(), .operands = sides}};
}

bool has_sorting(const Rules& rules) {
  bool found = false;
  for_each_node(
      rules, [&](const Expr& node) { found = found || (node.op == Op::builtin && node.builtin == Builtin::sorted); });
  return found;
}

class InductionOnMoves {
 public:
  InductionOnMoves(const Script& script, Family family, const Guess& guess, bool is_misere)
      : script_(script),
        sampler_(script.sampler),
        family_(std::move(family)),
        member_(sampler_.keep(family_.member())),
        kind_(guess.kind),
        formula_(sampler_.keep(guess.formula)),
        is_misere_(is_misere) {}

  /// Ends with `theorem values`.
  std::string text() {
    // If moves leave the claim's cases, its formula may still hold without `where`, or of all positions.
    Binders& all = wider_[0] = script_.claim.binders;
    all.where.reset();
    Binders& natural = wider_[1] = all;
    for (Binder& binder : natural.variables) {
      if (!binder.unbounded) continue;
      binder.kind = Binder::Kind::from;
      binder.operands = {integer_expr(0)};
    }
    for (const Binders* positions : std::initializer_list<const Binders*>{&script_.claim.binders, &all, &natural}) {
      if (sample(*positions)) return proof_over(*positions);
    }
    throw NotExported("induction on moves that lead out of the claim's positions");
  }

 private:
  struct Sample {
    Point point;
    std::int64_t value;
    Moves moves;
  };

  /// The formula at an option, with false and true as 0 and 1.
  std::optional<std::int64_t> value_at(const Binders& positions, const Position& option) {
    if (option.components.size() != 1) throw NotExported("induction on moves that lead to sums");
    const auto [entry, is_new] = values_.try_emplace(option.components[0]);
    const std::optional<List> variables = is_new ? family_.variables_of(entry->first) : std::nullopt;
    if (variables && sampler_.is_case(positions, *variables)) {
      if (const std::optional<Value> value = sampler_.value_of(formula_, *variables))
        entry->second = value->is_boolean() ? static_cast<int>(value->boolean()) : point_of({*value})[0];
    }
    return entry->second;
  }

  /// Says whether moves stay among these positions.
  bool sample(const Binders& positions) {
    values_.clear();
    samples_.clear();
    offsets_.clear();
    measures_ = measures_for(positions.variables.size(), largest_numeral(script_.claim));
    for (const List& variables : sampler_.cases_of(positions, tuning::samples)) {
      const std::optional<Value> position = sampler_.value_of(member_, variables);
      const std::optional<std::int64_t> value = position ? value_at(positions, position->position()) : std::nullopt;
      if (!value) return false;
      const Sample& added =
          samples_.emplace_back(Sample{point_of(variables), *value, {sampler_, *position, family_.rules()}});
      for (const Position& option : added.moves.targets()) {
        if (!value_at(positions, option)) return false;
        const Point after = point_of(*family_.variables_of(option.components[0]));
        Point offset = after;
        for (std::size_t i = 0; i < offset.size(); ++i) offset[i] -= added.point[i];
        if (offsets_.size() <= tuning::most_offsets) offsets_.insert(offset);
        std::erase_if(measures_, [&](const Measure& measure) { return !falls(measure, added.point, after); });
      }
    }
    if (measures_.empty()) throw NotExported("induction on moves with such a measure");
    return true;
  }

  /// The tactics for `Some` goals: that the options exist whose values the formula needs, or else that any does.
  std::string ways(const Binders& positions, bool of_any_option) {
    std::vector<Demand> demands;
    const bool is_of_mex = kind_ == Valuation::grundy && !of_any_option;
    for (const Sample& each : samples_) {
      const auto want = [&](std::optional<std::int64_t> value) {
        Point known = each.point;
        if (is_of_mex) known.push_back(*value);
        const auto serves = [&](const Position& option) { return !value || value_at(positions, option) == value; };
        if (std::optional<Demand> demand = each.moves.demand(known, serves)) demands.push_back(std::move(*demand));
      };
      if (each.moves.targets().empty()) continue;
      if (of_any_option) {
        if (each.value != (kind_ == Valuation::losing ? 0 : 1)) want(std::nullopt);
      } else if (is_of_mex) {
        for (std::int64_t value = 0; value < std::min(each.value, tuning::largest_threshold); ++value) want(value);
      } else if (kind_ == Valuation::losing ? each.value == 0 : each.value != 0) {
        want(kind_ == Valuation::losing ? 1 : each.value - 1);
      }
    }
    Texts known = script_.variables();
    if (is_of_mex) known.push_back({"m₀"});
    return by_ways(script_.translator, family_.rules(), instance_of(script_.translator, member_),
                   cover(demands, known));
  }

  /// The same for each term of a nim-sum: that a move lowers it to any `m₀`, and leaves the others.
  std::vector<std::string> ways_to_lower(const Expr& terms) {
    const auto terms_at = [&](const List& variables) {
      return point_of(sampler_.value_of(terms, variables).value_or(List()).list());
    };
    std::vector<std::vector<Demand>> demands(terms.operands.size());
    for (const Sample& each : samples_) {
      std::map<Instance, Point> reached;
      for (const Position& option : each.moves.targets())
        reached[option.components[0]] = terms_at(*family_.variables_of(option.components[0]));
      const Point own = terms_at({each.point.begin(), each.point.end()});
      for (std::size_t i = 0; i < own.size(); ++i) {
        for (Point lower = own; --lower[i] >= 0 && own[i] <= tuning::largest_threshold;) {
          const auto serves = [&](const Position& option) { return reached.at(option.components[0]) == lower; };
          if (std::ranges::none_of(each.moves.targets(), serves))
            throw NotExported("a nim-sum whose terms do not play like piles of Nim");
          Point known = each.point;
          known.push_back(lower[i]);
          if (std::optional<Demand> demand = each.moves.demand(known, serves)) demands[i].push_back(std::move(*demand));
        }
      }
    }
    Texts known = script_.variables();
    known.push_back({"m₀"});
    std::vector<std::string> tactics;
    tactics.reserve(demands.size());
    for (const std::vector<Demand>& of_term : demands) {
      tactics.push_back(by_ways(script_.translator, family_.rules(), instance_of(script_.translator, member_),
                                cover(of_term, known)));
    }
    return tactics;
  }

  /// The goals of `grundy_by_terms` after those of `Closed`.
  std::string proof_by_terms(const Expr& terms, const std::string& start) {
    std::string goals;
    std::string proofs;
    for (const std::string& ways : ways_to_lower(terms)) {
      goals += "fun m₀ _ _ => ?_, ";
      proofs += fmt::format("      · {}\n        {}\n", ways, script_.finish());
    }
    return fmt::format(
        "  · exact {0}simp only [f₀, t₀]; regroup_terms\n  · exact {0}{1}\n  · exact {0}refine ⟨{2}trivial⟩\n{3}\n",
        start, script_.finish(), goals, proofs);
  }

  /// Sorting hides which option a move leads to. So `theorem near` shows once, for each pattern of equal piles, that
  /// the options are the members at a few offsets; the formula is then taken class by class, without any sorting.
  std::string options_by_offsets(const Text& condition, const std::string& rules) {
    if (offsets_.size() > tuning::most_offsets)
      throw NotExported("induction on moves that take any amount and then sort");
    Translator& translator = script_.translator;
    Texts games;
    games.reserve(offsets_.size());
    for (const Point& offset : offsets_) {
      Expr game = member_;
      for (const Binder& binder : script_.claim.binders.variables) {
        const Expr variable = variable_expr(binder);
        const std::int64_t change = offset[binder.slot];
        if (change != 0)
          game = replaced(game, variable,
                          binary_expr(change < 0 ? Op::subtract : Op::add, variable, integer_expr(std::abs(change))));
      }
      games.push_back(instance_of(translator, game));
    }
    return fmt::format(
        "theorem near₀{0} (s₀ : {1}) :\n    {2}.defined ({3}) = true ∧ Among ({2}.moves ({3})) {4} S := by\n"
        "  refine ⟨by spell_out []; finish, fun C₀ => ?_⟩\n  spell_out []\n  {5}sort_out\n  "
        "finish_by_search\n\n",
        script_.text.parameters, condition.text, rules, instance_of(translator, member_).text, list_of(games).text,
        script_.order_cases());
  }

  std::string proof_over(const Binders& positions) {
    Translator& translator = script_.translator;
    const std::string rules = translator.rulebook_for(member_.type);
    const Text condition = translator.claim_text({.binders = positions, .body = script_.claim.body}).is_case;
    const std::string name = kind_ == Valuation::losing   ? "losing"
                             : kind_ == Valuation::grundy ? "grundy"
                                                          : "remoteness";
    const Text instance = instance_of(translator, member_);
    std::string text = family_.set(script_, condition);
    text += family_.function(script_, "μ", "List Int", text_of(measures_[0], script_.variables()));
    text += family_.function(script_, "f₀", kind_ == Valuation::losing ? "Bool" : "Int",
                             as_bool(translator.value_of(formula_)));
    const bool sorts = has_sorting(family_.rules());
    const Expr& terms =
        sampler_.keep({.op = Op::list, .type = Type::integer().list(), .operands = nim_terms_of(formula_)});
    const bool is_by_terms = terms.operands.size() > 1 && kind_ == Valuation::grundy && !is_misere_ && !sorts;
    std::vector<std::string> unfolded = {rules, "S, μ, f₀, only_single, only_ite, Allows"};
    if (is_by_terms) {
      text += family_.function(script_, "t₀", "List Int", translator.value_of(terms));
      unfolded.emplace_back("t₀, OneChanged");
    }
    text += script_.expansion(unfolded);
    const std::string start = fmt::format("for_members fun{} s₀ => by\n      ", script_.text.arguments);
    if (sorts) text += options_by_offsets(condition, rules);
    const auto by_classes = [&](std::string_view last) {
      return fmt::format(
          "have ⟨d₀, n₀⟩ := near₀{} s₀\n      simp only [d₀, every_among n₀, some_among n₀] at *; clear d₀ n₀\n"
          "      spell_out [] at *; by_classes; {}",
          script_.text.arguments, last);
    };
    const std::string finish = sorts ? by_classes("finish_by_omega") : script_.finish();
    const auto finish_with_ways = [&](bool of_any_option) {
      return sorts ? by_classes("finish_by_search") : ways(positions, of_any_option) + "\n      " + finish;
    };
    const std::string needs = kind_ == Valuation::grundy ? "fun a₀ m₀ _ _" : "fun a₀ _";
    const Text position =
        is_misere_ ? applied("misere", {applied("single", {instance})}) : applied("single", {instance});
    text += fmt::format(
        "theorem values{0} (s₀ : S ({1})) :\n"
        "    finishes {2} ({3}) = true ∧ {4} {2} ({3}) = f₀ ({1}) := by\n"
        "  refine {4}_by_{10} (rules := {2}) (μ := μ) (k := {5}) ⟨?_, ?_⟩ {6} f₀ ?_ ?_ ?_ _ s₀ <;> "
        "clear s₀{7}\n"
        "  · intro g₀ h₀; unfold S at h₀; split at h₀ <;> first | rfl | exact h₀.elim\n"
        "  · exact {8}{9}\n",
        script_.text.parameters, instance.text, rules, position.text, name, measures_[0].size(),
        is_by_terms ? "t₀" : fmt::to_string(is_misere_), script_.text.arguments, start, finish,
        is_by_terms ? "terms" : "moves");
    if (is_by_terms) return text + proof_by_terms(terms, start);
    text += fmt::format("  · exact {0}{1}\n  · exact {0}refine in_play_of {2} => ?_\n      {3}\n  · exact {4}\n\n",
                        start, finish, needs, finish_with_ways(false),
                        is_misere_ ? fmt::format("fun _ => {}intro _; {}", start, finish_with_ways(true)) : "nofun");
    if (!sorts) return text;
    return text + fmt::format(
                      "theorem rewriting₀{0} (s₀ : {1}) :\n    finishes {2} ({3}) = true ∧ {4} {2} ({3}) = {5} :=\n"
                      "  values{6} (by simp only [S]; finish)\n\n",
                      script_.text.parameters, condition.text, rules,
                      fmt::format("⟨[{}], {}⟩", instance.text, is_misere_), name,
                      as_bool(translator.value_of(formula_)).at(Level::sum), script_.text.arguments);
  }

  const Script& script_;
  Sampler& sampler_;
  Family family_;
  const Expr& member_;
  Valuation kind_;
  const Expr& formula_;
  bool is_misere_;
  std::array<Binders, 2> wider_;
  std::map<Instance, std::optional<std::int64_t>> values_;
  std::deque<Sample> samples_;
  std::vector<Measure> measures_;
  /// From a position's variables to those of an option.
  std::set<Point> offsets_;
};

}  // namespace

std::string proof_by_moves(const Script& script) {
  std::string text;
  std::string uses;
  std::size_t number = 0;
  for (const Expr* question : script.questions()) {
    const Expr& subject = question->operands[0];
    const Expr& position = without_misere(subject);
    const bool is_misere = &position != &subject;
    const std::optional<Guess> guess = guess_for(*question, script.body);
    const std::optional<Family> family = Family::of(script, position);
    if (!guess || !family || family->rules().kind != RulesKind::game) continue;
    const bool is_circular = has_node(guess->formula, [](const Expr& node) { return node.op == Op::attribute; });
    if (is_circular) continue;
    const std::vector<Expr> sides =
        guess->kind == Valuation::losing && !is_misere ? nim_sides_in(guess->formula) : std::vector<Expr>();
    text += fmt::format("namespace Game{0}\n\n{1}end Game{0}\n\n", ++number,
                        InductionOnMoves(script, *family, with_nim_sum(*guess, sides), is_misere).text());
    uses += fmt::format("  have v{0}₀ := Game{0}.values{1} (by simp only [Game{0}.S]; finish)\n", number,
                        script.text.arguments);
    if (!sides.empty()) uses += fmt::format("  have g{0}₀ := losing_iff_grundy v{0}₀.1\n", number);
    if (sides.size() == 2) {
      const Texts both = {script.translator.value_of(sides[0]), script.translator.value_of(sides[1])};
      uses += fmt::format("  have z{}₀ := {}\n", number, applied("nim_add_eq_zero", both).text);
    }
    if (guess->kind == Valuation::losing && question->type.is_integer())
      uses += fmt::format("  have w{0}₀ := losing_iff_{1} v{0}₀.1\n", number, signature_of(question->attribute).name);
    uses += fmt::format("  simp only [Game{0}.f₀] at v{0}₀\n", number);
  }
  if (number == 0) throw NotExported("induction on moves for a claim of this form");
  std::vector<std::string> facts;
  for (std::size_t i = 1; i <= number; ++i) facts.push_back(fmt::format("v{}₀", i));
  return text + script.expansion() +
         fmt::format(
             "theorem holds{0} : Case{1} := by\n  unfold Case; intros\n{2}  expand [] at {3}\n  expand [{4}]\n  "
             "finish\n\n",
             script.text.parameters, script.text.arguments, uses, joined(facts, " "), joined(facts, ", "));
}

std::string proof_by_rewriting(const Script& script) {
  std::vector<std::string> rules;
  rules.reserve(script.lemmas.size());
  for (const ProvedLemma& lemma : script.lemmas) rules.push_back(lemma.rewriting);
  // Residues say where the moves in the claim lead, and then the order of the piles says how those sort.
  return script.expansion({"single, misere"}) +
         fmt::format(
             "theorem holds{} : Case{} := by\n  unfold Case; intros\n  sort_out; by_classes; sort_out\n"
             "  all_goals try simp (disch := omega) only [{}]\n  all_goals spell_out []\n  by_classes; "
             "finish_by_search\n\n",
             script.text.parameters, script.text.arguments, joined(rules, ", "));
}

}  // namespace assay::lean
