// Turns a loop of options into an arithmetic progression of cells. The target's coordinates must be linear in the
// loop's variable, and each condition a linear inequality, which moves one end. That takes the loop out of the lane
// program, and lets lines.hpp reuse what the run of the position before has read: Nim's rows then cost a few words a
// cell and not their length.
#include <assay/model/dense/runs.hpp>
#include <assay/model/dense/tuning.hpp>

namespace assay::model {
namespace {

/// base + slope * variable.
struct LinearForm {
  Lane base = 0;
  Lane slope = 0;
};

class RunFinder {
 public:
  RunFinder(const Unroller::OpenLoop& loop, LaneProgram& lanes)
      : loop_(loop), lanes_(lanes), zero_(lanes.constant(0)), one_(lanes.constant(1)) {}

  std::optional<Run> find(Lane exists, std::span<const Lane> coordinates) {
    if (!narrow_to(exists)) return std::nullopt;
    Run run;
    run.count = lanes_.select(possible_, lanes_.max(lanes_.add(lanes_.subtract(last_, first_), one_), zero_), zero_);
    // Only an empty run has an end outside the variable's bounds.
    const Register variable = lanes_[loop_.variable];
    const Lane first = lanes_.clamp(first_, variable.least, variable.greatest);
    const Lane last = lanes_.clamp(last_, variable.least, variable.greatest);
    for (const Lane coordinate : coordinates) {
      const std::optional<LinearForm> form = form_of(coordinate);
      if (!form) return std::nullopt;
      run.first.push_back(lanes_.add(form->base, lanes_.multiply(form->slope, first)));
      run.last.push_back(lanes_.add(form->base, lanes_.multiply(form->slope, last)));
      run.slopes.push_back(form->slope);
    }
    return run;
  }

 private:
  bool is_outside(Lane lane) const { return lanes_[lane].block < loop_.block; }

  /// Terms are shared, so a small program may be a huge tree.
  bool may_go_on() { return ++steps_ < most_linearity_steps; }

  std::optional<LinearForm> form_of(Lane lane) {
    if (is_outside(lane)) return LinearForm{lane, zero_};
    if (lane == loop_.variable) return LinearForm{zero_, one_};
    const Register term = lanes_[lane];
    const bool adds = term.op == LaneOp::add || term.op == LaneOp::subtract;
    if (!may_go_on() || (!adds && term.op != LaneOp::multiply)) return std::nullopt;
    const std::optional<LinearForm> a = form_of(term.a);
    const std::optional<LinearForm> b = form_of(term.b);
    if (!a || !b) return std::nullopt;
    const Lane base = lanes_.apply(term.op, a->base, b->base);
    if (adds) return LinearForm{base, lanes_.apply(term.op, a->slope, b->slope)};
    if (a->slope == zero_) return LinearForm{base, lanes_.multiply(a->base, b->slope)};
    if (b->slope == zero_) return LinearForm{base, lanes_.multiply(a->slope, b->base)};
    return std::nullopt;
  }

  bool narrow_to(Lane condition) {
    if (is_outside(condition)) possible_ = lanes_.both(possible_, condition);
    if (is_outside(condition) || condition == loop_.active) return true;
    const Register term = lanes_[condition];
    if (!may_go_on()) return false;
    if (term.op == LaneOp::both) return narrow_to(term.a) && narrow_to(term.b);
    if (term.op != LaneOp::less) return false;
    const std::optional<LinearForm> margin = form_of(lanes_.subtract(lanes_.subtract(term.b, term.a), one_));
    if (margin) keep_from_zero_up(*margin);
    return margin.has_value();
  }

  void keep_from_zero_up(const LinearForm& form) {
    const Lane rises = lanes_.less(zero_, form.slope);
    const Lane falls = lanes_.less(form.slope, zero_);
    const Lane reach = lanes_.floor_divide(form.base, lanes_.max(form.slope, lanes_.minus(form.slope)));
    first_ = lanes_.select(rises, lanes_.max(first_, lanes_.minus(reach)), first_);
    last_ = lanes_.select(falls, lanes_.min(last_, reach), last_);
    const Lane slopes = lanes_.either(rises, falls);
    possible_ = lanes_.both(possible_, lanes_.either(slopes, lanes_.at_most(zero_, form.base)));
  }

  const Unroller::OpenLoop& loop_;
  LaneProgram& lanes_;
  const Lane zero_;
  const Lane one_;
  Lane first_ = loop_.first;
  Lane last_ = loop_.last;
  Lane possible_ = one_;
  int steps_ = 0;
};

}  // namespace

std::optional<Run> find_run(const Unroller::OpenLoop& loop, Lane exists, std::span<const Lane> coordinates,
                            LaneProgram& lanes) {
  return RunFinder(loop, lanes).find(exists, coordinates);
}

}  // namespace assay::model
