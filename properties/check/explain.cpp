#include <assay/core/text.hpp>
#include <assay/language/dependencies.hpp>
#include <assay/properties/cases/referee.hpp>
#include <assay/properties/check/explain.hpp>
#include <assay/properties/queries/trace.hpp>
#include <assay/properties/tuning.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace assay {
namespace {

// On one line, and without the comments that may stand inside it.
std::string plain_text(const Expr& expr) {
  std::string text;
  for (std::string_view rest = expr.span.text(); !rest.empty();) {
    const std::size_t comment = std::min(rest.find('#'), rest.size());
    text += rest.substr(0, comment);
    rest.remove_prefix(std::min(rest.find('\n', comment), rest.size()));
  }
  return abridged(one_line(text), 120);
}

bool link_holds(Link link, const Value& left, const Value& right) {
  switch (link) {
    case Link::equal: return left == right;
    case Link::not_equal: return left != right;
    case Link::less: return left < right;
    case Link::less_equal: return left <= right;
    case Link::greater: return left > right;
    case Link::greater_equal: return left >= right;
    case Link::in:
    case Link::not_in: break;
  }
  return (std::ranges::count(right.list(), left) > 0) == (link == Link::in);
}

class Explainer {
 public:
  Explainer(Engine& engine, const Limits& limits, Counterexample& example)
      : engine_(engine), budget_(limits), example_(example) {}

  /// Goes down a false expression to the comparison that makes it so.
  void find_sides(const Expr& expr, List frame, int calls) {
    const auto value_of = [&](std::size_t operand) { return engine_.evaluate(expr.operands[operand], frame, budget_); };
    if (expr.op == Op::let) frame[expr.slot] = value_of(0);
    if (expr.op == Op::let || expr.op == Op::implies) return find_sides(expr.operands[1], frame, calls);
    if (expr.op == Op::conditional) return find_sides(expr.operands[value_of(0).boolean() ? 1 : 2], frame, calls);
    if (expr.op == Op::logical_and) return find_sides(expr.operands[value_of(0).boolean() ? 1 : 0], frame, calls);
    if (expr.op == Op::call && calls < tuning::most_calls_followed) {
      List arguments(expr.function->slots);
      for (std::size_t i = 0; i < expr.operands.size(); ++i) arguments[i] = value_of(i);
      return find_sides(expr.function->body, arguments, calls + 1);
    }
    const Observation observation(engine_,
                                  [&](const Question& question, const Value& answer) { note(question, answer); });
    if (expr.op != Op::compare && expr.op != Op::iff) {
      engine_.evaluate(expr, frame, budget_);
      return;
    }
    std::vector<NamedValue> sides;
    for (std::size_t i = 0; i < expr.operands.size(); ++i) {
      sides.push_back({plain_text(expr.operands[i]), value_of(i)});
      if (i > 0 && (expr.op == Op::iff || !link_holds(expr.links[i - 1], sides[i - 1].value, sides[i].value))) break;
    }
    example_.sides = std::move(sides);
  }

  void explain_attributes() {
    if (asked_.empty() && passed_through_) asked_.push_back(*passed_through_);
    bool traced = false;
    for (const auto& [question, answer] : asked_) {
      if (question.str() != answer.str())
        example_.explanation.push_back(abridged(question.str()) + " = " + abridged(answer.str()));
      if (question.subject.is_position()) {
        explain_position(question, answer);
      } else if (!std::exchange(traced, true)) {
        for (const std::string& line : lines_of(trace(engine_, question.subject, tuning::steps_shown, budget_)))
          say(abridged(line));
      }
    }
  }

 private:
  void note(const Question& question, const Value& answer) {
    // A state or position on the way shows in the question that is asked of it.
    if (question.attribute == Attribute::after || answer.is_position()) {
      if (answer.is_state() && !passed_through_) passed_through_ = std::pair(question, answer);
      return;
    }
    const auto is_same = [&](const std::pair<Question, Value>& earlier) {
      return earlier.first.str() == question.str();
    };
    if (asked_.size() < tuning::most_explained && std::ranges::none_of(asked_, is_same))
      asked_.emplace_back(question, answer);
  }

  void say(const std::string& line) { example_.explanation.push_back("  " + line); }

  void explain_position(const Question& question, const Value& answer) {
    const Attribute asked = question.attribute;
    const bool is_outcome = asked == Attribute::losing || asked == Attribute::winning;
    if (!is_outcome && asked != Attribute::grundy && asked != Attribute::remoteness) return;
    const Value options = engine_.answer({question.subject, Attribute::options}, budget_);
    if (options.list().empty()) return say("there is no move");
    std::vector<std::pair<Value, Value>> valued;
    for (const Value& option : options.list()) {
      valued.emplace_back(engine_.answer({option, is_outcome ? Attribute::losing : asked}, budget_), option);
    }
    std::ranges::stable_sort(valued, {}, &std::pair<Value, Value>::first);
    if (is_outcome && valued.back().first.boolean()) {
      return say("the move to " + abridged(valued.back().second.str()) + " wins: that position is losing");
    }
    if (asked == Attribute::remoteness) {
      const auto best = std::ranges::find(valued, Value(answer.integer() - 1), &std::pair<Value, Value>::first);
      if (best != valued.end())
        say(fmt::format("the best move is to {}, of remoteness {}", abridged(best->second.str()), best->first.str()));
    }
    list_options(valued, is_outcome ? "" : signature_of(asked).name);
  }

  void list_options(std::vector<std::pair<Value, Value>> valued, std::string_view attribute) {
    const std::size_t count = valued.size();
    // Where there are many, one for each value says the most.
    if (count > tuning::most_options_shown && !attribute.empty()) {
      valued.erase(std::ranges::unique(valued, {}, &std::pair<Value, Value>::first).begin(), valued.end());
    }
    std::vector<std::string> parts;
    for (const auto& [value, option] : std::span(valued).first(std::min(valued.size(), tuning::most_options_shown))) {
      parts.push_back(abridged(option.str(), 80) + (attribute.empty() ? "" : " has " + abridged(value.str(), 40)));
    }
    if (parts.size() < count) parts.push_back(fmt::format("and {} more", count - parts.size()));
    say((attribute.empty() ? "every option is winning: " : fmt::format("the options' .{}: ", attribute)) +
        joined(parts, ", "));
  }

  Engine& engine_;
  Budget budget_;
  Counterexample& example_;
  std::vector<std::pair<Question, Value>> asked_;
  std::optional<std::pair<Question, Value>> passed_through_;
};

}  // namespace

void explain_refutation(const Claim& claim, const List& values, Engine& engine, const Limits& limits,
                        Counterexample& example) {
  Explainer explainer(engine, limits, example);
  try {
    explainer.find_sides(claim.body, frame_of(claim, values), 0);
    explainer.explain_attributes();
  } catch (const NoValue&) {
    // The refutation stands without the rest of its explanation.
  } catch (const LimitReached&) {
    // The same.
  } catch (const Interrupted&) {
    // The same.
  }
}

std::vector<std::string> likely_slips(const Claim& claim) {
  std::vector<std::string> slips;
  const auto is_plain = [](const Expr& operand) {
    return operand.op == Op::variable || operand.op == Op::index || operand.op == Op::parameter ||
           operand.op == Op::attribute;
  };
  const auto look_at = [&](const Expr& node) {
    if (!slips.empty() || node.op != Op::power || !std::ranges::all_of(node.operands, is_plain)) return;
    if (node.span.text().find("**") != std::string::npos) return;
    slips.push_back(fmt::format("`{}` is a power; did you mean the nim-sum, `{} xor {}`?", plain_text(node),
                                plain_text(node.operands[0]), plain_text(node.operands[1])));
  };
  for_each_node(claim.body, look_at);
  if (claim.binders.where) for_each_node(*claim.binders.where, look_at);
  for (const Function* function : dependencies_of(claim).functions) for_each_node(function->body, look_at);
  return slips;
}

}  // namespace assay
