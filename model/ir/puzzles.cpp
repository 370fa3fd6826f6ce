// Breadth-first search of a puzzle, a layer at a time. The engine keeps the states. All goals of a layer are tested
// before any of its moves are run, so whatever error a search in another order could meet, this one meets too.
#include <assay/core/assert.hpp>
#include <assay/model/ir/moves.hpp>
#include <assay/model/ir/puzzles.hpp>
#include <assay/model/ir/stores.hpp>
#include <assay/model/ir/tuning.hpp>

#include <algorithm>

namespace assay::model::ir {
namespace {

Id is_goal_state(Lowering& code, const Datum& state) {
  const Variable is_goal = code.variable(code.constant(1));
  code.within(state.rules->slots, state.items, [&] {
    code.block([&](Id found) {
      for (const Expr& goal : state.rules->goals) code.leave_if(code.word(goal), found);
      code.set(is_goal, code.constant(0));
    });
  });
  return code.get(is_goal);
}

class LayerSearch {
 public:
  LayerSearch(Lowering& code, const Datum& start)
      : code_(code),
        start_(start),
        rules_(*start.rules),
        store_(code, &rules_, Stored::visit, rules_.parameter_types) {}

  /// Runs to the first layer with a goal if it `seeks_goal`, and else to the end.
  void run(bool seeks_goal) {
    const std::size_t calls = code_.calls();
    found = code_.variable(code_.constant(0));
    distance = code_.variable(code_.constant(0));
    states = code_.variable(code_.constant(0));
    store_.service(Service::begin_search, {});
    reach(start_);
    code_.loop([&](Id done) {
      const Id size = store_.service(Service::next_layer, {}, naturals);
      code_.leave_if(code_.is(size, 0), done);
      code_.set(states, code_.add(code_.get(states), size));
      if (seeks_goal) {
        for_layer(size, [&](const Datum& state) {
          const Id is_goal = is_goal_state(code_, state);
          code_.set(found, code_.apply(Code::bit_or, code_.get(found), is_goal));
        });
        code_.leave_if(code_.get(found), done);
      }
      for_layer(size, [&](const Datum& state) { expand(state); });
      code_.set(distance, code_.plus(code_.get(distance), 1));
    });
    // A procedure might start another search in this store.
    if (code_.calls() > calls)
      throw Refusal{"a puzzle's rules call a recursive `def` or ask about a game", &rules_.span};
  }

  Variable found;
  Variable distance;
  Variable states;

 private:
  void reach(const Datum& state) {
    if (state.rules != &rules_) throw Refusal{"a move leads to another puzzle", &rules_.span};
    const Datum key = code_.write_key(state.items);
    store_.service(Service::reach, {key.value, key.length});
    code_.release(key.value);
  }

  void for_layer(Id size, const DataBuilder::Visit& visit) {
    const Id mark = code_.top();
    const auto read = [&](Id index) {
      code_.release(mark);
      code_.allocate(store_.service(Service::read_state, {index, mark}, lengths));
      const Variable cursor = code_.variable(mark);
      Data parameters;
      parameters.reserve(rules_.parameter_types.size());
      for (const Type& type : rules_.parameter_types) parameters.push_back(code_.read_key(cursor, type.depth));
      visit(Datum::instance(rules_, parameters));
    };
    code_.count(code_.constant(0), code_.plus(size, -1), read, true);
    code_.release(mark);
  }

  void expand(const Datum& state) {
    for_options(
        code_, state, Mover::both, [&](const Data& option) { reach(option[0]); }, nullptr, nullptr);
  }

  Lowering& code_;
  const Datum& start_;
  const Rules& rules_;
  StoreAccess store_;
};

}  // namespace

Id ask_puzzle(Lowering& code, const Datum& state, PuzzleAttribute attribute) {
  switch (attribute) {
    case PuzzleAttribute::is_goal: return is_goal_state(code, state);
    case PuzzleAttribute::solvable:
    case PuzzleAttribute::distance: {
      LayerSearch search(code, state);
      search.run(true);
      if (attribute == PuzzleAttribute::solvable) return code.get(search.found);
      code.guard(code.get(search.found));
      return code.get(search.distance);
    }
    // clang-format off
    case PuzzleAttribute::options: case PuzzleAttribute::solution: case PuzzleAttribute::reaches:
    case PuzzleAttribute::reachable: case PuzzleAttribute::finals: case PuzzleAttribute::ends:
    case PuzzleAttribute::shortest: case PuzzleAttribute::longest:
      // clang-format on
      throw Refusal{"this attribute has no machine form"};
  }
  ASSAY_UNREACHABLE();
}

std::optional<Id> count_reachable(Lowering& code, const Expr& list) {
  if (list.op != Op::attribute || list.attribute != Attribute::reachable) return std::nullopt;
  const Datum state = code.lower(list.operands[0]);
  std::optional<Id> states;
  code.ask_within(*state.rules, [&] {
    LayerSearch search(code, state);
    search.run(false);
    states = code.get(search.states);
    code.guard(code.at_most(*states, code.constant(lengths.greatest)));
  });
  return states;
}

}  // namespace assay::model::ir
