// Arithmetic, and induction and invariants for processes. Lean traces each state of the claim for a few steps. The
// samples say how many, which measure falls, and which cases of the claim and its lemmas the states are.
#include <assay/core/text.hpp>
#include <assay/proof/lean/proofs/script.hpp>
#include <assay/proof/lean/tuning.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace assay::lean {
namespace {

bool is_about_the_end(const Expr& question) {
  return question.operands[0].type.is_state() &&
         (question.attribute == Attribute::ends || question.attribute == Attribute::steps ||
          question.attribute == Attribute::final);
}

/// The positions and states that a claim asks about.
std::vector<const Expr*> subjects_of(const Script& script) {
  std::vector<const Expr*> subjects;
  for (const Expr* question : script.questions()) {
    const Expr& subject = question->operands[0];
    if (std::ranges::none_of(subjects, [&](const Expr* other) { return is_same(*other, subject); }))
      subjects.push_back(&subject);
  }
  return subjects;
}

/// The cases of a claim, by the positions and states that it asks about there.
using CaseIndex = std::multimap<Value, Point>;

CaseIndex index_of(const Script& script) {
  CaseIndex index;
  const std::vector<const Expr*> subjects = subjects_of(script);
  for (const List& each : script.sampler.cases_of(script.claim.binders, 4 * tuning::samples)) {
    for (const Expr* subject : subjects) {
      if (const std::optional<Value> value = script.sampler.value_of(*subject, each))
        index.emplace(*value, point_of(each));
    }
  }
  return index;
}

class Steps {
 public:
  explicit Steps(const Script& script)
      : script_(script), sampler_(script.sampler), translator_(script.translator), subjects_(subjects_of(script)) {}

  std::string text(bool with_induction) {
    std::vector<std::string> unfolded;
    for (const Expr* subject : subjects_) {
      if (!subject->type.is_state()) continue;
      unfolded.push_back(lemmas_of_steps(translator_, subject->type));
    }
    std::string text;
    for (const Expr* question : script_.questions()) {
      if (question->attribute == Attribute::ends) text += invariant(*question, unfolded);
    }
    use_lemmas();
    const std::string& parameters = script_.text.parameters;
    const std::string& arguments = script_.text.arguments;
    const Text measure = with_induction && !arguments.empty() ? use_smaller_cases() : Text{};
    trace();
    const std::string proof = fmt::format("  unfold Case at *; intros\n{}  {}\n\n", facts_,
                                          unfolded.empty() || script_.splits ? script_.finish() : "finish_steps");
    if (measure.is_true())
      return text + expansion(unfolded) +
             fmt::format("theorem holds{} : Case{} := by\n{}", parameters, arguments, proof);
    unfolded.emplace_back("μ");
    return text + script_.by_smaller_cases(measure, expansion(unfolded), proof);
  }

 private:
  void have(const Text& proof) { facts_ += fmt::format("  all_goals have := {}\n", proof.text); }

  /// `simp` would turn a parameter of a final state into a projection, which `grind` cannot follow.
  std::string expansion(const std::vector<std::string>& unfolded) const {
    std::set<std::string> parameters;
    if (std::ranges::count(script_.questions(), Attribute::final, &Expr::attribute) > 0) {
      std::ranges::copy_if(
          translator_.definitions(), std::inserter(parameters, parameters.end()),
          [](const std::string& name) { return name.starts_with("the_") && !name.ends_with(".defined"); });
    }
    std::string text = script_.expansion(unfolded, parameters);
    for (const std::string& name : parameters) text += fmt::format("attribute [local grind] {}\n\n", name);
    return text;
  }

  /// The state, and those after it up to where it stops.
  std::vector<Value> path_from(const Value& start) {
    std::vector<Value> path = {start};
    while (start.is_state() && path.size() <= tuning::most_steps &&
           sampler_.answer(path.back(), Attribute::stopped) == Value(false)) {
      const std::optional<Value> next = sampler_.answer(path.back(), Attribute::after, 1);
      if (!next) break;
      path.push_back(*next);
    }
    return path;
  }

  std::vector<List> cases() { return sampler_.cases_of(script_.claim.binders, tuning::samples / 4); }

  /// The states that the claim says never end are a family that a few steps always lead back into.
  std::string invariant(const Expr& question, std::vector<std::string> unfolded) {
    const Expr ends = boolean_expr(true);
    const Expr& endless =
        sampler_.keep({.op = Op::logical_not, .type = ends.type, .operands = {replaced(script_.body, question, ends)}});
    const std::optional<Family> family = Family::of(script_, question.operands[0]);
    if (!family) return "";
    std::size_t depth = 0;
    const auto is_member = [&](const Value& state) {
      const std::optional<List> variables = family->variables_of(state.state().instance);
      return variables && sampler_.is_case(script_.claim.binders, *variables) && sampler_.holds(endless, *variables);
    };
    for (const List& each : cases()) {
      const std::optional<Value> start = sampler_.value_of(question.operands[0], each);
      if (!start || !is_member(*start)) continue;
      const std::vector<Value> path = path_from(*start);
      const auto back = std::find_if(path.begin() + 1, path.end(), is_member);
      if (back == path.end()) throw NotExported("an invariant whose states lie outside the claim's");
      depth = std::max<std::size_t>(depth, back - path.begin());
    }
    if (depth == 0) return "";
    settled_ = &endless;
    const Text condition = both(script_.text.is_case, translator_.value_of(endless));
    const std::string step = translator_.rulebook_for(question.operands[0].type);
    const std::string name = fmt::format("Endless{}", ++invariants_);
    unfolded.emplace_back("S, Returns");
    facts_ += fmt::format("  have := {0}.goes_on ({1})\n  simp only [{0}.S] at this\n", name,
                          instance_of(translator_, family->member()).text);
    return fmt::format(
        "namespace {0}\n\n{1}{2}theorem goes_on : ∀ s₀, S s₀ → runs {3} s₀ = true ∧ ends {3} s₀ = false :=\n"
        "  never_ends S {4} <| for_members fun{5} s₀ => by\n    {6}\n\nend {0}\n\n",
        name, family->set(script_, condition), script_.expansion(unfolded), step, depth, script_.text.arguments,
        script_.finish());
  }

  void use_lemmas() {
    for (const ProvedLemma& lemma : script_.lemmas) {
      const Script its{
          translator_, sampler_, *lemma.claim, {}, sampler_.keep(sampler_.inlined(lemma.claim->body, translator_))};
      const auto use = [&](const Texts& values) { facts_ += lemma.at(values); };
      if (const std::vector<Texts> evident = evident_instances_of(its); !evident.empty()) {
        std::ranges::for_each(evident, use);
        continue;
      }
      const std::optional<Cover> instances = instances_of(its);
      if (!instances) use({});
      for (const Witness& witness : instances ? instances->witnesses : std::vector<Witness>())
        use(instances->values_of(witness));
    }
  }

  /// Where the lemma is about `take(n)`, and the claim about `take(2 * k)`.
  std::vector<Texts> evident_instances_of(const Script& lemma) {
    std::vector<Texts> instances;
    for (const Expr* its : subjects_of(lemma)) {
      const std::optional<Family> family = Family::of(lemma, without_misere(*its));
      for (const Expr* own : family && !its->type.is_state() ? subjects_ : std::vector<const Expr*>()) {
        const Expr& subject = without_misere(*own);
        if (subject.rules != &family->rules()) continue;
        Texts values(lemma.variables().size());
        for (std::size_t i = 0; i < subject.operands.size(); ++i) {
          const Expr& parameter = family->member().operands[i];
          if (parameter.op == Op::variable) values[parameter.slot] = translator_.value_of(subject.operands[i]);
        }
        if (std::ranges::none_of(values, &Text::is_true)) instances.push_back(values);
      }
    }
    return instances;
  }

  /// The cases of a lemma that are about what the claim asks about, or about the states soon after.
  std::optional<Cover> instances_of(const Script& lemma) {
    if (subjects_.empty() || lemma.questions().empty() || lemma.variables().empty()) return std::nullopt;
    const CaseIndex index = index_of(lemma);
    std::vector<Demand> demands;
    for (const List& each : cases()) {
      for (const Expr* subject : subjects_) {
        const std::optional<Value> start = sampler_.value_of(*subject, each);
        const std::vector<Value> path = start ? path_from(*start) : std::vector<Value>();
        const auto met = std::ranges::find_if(path, [&](const Value& state) { return index.contains(state); });
        if (met == path.end()) continue;
        depth_ = std::max<std::size_t>(depth_, met - path.begin());
        demands.push_back(demand_for(point_of(each), index, *met, [](const Point&) { return true; }));
      }
    }
    return demands.empty() ? std::nullopt : std::optional(cover(demands, script_.variables()));
  }

  static Demand demand_for(const Point& known, const CaseIndex& index, const Value& subject,
                           const std::function<bool(const Point&)>& serves) {
    Demand demand{known, {{}}};
    for (auto [entry, end] = index.equal_range(subject); entry != end; ++entry) {
      if (serves(entry->second)) demand.solutions[0].push_back(entry->second);
    }
    std::ranges::sort(demand.solutions[0]);
    return demand;
  }

  /// Returns the measure.
  Text use_smaller_cases() {
    const Texts variables = script_.variables();
    const std::vector<const Expr*> questions = script_.questions();
    const auto question = std::ranges::find_if(questions, [](const Expr* each) { return is_about_the_end(*each); });
    if (question == questions.end()) return use_previous_cases();
    const CaseIndex index = index_of(script_);
    std::vector<std::pair<Point, std::vector<Value>>> paths;
    for (const List& each : cases()) {
      const std::optional<Value> start = sampler_.value_of((*question)->operands[0], each);
      if (start && (settled_ == nullptr || !sampler_.holds(*settled_, each)))
        paths.emplace_back(point_of(each), path_from(*start));
    }
    if (paths.empty()) return {};
    // The measure that needs the fewest steps. A path that leaves the samples says nothing.
    const std::optional<Family> family = Family::of(script_, (*question)->operands[0]);
    std::optional<std::tuple<std::size_t, Measure, std::vector<Demand>>> best;
    for (const Measure& measure : measures_for(variables.size(), largest_numeral(script_.claim))) {
      std::size_t depth = 1;
      std::vector<Demand> demands;
      for (const auto& [point, path] : paths) {
        const Point& before = point;
        const auto is_smaller = [&](const Point& other) { return falls(measure, before, other); };
        std::size_t steps = 1;
        for (; steps < path.size(); ++steps) {
          Demand demand = demand_for(point, index, path[steps], is_smaller);
          const std::optional<List> own = family ? family->variables_of(path[steps].state().instance) : std::nullopt;
          if (own && is_smaller(point_of(*own)) && sampler_.is_case(script_.claim.binders, *own))
            demand.solutions[0] = {point_of(*own)};
          if (demand.solutions[0].empty()) continue;
          demands.push_back(std::move(demand));
          break;
        }
        depth = std::max(depth, steps);
        if (depth > (best ? std::get<0>(*best) - 1 : tuning::most_steps)) break;
      }
      if (depth <= (best ? std::get<0>(*best) - 1 : tuning::most_steps)) best.emplace(depth, measure, demands);
      if (best && std::get<0>(*best) == 1) break;
    }
    if (!best) throw NotExported("induction on a process with such a measure");
    const auto& [depth, measure, demands] = *best;
    depth_ = std::max(depth_, depth);
    // The states of a family tell their cases, so `grind` can find the instances; but it may lose itself among others.
    std::optional<Cover> instances;
    try {
      instances = cover(demands, variables);
    } catch (const NotExported&) {
      if (!family) throw;
    }
    if (instances && (!family || instances->witnesses.size() <= tuning::most_named_instances)) {
      for (const Witness& witness : instances->witnesses) have(applied("ih₀", instances->values_of(witness)));
      facts_ += "  clear ih₀\n";
    }
    return text_of(measure, variables);
  }

  /// For `.after(t)`, and for sums: each variable in turn is one less.
  Text use_previous_cases() {
    const Texts variables = script_.variables();
    for (std::size_t i = 0; i < variables.size(); ++i) {
      Texts previous = variables;
      previous[i] = infix(previous[i], "-", numeral(1), Level::sum);
      have(applied("ih₀", previous));
    }
    facts_ += "  clear ih₀\n";
    return text_of(measures_for(variables.size(), 0)[0], variables);
  }

  void trace() {
    std::set<std::string> traced;
    for (const Expr* question : script_.questions()) {
      const Expr& subject = question->operands[0];
      if (!subject.type.is_state()) continue;
      const Text step{translator_.rulebook_for(subject.type)};
      const Text state = translator_.value_of(subject);
      if (question->attribute == Attribute::after && question->operands[1].op != Op::integer) {
        const Text time = translator_.value_of(question->operands[1]);
        facts_ += fmt::format("  all_goals (have := {}; cases e₀ : {} <;> rw [e₀] at this)\n",
                              applied("after_last", {step, state, time}).text,
                              applied("after", {step, state, infix(time, "-", numeral(1), Level::sum)}).text);
      }
      if (!is_about_the_end(*question) || !traced.insert(state.text).second) continue;
      have(applied("traced", {step, numeral(depth_ > 0 ? depth_ : steps_to_the_end(subject)), state}));
    }
  }

  /// Enough to see each sample stop, of those that do so soon.
  std::size_t steps_to_the_end(const Expr& subject) {
    std::size_t depth = 1;
    for (const List& each : cases()) {
      const std::optional<Value> start = sampler_.value_of(subject, each);
      const std::size_t length = start ? path_from(*start).size() : 0;
      if (length <= tuning::most_steps) depth = std::max(depth, length);
    }
    return depth;
  }

  const Script& script_;
  Sampler& sampler_;
  Translator& translator_;
  std::vector<const Expr*> subjects_;
  std::string facts_;
  std::size_t depth_ = 0;
  std::size_t invariants_ = 0;
  /// The cases that an invariant settles.
  const Expr* settled_ = nullptr;
};

}  // namespace

std::string proof_by_steps(const Script& script, bool with_induction) { return Steps(script).text(with_induction); }

}  // namespace assay::lean
