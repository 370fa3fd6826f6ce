// A process is a loop in the code that asks about it. Its state stays in registers if its lists are short and keep
// their lengths, and else it is a key in the arena. Brent's method finds a cycle.
//
// `.steps` is remembered. For one number, a start's count goes into the box, and a later run looks there whenever it
// has fallen below its own start. For a state in memory, whose steps are dear, the start and one state on the way go
// into the hash table, until the engine finds that runs seldom meet.
#include <assay/core/assert.hpp>
#include <assay/model/ir/processes.hpp>
#include <assay/model/ir/stores.hpp>
#include <assay/model/ir/tuning.hpp>

#include <algorithm>

namespace assay::model::ir {
namespace {

/// In the box, in place of a number of steps. It is the greatest value that a cell holds.
constexpr std::int64_t never_stops = (std::int64_t{1} << 32) - 2;

/// Gives `take` the next state, or leaves `stopped`.
void take_step(Lowering& code, const Datum& state, Id stopped, const DataBuilder::Visit& take) {
  const Rules& rules = *state.rules;
  code.within(rules.slots, state.items, [&] {
    for (const Expr& stop : rules.stops) code.leave_if(code.word(stop), stopped);
    code.block([&](Id stepped) {
      for (const Transition& step : rules.transitions) {
        code.if_met(step.binders.where, [&] {
          const Datum next = code.lower(step.target);
          if (next.rules != &rules) throw Refusal{"a step leads to other rules", &step.span};
          take(next);
          code.leave(stepped);
        });
      }
      code.leave(stopped);
    });
  });
}

/// The running state, and the one that waits for it to come round.
class StateKeeper {
 public:
  virtual ~StateKeeper() = default;

  /// Frees all else that the last step made.
  virtual Datum current() = 0;
  virtual void advance(const Datum& next) = 0;
  virtual void save() = 0;
  virtual Id is_back() = 0;
};

class RegisterKeeper final : public StateKeeper {
 public:
  RegisterKeeper(Lowering& code, const Datum& start)
      : code_(code), mark_(code.top()), running_(code.variables_like(start)), saved_(code.variables_like(start)) {
    code.assign(running_, start);
    code.assign(saved_, start);
  }

  Datum current() override {
    code_.release(mark_);
    return code_.read(running_);
  }
  void advance(const Datum& next) override {
    Datum fitted = next;
    for (Datum& item : fitted.items) {
      if (item.kind != Datum::Kind::word) item = code_.in_registers(item).value_or(item);
    }
    keeps_shape = keeps_shape && DataBuilder::fits(running_, fitted);
    if (keeps_shape) code_.assign(running_, fitted);
  }
  void save() override { code_.assign(saved_, code_.read(running_)); }
  Id is_back() override {
    const Datum now = code_.read(running_);
    return code_.same(now, code_.read(saved_));
  }

  /// If not, the code is of no use.
  bool keeps_shape = true;

 private:
  Lowering& code_;
  Id mark_;
  Datum running_;
  Datum saved_;
};

/// The arena holds three keys in a row: the start, the saved state and the running one.
class MemoryKeeper final : public StateKeeper {
 public:
  MemoryKeeper(Lowering& code, const Datum& state)
      : start(code.write_key(state.items)),
        code_(code),
        rules_(*state.rules),
        saved_at_(code.copy(start, 1).value),
        saved_size_(code.variable(start.length)),
        at_(code.variable(saved_at_)),
        size_(code.variable(start.length)) {}

  Datum key() { return Datum::slice(code_.get(at_), code_.get(size_), 1); }
  Datum saved() { return Datum::slice(saved_at_, code_.get(saved_size_), 1); }

  Datum current() override {
    const Datum running = key();
    code_.release(code_.offset(running.value, running.length));
    const Variable cursor = code_.variable(running.value);
    Data parameters;
    parameters.reserve(rules_.parameter_types.size());
    for (const Type& type : rules_.parameter_types) parameters.push_back(code_.read_key(cursor, type.depth));
    return Datum::instance(rules_, parameters);
  }

  void advance(const Datum& next) override {
    const Id place = code_.offset(saved_at_, code_.get(saved_size_));
    code_.set(at_, place);
    if (next.items.size() == 1 && next.items[0].kind == Datum::Kind::slice && next.items[0].depth == 1) {
      const Datum& list = next.items[0];
      const Id size = code_.plus(list.length, 1);
      code_.release(place);
      code_.allocate(size);
      code_.move(code_.offset(place, code_.constant(1)), list.value, list.length);
      code_.store(place, code_.constant(0), list.length);
      return code_.set(size_, size);
    }
    const Datum words = code_.write_key(next.items);
    code_.move(place, words.value, words.length);
    code_.set(size_, words.length);
  }

  void save() override {
    const Datum running = key();
    code_.move(saved_at_, running.value, running.length);
    code_.set(saved_size_, running.length);
    code_.set(at_, saved_at_);
  }

  Id is_back() override {
    const Datum running = key();
    return code_.same(running, saved());
  }

  const Datum start;

 private:
  Lowering& code_;
  const Rules& rules_;
  Id saved_at_;
  Variable saved_size_;
  Variable at_;
  Variable size_;
};

class Walk {
 public:
  Walk(Lowering& code, const Datum& start, ProcessAttribute attribute, std::optional<Id> time)
      : code_(code), start_(start), attribute_(attribute), time_(time) {}

  std::optional<Datum> in_registers() {
    Datum few = start_;
    for (Datum& item : few.items) {
      if (item.kind == Datum::Kind::word) continue;
      const std::optional<Datum> tuple = item.depth == 1 ? code_.in_registers(item) : std::nullopt;
      if (!tuple) return std::nullopt;
      item = *tuple;
    }
    RegisterKeeper keeper(code_, few);
    const bool is_one_number = few.items.size() == 1 && few.items[0].kind == Datum::Kind::word;
    if (is_one_number && counts_steps()) {
      run_with_box(keeper);
    } else {
      run(keeper, steps_unwatched(), nullptr);
    }
    return keeper.keeps_shape ? std::optional(answer(keeper, few)) : std::nullopt;
  }

  Datum in_memory() {
    MemoryKeeper keeper(code_, start_);
    if (counts_steps()) {
      run_with_hash_table(keeper);
    } else {
      run(keeper, 0, nullptr);
    }
    Datum shape = start_;
    for (std::size_t i = 0; i < shape.items.size(); ++i) {
      const Type& type = start_.rules->parameter_types[i];
      if (type.is_list()) shape.items[i] = Datum::slice(0, 0, type.depth);
    }
    return answer(keeper, shape);
  }

 private:
  /// Takes a state, and may set the steps and leave.
  using Shortcut = std::function<void(const Datum& state, Id done)>;

  bool counts_steps() const { return attribute_ == ProcessAttribute::steps || attribute_ == ProcessAttribute::ends; }

  std::int64_t steps_unwatched() const {
    if (attribute_ == ProcessAttribute::steps || attribute_ == ProcessAttribute::final) return steps_before_watching;
    return attribute_ == ProcessAttribute::ends || time_ ? steps_before_doubting : 0;
  }

  /// Runs until it stops, comes round, or has taken `time_` steps.
  void run(StateKeeper& keeper, std::int64_t unwatched, const Shortcut& shortcut) {
    steps_ = code_.variable(code_.constant(0));
    period_ = code_.variable(code_.constant(0));
    saved_since_ = code_.variable(code_.constant(0));
    const Variable last = code_.variable(time_.value_or(code_.constant(0)));
    const auto step = [&](Id done) {
      if (time_) code_.leave_if(code_.equal(code_.get(steps_), code_.get(last)), done);
      const Datum state = keeper.current();
      if (shortcut) shortcut(state, done);
      take_step(code_, state, done, [&](const Datum& next) { keeper.advance(next); });
    };
    code_.block([&](Id done) {
      const auto unwatched_step = [&](Id steps) {
        code_.set(steps_, steps);
        step(done);
      };
      if (unwatched > 0) {
        code_.count_at_most(code_.constant(0), code_.constant(unwatched - 1), unwatched_step);
        code_.set(steps_, code_.constant(unwatched));
        keeper.save();
        code_.set(saved_since_, code_.constant(unwatched));
      }
      code_.loop([&](Id /*never*/) {
        step(done);
        const Id steps = code_.plus(code_.get(steps_), 1);
        code_.set(steps_, steps);
        const Id since = code_.get(saved_since_);
        code_.rarely(keeper.is_back(), [&] {
          const Id period = code_.apply(Code::maximum, code_.subtract(steps, since), code_.constant(1));
          code_.set(period_, period);
          if (!time_) return code_.leave(done);
          code_.set(last, code_.add(steps, code_.apply(Code::modulo, code_.subtract(code_.get(last), steps), period)));
        });
        code_.rarely(code_.less(code_.add(since, since), steps), [&] {
          keeper.save();
          code_.set(saved_since_, steps);
        });
      });
    });
  }

  void run_with_box(RegisterKeeper& keeper) {
    const StoreAccess store(code_, start_.rules, Stored::steps, start_.rules->parameter_types);
    run(keeper, steps_unwatched(), [&](const Datum& state, Id done) {
      code_.block([&](Id unknown) {
        code_.leave_if(code_.less(start_.items[0].value, state.items[0].value), unknown);
        const Id rest = store.read(store.box(), state.items, unknown);
        code_.set(period_, code_.is(rest, never_stops));
        code_.set(steps_, code_.add(code_.get(steps_), rest));
        code_.leave(done);
      });
    });
    const Id stops = code_.is(code_.get(period_), 0);
    code_.branch(
        code_.apply(Code::bit_or, code_.negation(stops), code_.less(code_.get(steps_), code_.constant(never_stops))),
        [&] {
          const Id steps = code_.select(stops, code_.get(steps_), code_.constant(never_stops));
          store.write(start_.items, steps, [&] {
            code_.rarely(code_.is(store.header(offsetof(StoreHeader, is_poor)), 0), [&] {
              const Datum key = code_.write_key(start_.items);
              store.service(Service::remember, {key.value, key.length, steps, code_.constant(0)});
            });
          });
        });
  }

  void run_with_hash_table(MemoryKeeper& keeper) {
    const StoreAccess store(code_, start_.rules, Stored::steps, start_.rules->parameter_types);
    const Id pays = code_.is(store.header(offsetof(StoreHeader, is_poor)), 0);
    const Variable recalled = code_.variable(code_.constant(0));
    run(keeper, 0, [&](const Datum& /*state*/, Id done) {
      code_.branch(pays, [&] {
        const Datum key = keeper.key();
        const Id rest = store.service(Service::recall, {key.value, key.length});
        code_.branch(code_.at_least(rest, 0), [&] {
          code_.set(recalled, rest);
          code_.leave(done);
        });
      });
    });
    const Id walked = code_.get(steps_);
    const Id steps = code_.add(walked, code_.get(recalled));
    code_.set(steps_, steps);
    code_.branch(code_.both(pays, code_.is(code_.get(period_), 0)), [&] {
      const Datum saved = keeper.saved();
      const Id from_saved = code_.subtract(steps, code_.get(saved_since_));
      store.service(Service::remember, {saved.value, saved.length, from_saved, code_.constant(1)});
      store.service(Service::keep_steps, {keeper.start.value, keeper.start.length, steps, walked});
    });
  }

  /// Two runs a period apart first meet where the cycle begins.
  Id preperiod(const Datum& shape) {
    const bool keeps_lists =
        std::ranges::any_of(shape.items, [](const Datum& item) { return item.kind == Datum::Kind::slice; });
    const Datum behind = code_.variables_like(shape);
    const Datum ahead = code_.variables_like(shape);
    const auto advance = [&](const Datum& runner) {
      const Id mark = code_.top();
      code_.block([&](Id stopped) {
        take_step(code_, code_.read(runner), stopped, [&](Datum next) {
          for (Datum& item : next.items) {
            if (!keeps_lists && item.kind != Datum::Kind::word) item = code_.in_registers(item).value_or(item);
          }
          if (!DataBuilder::fits(runner, next)) throw Refusal{"a step changes the shape of the state"};
          code_.assign(runner, next);
        });
      });
      if (!keeps_lists) code_.release(mark);
    };
    code_.assign(behind, keeps_lists ? start_ : shape);
    code_.assign(ahead, keeps_lists ? start_ : shape);
    code_.count(
        code_.constant(1), code_.get(period_), [&](Id /*step*/) { advance(ahead); }, true);
    const Variable steps = code_.variable(code_.constant(0));
    code_.loop([&](Id met) {
      const Datum first = code_.read(behind);
      code_.leave_if(code_.same(first, code_.read(ahead)), met);
      advance(behind);
      advance(ahead);
      code_.set(steps, code_.plus(code_.get(steps), 1));
    });
    return code_.get(steps);
  }

  Datum answer(StateKeeper& keeper, const Datum& shape) {
    const Id ends = code_.is(code_.get(period_), 0);
    switch (attribute_) {
      case ProcessAttribute::ends: return Datum::word(ends);
      case ProcessAttribute::steps: code_.guard(ends); return Datum::word(code_.get(steps_));
      case ProcessAttribute::final: code_.guard(ends); return keeper.current();
      case ProcessAttribute::after: return keeper.current();
      case ProcessAttribute::period: code_.guard(code_.negation(ends)); return Datum::word(code_.get(period_));
      case ProcessAttribute::preperiod: code_.guard(code_.negation(ends)); return Datum::word(preperiod(shape));
      case ProcessAttribute::stopped: break;
    }
    ASSAY_UNREACHABLE();
  }

  Lowering& code_;
  const Datum& start_;
  ProcessAttribute attribute_;
  std::optional<Id> time_;
  Variable steps_;
  /// 0 unless it has come round. With a box, only that much of it is right.
  Variable period_;
  Variable saved_since_;
};

}  // namespace

Datum ask_process(Lowering& code, const Datum& state, ProcessAttribute attribute, std::optional<Id> time) {
  if (attribute == ProcessAttribute::stopped) {
    const Variable has_stopped = code.variable(code.constant(1));
    const Rules& rules = *state.rules;
    code.within(rules.slots, state.items, [&] {
      code.block([&](Id decided) {
        for (const Expr& stop : rules.stops) code.leave_if(code.word(stop), decided);
        for (const Transition& step : rules.transitions) {
          code.if_met(step.binders.where, [&] {
            code.set(has_stopped, code.constant(0));
            code.leave(decided);
          });
        }
      });
    });
    return Datum::word(code.get(has_stopped));
  }
  if (time) code.natural(*time);
  std::optional<Datum> answer;
  const Region attempt = code.detached([&] { answer = Walk(code, state, attribute, time).in_registers(); });
  if (!answer) return Walk(code, state, attribute, time).in_memory();
  code.attach(attempt);
  return *answer;
}

}  // namespace assay::model::ir
