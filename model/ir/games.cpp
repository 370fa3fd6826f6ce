// A game's value is a recursive procedure with a store, so only positions that can be reached are solved, in whatever
// order the moves need. A loop of play is a recursion that runs out of depth, and so fails like any error.
//
// The pass here suits every game: it looks each option up, and solves it on the spot if it must. Games whose positions
// fill a box first try the quicker one of quick_pass.cpp.
#include <assay/model/ir/games.hpp>
#include <assay/model/ir/moves.hpp>
#include <assay/model/ir/quick_pass.hpp>

#include <algorithm>
#include <utility>

namespace assay::model::ir {
namespace {

/// Even, and greater than twice any remoteness.
constexpr std::int64_t top_preference = std::int64_t{1} << 41;
constexpr std::int64_t greatest_value = (std::int64_t{1} << 30) - 1;

// A preference for winners has a bit for each player who has a winning move, and above those one for each who has any.
constexpr std::int64_t both_movers = left_mover + right_mover;
constexpr std::int64_t has_move_factor = 4;

void general_pass(const Expansion& game, bool is_seldom_run) {
  Lowering& code = game.code;
  const Variable small_values = code.variable(code.constant(0));
  const Id noted = code.field(offsetof(Workspace, noted));
  const auto look_up = [&](const Data& components, Id no_move) {
    for (const Datum& component : components) code.leave_if(code.has_negative(component.items), no_move);
    Id value = code.constant(0);
    for (const Datum& component : components)
      value = game.sum(value, game_value(code, component, game.stored, is_seldom_run));
    return value;
  };
  const auto take = [&](Id value) {
    if (game.stored == Stored::form) {
      code.service(Service::note_value, {game.preference(value)});
      return;
    }
    if (game.stored != Stored::grundy) game.prefer(game.preference(value));
    if (!game.is_grundy()) return;
    code.branch(
        code.less(value, code.constant(64)),
        [&] {
          code.set(small_values, code.apply(Code::bit_or, code.get(small_values),
                                            code.apply(Code::shift_left, code.constant(1), value)));
        },
        [&] { code.service(Service::note_value, {value}); });
  };
  code.set(game.best, code.constant(0));
  for (std::size_t line = 0; line < game.rules.transitions.size(); ++line) {
    game.for_line(line, [&] {
      const Binders& binders = game.rules.transitions[line].binders;
      code.for_cases(binders, {.may_leave = true, .filter = condition_of(binders)},
                     [&] { game.option(line, look_up, take); });
    });
  }
  if (game.stored == Stored::form) return game.conclude(code.service(Service::form_of_noted, {noted}, naturals));
  if (!game.is_grundy()) return game.conclude(std::nullopt);
  const Id seen = code.get(small_values);
  const Datum mex = code.choose(
      code.equal(noted, code.field(offsetof(Workspace, noted))),
      [&] { return Datum::word(code.apply(Code::trailing_zeros, code.apply(Code::bit_xor, seen, code.constant(-1)))); },
      [&] {
        return Datum::word(code.service(Service::mex_of_noted, {noted, seen}, game.store.values()));
      });
  game.conclude(mex.value);
}

// The general pass of a game that has a quick one is a procedure of its own, so that it takes no registers from that.
void write_solver(Lowering& code, const PositionForm& form, Stored stored, Unit::Task task) {
  const Rules& rules = form.rules();
  Expansion game(code, form, stored);
  const Id depth_of_caller = std::exchange(code.depth, code.natural(code.plus(code.depth, -1)));
  if ((game.is_outcome() || game.is_winners()) && may_cut_off(rules, code.unit)) {
    const Id too_much = code.constant(narrow_naturals.greatest + 1);
    Id weight = code.constant(0);
    for (const Datum& parameter : game.parameters)
      weight = code.add(weight, code.apply(Code::minimum, parameter.value, too_much));
    game.cuts_off = code.less(weight, too_much);
    // A line that has not yet applied must still get its chance to.
    for (std::size_t line = 0; line < rules.transitions.size(); ++line) {
      if (const std::optional<std::size_t> link = code.unit.host.applied_link(rules, line)) {
        game.cuts_off = code.both(*game.cuts_off, code.is(code.link(*link), 1));
      }
    }
  }
  code.within(rules.slots, game.parameters, [&] {
    code.block([&](Id solved) {
      game.solved = solved;
      if (task == Unit::Task::solve_slowly) return general_pass(game, true);
      if (!game.store.has_box() || stored == Stored::form || !try_quick_pass(game)) return general_pass(game, false);
      const std::size_t slowly = code.unit.procedure_for(
          game.store.number(), Unit::Task::solve_slowly,
          [form, stored](Lowering& own) { write_solver(own, form, stored, Unit::Task::solve_slowly); });
      code.depth = depth_of_caller;
      code.give(form.call(code, slowly, game.parameters, game.store.values()));
    });
  });
  const Id value = code.get(game.result);
  code.guard(code.apply(Code::below, value, code.constant(std::min(game.store.values().greatest, greatest_value) + 1)));
  if (game.is_grundy()) {
    constexpr std::size_t bits = offsetof(StoreHeader, value_bits);
    game.store.set_header(bits, code.apply(Code::bit_or, game.store.header(bits), value));
  }
  game.store.remember(form.key(game.parameters), value, code.constant(1));
  code.give(value);
}

/// What is stored of a partisan position, for an impartial one.
Id as_partisan(Lowering& code, const Datum& position, Stored stored) {
  if (stored == Stored::form) {
    return code.service(Service::form_of_nimber, {game_value(code, position, Stored::grundy)}, naturals);
  }
  return code.multiply(wins_first(code, position, stored == Stored::misere_winners), code.constant(both_movers));
}

Id recall_or_solve(Lowering& code, const PositionForm& form, Stored stored, const Data& parameters) {
  const StoreAccess store(code, form.store_kind(stored));
  const std::size_t solver = code.unit.procedure_for(store.number(), Unit::Task::solve, [form, stored](Lowering& own) {
    write_solver(own, form, stored, Unit::Task::solve);
  });
  return store.recall(form.key(parameters), code.constant(1),
                      [&] { return form.call(code, solver, parameters, store.values()); });
}

}  // namespace

Expansion::Expansion(Lowering& lowering, const PositionForm& positions, Stored kind)
    : code(lowering),
      form(positions),
      rules(form.rules()),
      stored(kind),
      store(code, form.store_kind(stored)),
      parameters(form.read_parameters(code)),
      best(code.variable()),
      result(code.variable()),
      has_applied(code.variable()) {}

Id Expansion::sum(Id left, Id right) const {
  if (stored != Stored::form) return code.apply(Code::bit_xor, left, right);
  const auto added = [&] { return Datum::word(code.service(Service::add_forms, {left, right}, naturals)); };
  return code
      .choose(
          code.is(left, 0), [&] { return Datum::word(right); }, added)
      .value;
}

void Expansion::option(std::size_t line, const std::function<Id(const Data&, Id)>& look_up,
                       const std::function<void(Id)>& take) const {
  const Expr& target = rules.transitions[line].target;
  if (!adds_up() && !is_one_component(target, code.unit)) {
    throw Refusal{"a move leads to a sum, which must be played out for this value", &target.span};
  }
  code.block([&](Id no_move) {
    const Variable total = code.variable(code.constant(0));
    for_summands(code, target, [&](const Data& components) {
      const Id value = look_up(components, no_move);
      code.set(total, sum(code.get(total), value));
    });
    mark_applied(line);
    take(code.get(total));
  });
}

void Expansion::mark_applied(std::size_t line) const {
  if (code.unit.host.applied_link(rules, line)) code.set(has_applied, code.constant(1));
}

void Expansion::for_line(std::size_t line, const Builder::Emit& body) const {
  code.set(has_applied, code.constant(0));
  movers_ = movers_of(rules.transitions[line].mover);
  code.block([&](Id end) {
    end_of_line_ = end;
    if (is_winners()) leave_if_won();
    body();
  });
  if (const std::optional<std::size_t> link = code.unit.host.applied_link(rules, line)) {
    code.set_field(Lowering::link_offset(*link), code.apply(Code::bit_or, code.link(*link), code.get(has_applied)));
  }
}

Id Expansion::preference(Id value) const {
  if (is_grundy()) return code.constant(1);
  if (is_outcome()) return code.subtract(code.constant(2), value);
  if (stored == Stored::form) return code.plus(code.multiply(value, code.constant(both_movers + 1)), movers_);
  if (is_winners()) {
    // Each player wins by moving to where the other does not win by starting.
    const Id left_wins = code.less(value, code.constant(right_mover));
    const Id right_wins = code.is(code.apply(Code::bit_and, value, code.constant(left_mover)), 0);
    const Id wins = code.add(left_wins, code.multiply(right_wins, code.constant(right_mover)));
    return code.plus(code.apply(Code::bit_and, wins, code.constant(movers_)), has_move_factor * movers_);
  }
  const Id is_even = code.is(code.apply(Code::bit_and, value, code.constant(1)), 0);
  return code.select(is_even, code.subtract(code.constant(top_preference), value), value);
}

Id Expansion::merged(Id left, Id right) const {
  return code.apply(is_winners() ? Code::bit_or : Code::maximum, left, right);
}

void Expansion::leave_if_won() const {
  if (!cuts_off) return;
  const Id has_won = code.is(code.apply(Code::bit_and, code.get(best), code.constant(movers_)), movers_);
  code.leave_if(code.both(*cuts_off, has_won), end_of_line_);
}

void Expansion::prefer(Id preference) const {
  code.set(best, merged(code.get(best), preference));
  if (is_winners()) return leave_if_won();
  if (!cuts_off) return;
  code.branch(code.both(*cuts_off, code.is(preference, 2)), [&] {
    code.set(result, code.constant(1));
    code.leave(solved);
  });
}

Id Expansion::best_winners() const {
  const Id wanted = code.get(best);
  const Id by_a_move = code.apply(Code::bit_and, wanted, code.constant(both_movers));
  if (stored == Stored::winners) return by_a_move;
  const Id can_move = code.apply(Code::divide, wanted, code.constant(has_move_factor));
  return code.apply(Code::bit_or, by_a_move, code.apply(Code::bit_xor, can_move, code.constant(both_movers)));
}

void Expansion::conclude(std::optional<Id> of_options) const {
  Id value = 0;
  if (adds_up()) {
    value = of_options.value_or(0);
  } else if (is_winners()) {
    value = best_winners();
  } else {
    const Id wanted = code.get(best);
    const bool is_misere = stored != Stored::remoteness && stored != Stored::winning;
    // The preference of a remoteness is its own inverse.
    const Id with_moves = of_options     ? *of_options
                          : is_outcome() ? code.is(wanted, 2)
                                         : code.plus(preference(wanted), 1);
    value = code.select(code.is(wanted, 0), code.constant(is_misere ? 1 : 0), with_moves);
  }
  code.set(result, value);
  code.leave(solved);
}

Id wins_first(Lowering& code, const Datum& position, bool misere) {
  const Stored stored = misere                                     ? Stored::misere_winning
                        : never_splits(*position.rules, code.unit) ? Stored::winning
                                                                   : Stored::grundy;
  return code.negation(code.is(game_value(code, position, stored), 0));
}

Id game_value(Lowering& code, const Datum& position, Stored stored, bool is_seldom_run) {
  const bool is_of_partisan = stored == Stored::form || stored == Stored::winners || stored == Stored::misere_winners;
  if (is_of_partisan && position.rules->kind == RulesKind::game) return as_partisan(code, position, stored);
  if (position.rules->kind != (is_of_partisan ? RulesKind::partisan_game : RulesKind::game)) {
    throw Refusal{"a loopy game is solved on its graph, and a partisan one has no such value"};
  }
  Datum spread = position;
  const PositionForm form(code, spread);
  if (!is_seldom_run) return recall_or_solve(code, form, stored, spread.items);
  const StoreAccess store(code, form.store_kind(stored));
  const std::size_t look_up = code.unit.procedure_for(
      store.number(), Unit::Task::look_up,
      [form, stored](Lowering& own) { own.give(recall_or_solve(own, form, stored, form.read_parameters(own))); });
  return form.call(code, look_up, spread.items, store.values());
}

}  // namespace assay::model::ir
