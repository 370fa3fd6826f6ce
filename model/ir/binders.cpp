// Binders and comprehensions. Short lists of fixed length are nested loops over registers; the other binders of lists
// change one list in place.
#include <assay/core/assert.hpp>
#include <assay/model/ir/lowering.hpp>
#include <assay/model/ir/tuning.hpp>

#include <algorithm>

namespace assay::model::ir {
namespace {

/// The loop of one binder.
class BinderLoop {
 public:
  BinderLoop(Lowering& code, const Binder& binder, LoopStyle style, const Builder::Emit& body)
      : code_(code), binder_(binder), style_(style), body_(body), operands_(code.lower_all(binder.operands)) {}

  void run() {
    const Id first = operands_.empty() ? 0 : operands_[0].value;
    switch (binder_.kind) {
      case Binder::Kind::between: return between(first, operands_[1].value);
      case Binder::Kind::element: return elements(operands_[0]);
      case Binder::Kind::lists:
      case Binder::Kind::multisets:
        if (binder_.unbounded && style_.layer)
          return lists(code_.natural(first), code_.constant(0), style_.layer->size);
        return lists(code_.natural(first), operands_[1].value, operands_[2].value);
      case Binder::Kind::partitions: return partitions(code_.natural(first));
      case Binder::Kind::subsets: return subsets(operands_[0], code_.natural(operands_[1].value));
      case Binder::Kind::all_subsets: return all_subsets(operands_[0]);
      case Binder::Kind::permutations: return permutations(operands_[0]);
      case Binder::Kind::words: return words(code_.natural(first), operands_[1]);
      case Binder::Kind::from:
      case Binder::Kind::integers:
      case Binder::Kind::signed_lists:
      case Binder::Kind::signed_multisets: break;
    }
    throw Refusal{"a variable has no bound"};
  }

 private:
  void foresee(Id first, Id second) {
    if (!style_.is_foreseen) return;
    code_.service(Service::expect_cases, {code_.constant(static_cast<std::int64_t>(binder_.kind)), first, second});
  }

  /// Those of these values whose tickets this thread gets.
  void claim_row(Id first, Id last, const std::function<void(Id)>& take) {
    if (!style_.tickets) return code_.count(first, last, take, style_.may_leave);
    const Tickets& tickets = *style_.tickets;
    const Id base = code_.get(tickets.issued);
    const Id width = code_.apply(Code::maximum, code_.plus(code_.subtract(last, first), 1), code_.constant(0));
    const Id beyond = code_.add(base, width);
    code_.set(tickets.issued, beyond);
    code_.loop([&](Id done) {
      code_.leave_if(code_.at_most(beyond, code_.get(tickets.next)), done);
      code_.rarely(code_.equal(code_.get(tickets.next), code_.get(tickets.end)), [&] {
        code_.set(tickets.next, code_.service(Service::claim, {code_.get(tickets.next)}));
        code_.set(tickets.end, code_.field(offsetof(Workspace, claim_end)));
      });
      const Id from = code_.get(tickets.next);
      code_.leave_if(code_.at_most(beyond, from), done);
      const Id end = code_.apply(Code::minimum, code_.get(tickets.end), beyond);
      code_.set(tickets.next, end);
      const auto value_of = [&](Id ticket) {
        return code_.within_ends(code_.add(first, code_.subtract(ticket, base)), first, last);
      };
      const Id low = value_of(from);
      code_.count(low, value_of(code_.plus(end, -1)), take, true);
    });
  }

  void visit(const Datum& value) {
    if (!style_.tickets || is_in_row_) return visit_mine(value);
    claim_row(code_.constant(0), code_.constant(0), [&](Id /*only*/) { visit_mine(value); });
  }

  void visit_mine(const Datum& value) {
    const Id mark = code_.top();
    const std::size_t before = code_.allocations();
    code_.slot(binder_.slot) = value;
    body_();
    if (!style_.keeps_lists && code_.allocations() > before) code_.release(mark);
  }

  void between(Id first, Id last) {
    if (style_.is_foreseen) foresee(code_.subtract(last, first), code_.constant(0));
    const auto take = [&](Id value) { visit(Datum::word(value)); };
    is_in_row_ = !code_.unrolls(first, last);
    if (is_in_row_ && style_.tickets) return claim_row(first, last, take);
    code_.for_passing(style_.filter, binder_.slot, first, last, take, style_.may_leave);
  }

  Datum sorted_distinct(const Datum& given) {
    Datum list = code_.copy(given, given.depth);
    const Id list_depth = code_.constant(given.depth);
    code_.service(Service::sort, {list.value, list.length, list_depth});
    list.length = code_.service(Service::distinct, {list.value, list.length, list_depth}, lengths);
    return list;
  }

  void elements(const Datum& given) {
    const Datum list = style_.layer ? sorted_distinct(given) : given;
    code_.for_each(
        list, [&](const Datum& item) { visit(item); }, style_.may_leave);
  }

  /// Visits a flat list, and then each that a service changes it into.
  void odometer(const Datum& start, Service next, const std::vector<Id>& more, const DataBuilder::Visit& take) {
    const Variable length = code_.variable(start.length);
    const bool changes_length = next == Service::next_partition;
    code_.loop([&](Id done) {
      const Datum list = Datum::slice(start.value, changes_length ? code_.get(length) : start.length, 1);
      const Id mark = code_.top();
      take(list);
      if (!style_.keeps_lists) code_.release(mark);
      std::vector<Id> arguments = {list.value, list.length};
      arguments.insert(arguments.end(), more.begin(), more.end());
      const Id next_length = code_.service(next, arguments, {absent, lengths.greatest});
      code_.leave_if(code_.less(next_length, code_.constant(0)), done);
      code_.set(length, next_length);
    });
  }

  void visit_odometer(const Datum& list) { visit(style_.keeps_lists ? code_.copy(list, 1) : list); }

  /// Visits the elements of `source` at these indices.
  void visit_choice(const Datum& source, const Datum& indices) {
    if (const std::optional<Datum> few = code_.in_registers(indices)) {
      Datum chosen = Datum::tuple({}, source.depth);
      for (const Datum& index : few->items) chosen.items.push_back(code_.element(source, index.value));
      return visit(chosen);
    }
    const Datum chosen = code_.new_list(indices.length, source.depth);
    code_.count(code_.constant(0), code_.plus(indices.length, -1),
                [&](Id i) { code_.put(chosen, i, code_.element(source, code_.element(indices, i).value)); });
    visit(chosen);
  }

  Datum filled(Id length, Id value) {
    Datum list = code_.new_list(length, 1);
    code_.count(code_.constant(0), code_.plus(length, -1), [&](Id i) { code_.store(list.value, i, value); });
    return list;
  }

  /// Nested loops that add `places` more numbers to a tuple.
  void nest(Datum& tuple, std::int64_t places, Id least, Id greatest, const DataBuilder::Visit& take) {
    if (places == 0) return take(tuple);
    const auto with = [&](Id value) {
      tuple.items.push_back(Datum::word(value));
      nest(tuple, places - 1, binder_.kind == Binder::Kind::multisets ? value : least, greatest, take);
      tuple.items.pop_back();
    };
    if (places > 1) return code_.count(least, greatest, with, style_.may_leave);
    is_in_row_ = true;
    claim_row(least, greatest, with);
  }

  void each_list(Id length, Id least, Id greatest, const DataBuilder::Visit& take) {
    const std::optional<std::int64_t> places = code_.known(length);
    if (!style_.layer && places && *places >= 0 && *places <= static_cast<std::int64_t>(longest_register_list)) {
      Datum tuple = Datum::tuple({}, 1);
      return nest(tuple, *places, least, greatest, take);
    }
    code_.branch(code_.apply(Code::bit_or, code_.is(length, 0), code_.at_most(least, greatest)), [&] {
      Id mode = code_.constant(binder_.kind == Binder::Kind::multisets ? 1 : 0);
      const Datum start = filled(length, least);
      if (style_.layer) {
        const Id must_reach = style_.layer->must_reach;
        mode = code_.add(mode, code_.add(must_reach, must_reach));
        code_.branch(code_.both(must_reach, code_.at_least(length, 1)),
                     [&] { code_.store(start.value, code_.plus(length, -1), greatest); });
      }
      odometer(start, Service::next_list, {least, greatest, mode}, take);
    });
  }

  void lists(Id length, Id least, Id greatest) {
    if (style_.is_foreseen) foresee(code_.plus(code_.subtract(greatest, least), 1), length);
    each_list(length, least, greatest,
              [&](const Datum& list) { list.kind == Datum::Kind::tuple ? visit(list) : visit_odometer(list); });
  }

  void words(Id length, const Datum& given) {
    const Datum letters = sorted_distinct(given);
    foresee(letters.length, length);
    each_list(length, code_.constant(0), code_.plus(letters.length, -1),
              [&](const Datum& indices) { visit_choice(letters, indices); });
  }

  void partitions(Id total) {
    foresee(total, code_.constant(0));
    odometer(filled(total, code_.constant(1)), Service::next_partition, {},
             [&](const Datum& parts) { visit_odometer(parts); });
  }

  void permutations(const Datum& given) {
    if (given.depth != 1) throw Refusal{"the elements that are permuted are lists"};
    const Datum list = code_.copy(given, 1);
    code_.service(Service::sort, {list.value, list.length, code_.constant(1)});
    foresee(list.value, list.length);
    odometer(list, Service::next_permutation, {}, [&](const Datum& order) { visit_odometer(order); });
  }

  void choices(const Datum& source, Id size) {
    const Datum indices = code_.copy(code_.range(code_.constant(0), code_.plus(size, -1)), 1);
    odometer(indices, Service::next_choice, {code_.length_of(source)},
             [&](const Datum& chosen) { visit_choice(source, chosen); });
  }

  Datum indexable(const Datum& list) { return list.kind == Datum::Kind::tuple ? code_.copy(list, list.depth) : list; }

  /// Each choice is written out, if they are few and known. Returns whether they were.
  bool unroll_subsets(const Datum& list, Id size) {
    const std::optional<Datum> few = code_.in_registers(list);
    const std::optional<std::int64_t> count = code_.in_lanes() ? code_.fixed(size) : code_.known(size);
    if (!few || !count || *count < 0 || *count > std::ssize(few->items)) return false;
    std::vector<bool> is_chosen(few->items.size());
    std::fill_n(is_chosen.begin(), *count, true);
    Data all;
    do {
      Datum& chosen = all.emplace_back(Datum::tuple({}, list.depth));
      for (std::size_t i = 0; i < is_chosen.size(); ++i) {
        if (is_chosen[i]) chosen.items.push_back(few->items[i]);
      }
      if (!code_.unrolls(code_.constant(1), code_.constant(std::ssize(all)))) return false;
    } while (std::prev_permutation(is_chosen.begin(), is_chosen.end()));
    elements(Datum::tuple(all, list.depth + 1));
    return true;
  }

  void subsets(const Datum& list, Id size) {
    if (unroll_subsets(list, size)) return;
    const Datum source = indexable(list);
    foresee(source.length, size);
    code_.branch(code_.at_most(size, source.length), [&] { choices(source, size); });
  }

  void all_subsets(const Datum& list) {
    const Datum source = indexable(list);
    foresee(source.length, code_.constant(0));
    code_.count(code_.constant(0), source.length, [&](Id size) { choices(source, size); });
  }

  Lowering& code_;
  const Binder& binder_;
  LoopStyle style_;
  const Builder::Emit& body_;
  Data operands_;
  /// The loop around `visit` has seen to the tickets.
  bool is_in_row_ = false;
};

/// A list that doubles its room as it grows. What it leaves behind is freed with it.
Datum collect(Lowering& code, const Expr& expr) {
  const int depth = expr.type.depth;
  const Datum first = code.new_list(code.constant(16), depth);
  const Variable address = code.variable(first.value);
  const Variable room = code.variable(first.length);
  const Variable length = code.variable(code.constant(0));
  code.for_cases(*expr.binders, {.keeps_lists = true}, [&] {
    const Datum item = code.lower(expr.operands[0]);
    const Id filled = code.get(length);
    code.rarely(code.equal(filled, code.get(room)), [&] {
      const Datum larger = code.new_list(code.add(filled, filled), depth);
      code.copy_into(larger, code.constant(0), Datum::slice(code.get(address), filled, depth));
      code.set(address, larger.value);
      code.set(room, larger.length);
    });
    code.put(Datum::slice(code.get(address), filled, depth), filled, item);
    code.set(length, code.plus(filled, 1));
  });
  const Id start = code.get(address);
  return Datum::slice(start, code.get(length), depth);
}

}  // namespace

void Lowering::bind(std::span<const Binder> binders, LoopStyle style, const Emit& body) {
  if (binders.empty()) return body();
  if (++nesting_ > deepest_lowering) throw Refusal{"it is nested too deeply"};
  const LoopStyle rest = {.keeps_lists = style.keeps_lists, .may_leave = style.may_leave, .filter = style.filter};
  const Emit inner = [&] { bind(binders.subspan(1), rest, body); };
  if (binders.size() > 1) style.filter = nullptr;
  BinderLoop(*this, binders[0], style, inner).run();
  --nesting_;
}

void Lowering::if_met(const std::optional<Expr>& condition, const Emit& body) {
  if (!condition) return body();
  block([&](Id skip) {
    if (require(*condition, skip)) body();
  });
}

void Lowering::for_cases(const Binders& binders, LoopStyle style, const Emit& body) {
  bind(binders.variables, style, [&] { if_met(binders.where, body); });
}

Datum Lowering::comprehension(const Expr& expr) {
  const Binders& binders = *expr.binders;
  if (in_lanes()) {
    Datum tuple = Datum::tuple({}, expr.type.depth);
    bind(binders.variables, {}, [&] {
      if (!binders.where || fixed(word(*binders.where)) != 0) tuple.items.push_back(lower(expr.operands[0]));
    });
    return tuple;
  }
  const Binder& binder = binders.variables[0];
  const bool is_range = binder.kind == Binder::Kind::between && !binders.where;
  if (binders.variables.size() > 1 || (!is_range && binder.kind != Binder::Kind::element)) return collect(*this, expr);
  // It is at most as long as what it runs over.
  const Data operands = lower_all(binder.operands);
  const Datum source = is_range ? range(operands[0].value, operands[1].value) : operands[0];
  if (!binders.where && unrolls(constant(1), length_of(source))) {
    Datum tuple = Datum::tuple({}, expr.type.depth);
    for_each(source, [&](const Datum& item) {
      slot(binder.slot) = item;
      tuple.items.push_back(lower(expr.operands[0]));
    });
    return tuple;
  }
  Datum list = new_list(length_of(source), expr.type.depth);
  const Variable filled = variable(constant(0));
  const auto take = [&](const Datum& item) {
    slot(binder.slot) = item;
    if_met(binders.where, [&] {
      const Id index = get(filled);
      put(list, index, lower(expr.operands[0]));
      set(filled, apply(Code::wrapping_add, index, constant(1)));
    });
  };
  if (is_range) {
    for_range(operands[0].value, operands[1].value, [&](Id value) { take(Datum::word(value)); });
  } else {
    for_each(source, take);
  }
  if (binders.where) list.length = get(filled);
  return list;
}

}  // namespace assay::model::ir
