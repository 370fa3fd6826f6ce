// The pass over a position's options that calls nothing, so that its loops are as tight as hand-written ones. At an
// unsolved option it is left, solves that, and starts again. Three shapes of a line's innermost loop are not run at
// all:
//
// - A *run* is a sequence of options that a key decides, of which a position has the first so many. Either the target
//   ignores a parameter, as in `for t in 0..a - 1 -> g(t, min(b, t))`, or it is linear, and is read from its far end,
//   as in `for t in 1..a -> g(a - t, b)`. The engine keeps what each run has given, and only new options are read.
// - A *split* is `g(l) + g(m - l)` for a range of `l`. The engine finds the mex of those by their sparse space.
// - A *subtraction* is `g(n - f(t))`, from a constant `t` on. The engine learns each amount once, and reads the
// options.
#include <assay/language/dependencies.hpp>
#include <assay/model/ir/moves.hpp>
#include <assay/model/ir/quick_pass.hpp>
#include <assay/model/ir/tuning.hpp>

#include <algorithm>

namespace assay::model::ir {
namespace {

class QuickPass {
 public:
  explicit QuickPass(const Expansion& game)
      : game_(game), code_(game.code), missed_(code_.variables_like(Datum::tuple(game.parameters, 1))) {}

  /// Returns whether the code is of use.
  bool write() {
    const Variable restarts = code_.variable(code_.constant(std::ssize(game_.rules.transitions) + spare_restarts));
    restarts_ = restarts;
    code_.retry([&](Id give_up) {
      give_up_ = give_up;
      code_.leave_if(code_.negation(code_.is(game_.store.header(offsetof(StoreHeader, is_poor)), 0)), give_up);
      const std::size_t calls = code_.calls();
      code_.block([&](Id miss) {
        miss_ = miss;
        code_.within(game_.rules.slots, game_.form.in_order(code_, game_.parameters, give_up), [&] { pass(); });
      });
      is_fit_ = is_fit_ && code_.calls() == calls;
      const Id left = code_.plus(code_.get(restarts), -1);
      code_.set(restarts, left);
      code_.leave_if(code_.less(left, code_.constant(0)), give_up);
      game_value(code_, Datum::instance(game_.rules, code_.read(missed_).items), game_.stored);
    });
    return is_fit_;
  }

 private:
  void pass() {
    box_ = game_.store.box();
    code_.set(game_.best, code_.constant(0));
    asks_engine_ = code_.variable(code_.constant(0));
    if (game_.is_grundy()) {
      stamps_ = code_.field(offsetof(Workspace, stamps));
      round_ = code_.apply(Code::wrapping_add, code_.field(offsetof(Workspace, round)), code_.constant(1));
      code_.set_field(offsetof(Workspace, round), round_);
    }
    for (std::size_t line = 0; line < game_.rules.transitions.size(); ++line)
      game_.for_line(line, [&] { write_line(line); });
    if (!game_.is_grundy()) return game_.conclude(std::nullopt);
    const Datum mex = code_.choose(
        code_.get(asks_engine_),
        [&] { return Datum::word(game_.store.service(Service::mex_of_round, {}, game_.store.values())); },
        [&] { return Datum::word(least_unstamped()); });
    game_.conclude(mex.value);
  }

  Id least_unstamped() {
    const Variable value = code_.variable(code_.constant(0));
    code_.loop([&](Id found) {
      const Id tried = code_.get(value);
      code_.leave_if(code_.negation(code_.equal(code_.load(stamps_, tried, {}, Memory::stamps), round_)), found);
      code_.set(value, code_.apply(Code::wrapping_add, tried, code_.constant(1)));
    });
    return code_.get(value);
  }

  Id look_up(const Data& components, Id no_move) {
    Id sum = code_.constant(0);
    for (Datum component : components) {
      is_fit_ = is_fit_ && component.rules == &game_.rules && PositionForm(code_, component) == game_.form;
      if (!is_fit_) return sum;
      const Variable value = code_.variable();
      code_.block([&](Id found) {
        code_.block([&](Id missing) {
          code_.set(value, game_.store.read(box_, game_.form.key(component.items), missing));
          code_.leave(found);
        });
        // The box holds no negative number, so only here is that asked.
        for (const Datum& each : components) code_.leave_if(code_.has_negative(each.items), no_move);
        code_.assign(missed_, Datum::tuple(component.items, 1));
        code_.leave(miss_);
      });
      sum = code_.apply(Code::bit_xor, sum, code_.get(value));
    }
    return sum;
  }

  void option(std::size_t line, const std::function<void(Id)>& take) {
    code_.if_met(game_.rules.transitions[line].binders.where, [&] {
      game_.option(
          line, [&](const Data& components, Id no_move) { return look_up(components, no_move); }, take);
    });
  }

  void plain_option(std::size_t line) {
    option(line, [&](Id value) {
      if (game_.is_grundy()) code_.store(stamps_, value, round_, Memory::stamps);
      if (game_.stored != Stored::grundy) game_.prefer(game_.preference(value));
    });
  }

  void write_line(std::size_t line) {
    const std::span<const Binder> binders = game_.rules.transitions[line].binders.variables;
    const LoopStyle style = {.may_leave = game_.cuts_off.has_value()};
    if (binders.empty() || binders.back().kind != Binder::Kind::between) {
      return code_.bind(binders, style, [&] { plain_option(line); });
    }
    code_.bind(binders.first(binders.size() - 1), style, [&] {
      const Data ends = code_.lower_all(binders.back().operands);
      const Stretch loop = {line, binders.back().slot, ends[0].value, ends[1].value};
      code_.block([&](Id done) {
        if (!code_.unrolls(loop.first, loop.last)) {
          if (const std::optional<Expr>& where = game_.rules.transitions[line].binders.where)
            test_early(*where, loop, done);
          try_split(loop, done);
          if (!try_run(loop, done)) try_subtraction(loop, done);
        }
        const auto visit = [&](Id value) {
          const Id mark = code_.top();
          code_.slot(loop.slot) = Datum::word(value);
          plain_option(line);
          code_.release(mark);
        };
        code_.for_passing(condition_of(game_.rules.transitions[line].binders), loop.slot, loop.first, loop.last, visit,
                          style.may_leave);
      });
    });
  }

  /// The innermost loop of a line.
  struct Stretch {
    std::size_t line;
    std::size_t slot;
    Id first;
    Id last;
  };

  Id length_of(const Stretch& loop) { return code_.plus(code_.subtract(loop.last, loop.first), 1); }

  /// Tests once, before the loop, the first conditions that ignore its variable. Returns whether those were all.
  bool test_early(const Expr& condition, const Stretch& loop, Id done) {
    if (condition.op == Op::logical_and)
      return test_early(condition.operands[0], loop, done) && test_early(condition.operands[1], loop, done);
    if (free_slots(condition).contains(loop.slot)) return false;
    // Without a case it need have no value.
    code_.leave_if(code_.less(loop.last, loop.first), done);
    code_.require(condition, done);
    return true;
  }

  bool is_linear_position(const Expr& position, std::size_t slot) const {
    return position.op == Op::construct && position.rules == &game_.rules &&
           std::ranges::all_of(position.operands, [&](const Expr& operand) { return is_linear_in(operand, slot); });
  }

  Data parameters_at(const Expr& position, const Stretch& loop, Id value) {
    code_.slot(loop.slot) = Datum::word(value);
    return code_.lower_all(position.operands);
  }

  void try_split(const Stretch& loop, Id done) {
    const Transition& move = game_.rules.transitions[loop.line];
    const std::vector<Expr>& heaps = move.target.operands;
    if (game_.stored != Stored::grundy || game_.rules.parameter_types != std::vector{Type::integer()} ||
        move.target.op != Op::add_games)
      return;
    if (!std::ranges::all_of(heaps, [&](const Expr& heap) { return is_linear_position(heap, loop.slot); })) return;
    // Any other condition has been tested.
    if (move.binders.where && free_slots(*move.binders.where).contains(loop.slot)) return;
    code_.block([&](Id no_split) {
      const Id length = length_of(loop);
      code_.leave_if(code_.less(length, code_.constant(shortest_split)), no_split);
      std::array<std::array<Id, 2>, 2> ends{};
      for (std::size_t i = 0; i < 2; ++i) {
        ends[i] = {parameters_at(heaps[i], loop, loop.first)[0].value,
                   parameters_at(heaps[i], loop, loop.last)[0].value};
      }
      const Id total = code_.add(ends[0][0], ends[1][0]);
      code_.leave_if(code_.negation(code_.equal(total, code_.add(ends[0][1], ends[1][1]))), no_split);
      Id least = code_.apply(Code::minimum, ends[0][0], ends[0][1]);
      Id greatest = code_.apply(Code::maximum, ends[0][0], ends[0][1]);
      code_.leave_if(code_.negation(code_.equal(code_.plus(code_.subtract(greatest, least), 1), length)), no_split);
      // Neither heap may be negative, and together they must take all sizes between their ends, but for one or two.
      least = code_.apply(Code::maximum, least, code_.constant(0));
      greatest = code_.apply(Code::minimum, greatest, total);
      code_.leave_if(code_.less(greatest, least), no_split);
      code_.leave_if(code_.less(code_.plus(code_.add(greatest, greatest), 3), total), no_split);
      code_.leave_if(code_.less(code_.plus(total, 3), code_.add(least, least)), no_split);
      const Id unsolved = game_.store.service(Service::split, {least, greatest, total});
      code_.leave_if(code_.is(unsolved, -1), no_split);
      code_.rarely(code_.at_least(unsolved, 0), [&] {
        code_.assign(missed_, Datum::tuple({Datum::word(unsolved)}, 1));
        code_.set(restarts_, code_.plus(code_.get(restarts_), 1));
        code_.leave(miss_);
      });
      game_.mark_applied(loop.line);
      code_.set(asks_engine_, code_.constant(1));
      code_.leave(done);
    });
  }

  /// The variables that decide a line's options, if those leave out a parameter.
  std::optional<Data> deciding_variables(const Transition& move, const Stretch& loop) {
    std::set<std::size_t> slots = free_slots(move.target);
    if (move.binders.where) slots.merge(free_slots(*move.binders.where));
    slots.erase(loop.slot);
    const std::size_t parameters = game_.parameters.size();
    if (std::ranges::count_if(slots, [&](std::size_t slot) { return slot < parameters; }) ==
        std::ssize(game_.parameters)) {
      return std::nullopt;
    }
    Data key = {Datum::word(loop.first)};
    for (const std::size_t slot : slots) {
      key.push_back(code_.slot(slot));
    }
    return key;
  }

  void try_subtraction(const Stretch& loop, Id done) {
    const Transition& move = game_.rules.transitions[loop.line];
    const std::optional<Expr>& where = move.binders.where;
    if (game_.stored != Stored::grundy || game_.rules.parameter_types != std::vector{Type::integer()} ||
        move.binders.variables.size() != 1 || !code_.known(loop.first) || move.target.rules != &game_.rules ||
        move.target.op != Op::construct || move.target.operands[0].op != Op::subtract)
      return;
    const Expr& heap = move.target.operands[0].operands[0];
    const Expr& amount = move.target.operands[0].operands[1];
    const auto is_of_case = [&](const Expr& part) { return free_slots(part) == std::set{loop.slot}; };
    if (heap.op != Op::variable || heap.slot != 0 || !is_of_case(amount) || (where && !is_of_case(*where))) return;
    const std::size_t link = code_.unit.host.run_link(move);
    const Id line = code_.constant(static_cast<std::int64_t>(link));
    const Id cases = length_of(loop);
    code_.branch(code_.both(code_.at_least(cases, shortest_subtraction), code_.is(code_.link(link), 0)), [&] {
      const auto describe = [&](Id value) {
        code_.slot(loop.slot) = Datum::word(value);
        const Variable taken = code_.variable(code_.constant(absent));
        code_.if_met(where,
                     [&] { code_.set(taken, code_.apply(Code::maximum, code_.word(amount), code_.constant(0))); });
        game_.store.service(Service::describe_case, {line, code_.get(taken)});
      };
      const Id described = game_.store.service(Service::described_cases, {line}, naturals);
      code_.count(code_.add(loop.first, described), loop.last, describe, true);
      code_.branch(game_.store.service(Service::subtract, {line, game_.parameters[0].value, cases}, truths), [&] {
        game_.mark_applied(loop.line);
        code_.set(asks_engine_, code_.constant(1));
        code_.leave(done);
      });
    });
  }

  /// Returns whether the line has runs.
  bool try_run(const Stretch& loop, Id done) {
    const Transition& move = game_.rules.transitions[loop.line];
    std::optional<Data> key = deciding_variables(move, loop);
    const bool runs_back = !key;
    if (runs_back && (move.binders.where || !is_linear_position(move.target, loop.slot))) return false;
    const std::size_t link = code_.unit.host.run_link(move);
    const Id length = length_of(loop);
    code_.branch(code_.both(code_.at_least(length, shortest_kept_run), code_.is(code_.link(link), 0)), [&] {
      if (runs_back) {
        // Its first two options decide the rest, or the first alone if the step is always the same.
        key = parameters_at(move.target, loop, loop.last);
        if (!has_constant_step(move.target, loop.slot)) {
          const Data second = parameters_at(move.target, loop, code_.plus(loop.last, -1));
          key->insert(key->end(), second.begin(), second.end());
        }
      }
      key->insert(key->begin(), Datum::word(code_.constant(static_cast<std::int64_t>(link))));
      const Datum words = code_.write_key(*key);
      const Id run = game_.store.service(Service::open_run, {words.value, words.length, length});
      code_.release(words.value);
      extend_run(loop, run, length, runs_back);
      code_.leave(done);
    });
    return true;
  }

  void extend_run(const Stretch& loop, Id run, Id length, bool runs_back) {
    const auto read = [&](std::size_t offset) {
      return code_.load(run, code_.constant(static_cast<std::int64_t>(offset / 8)), naturals, Memory::runs);
    };
    const auto write = [&](std::size_t offset, Id value) {
      code_.store(run, code_.constant(static_cast<std::int64_t>(offset / 8)), value, Memory::runs);
    };
    constexpr std::size_t best = offsetof(RunHeader, best);
    const auto take = [&](Id value) {
      if (game_.stored != Stored::grundy) write(best, game_.merged(read(best), game_.preference(value)));
      if (!game_.is_grundy()) return;
      // Another thread may have stored a value with more bits than this one has seen.
      code_.rarely(code_.at_most(read(offsetof(RunHeader, room)), value), [&] {
        constexpr std::size_t value_bits = offsetof(StoreHeader, value_bits);
        game_.store.set_header(value_bits, code_.apply(Code::bit_or, game_.store.header(value_bits), value));
        code_.leave(give_up_);
      });
      const Id bits = read(offsetof(RunHeader, bits));
      const Id index = code_.apply(Code::divide, value, code_.constant(64));
      const Id bit =
          code_.apply(Code::shift_left, code_.constant(1), code_.apply(Code::bit_and, value, code_.constant(63)));
      code_.store(bits, index, code_.apply(Code::bit_or, code_.load(bits, index, {}, Memory::runs), bit), Memory::runs);
    };
    const auto visit = [&](Id index) {
      const Id mark = code_.top();
      code_.slot(loop.slot) = Datum::word(runs_back ? code_.subtract(loop.last, index) : code_.add(loop.first, index));
      option(loop.line, take);
      write(offsetof(RunHeader, length), code_.plus(index, 1));
      code_.release(mark);
    };
    code_.count(read(offsetof(RunHeader, length)), code_.plus(length, -1), visit, true);
    if (game_.is_grundy()) {
      game_.store.service(Service::close_run, {});
      code_.set(asks_engine_, code_.constant(1));
    }
    if (game_.stored != Stored::grundy) game_.prefer(read(best));
  }

  const Expansion& game_;
  Lowering& code_;
  /// The parameters of the option to solve first.
  Datum missed_;
  Variable restarts_;
  /// Whether runs or splits have given the engine some of the values.
  Variable asks_engine_;
  StoreAccess::Box box_;
  Id miss_ = 0;
  Id give_up_ = 0;
  Id stamps_ = 0;
  Id round_ = 0;
  bool is_fit_ = true;
};

}  // namespace

bool try_quick_pass(const Expansion& game) {
  bool is_fit = false;
  const Region code = game.code.detached([&] { is_fit = QuickPass(game).write(); });
  if (is_fit) game.code.attach(code);
  return is_fit;
}

}  // namespace assay::model::ir
