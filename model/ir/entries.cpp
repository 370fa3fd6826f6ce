#include <assay/model/ir/lowering.hpp>
#include <assay/model/ir/moves.hpp>
#include <assay/model/ir/ranges.hpp>
#include <assay/model/ir/ticks.hpp>

namespace assay::model::ir {

Data read_inputs(Lowering& code, std::span<const Input> inputs) {
  const Id address = code.parameter();
  std::int64_t next = 0;
  const auto next_word = [&](Range range) { return code.load(address, code.constant(next++), range); };
  Data data;
  for (const auto& [slot, shape] : inputs) {
    const Range numbers = shape.is_narrow ? narrow_naturals : Range();
    Datum datum = shape.depth == 0 ? Datum::word(next_word(numbers)) : code.from_words(shape.depth, next_word);
    if (shape.length) {
      const Id elements = datum.value;
      datum = Datum::tuple({}, 1);
      for (std::size_t i = 0; i < *shape.length; ++i) {
        datum.items.push_back(Datum::word(code.load(elements, code.constant(static_cast<std::int64_t>(i)), numbers)));
      }
    }
    code.slot(slot) = datum;
    data.push_back(datum);
  }
  return data;
}

Id Lowering::write_words(const Data& values, std::span<const Type> types) {
  return copy(tuple_of(words_of(values, types)), 1).value;
}

namespace {

void write_total(Lowering& code, const Expr& total) {
  const Expr& list = total.operands[0];
  const Binders& binders = *list.binders;
  const bool may_stop = total.builtin == Builtin::all || total.builtin == Builtin::any;
  const Id empty = code.constant(empty_total(total.builtin));
  const Variable result = code.variable(empty);
  const Variable until_sample = code.variable(code.constant(1));
  LoopStyle style = {.may_leave = true, .is_foreseen = !may_stop};
  const Id zero = code.constant(0);
  if (!may_stop) style.tickets = {code.variable(zero), code.variable(zero), code.variable(zero)};
  code.block([&](Id decided) {
    code.bind(binders.variables, style, [&] {
      Data variables;
      std::vector<Type> types;
      for (const Binder& binder : binders.variables) {
        variables.push_back(code.slot(binder.slot));
        types.push_back(binder.type);
      }
      const Id mark = code.top();
      const auto sample = [&](std::int64_t is_met, Id term) {
        const Id left = code.apply(Code::wrapping_subtract, code.get(until_sample), code.constant(1));
        code.set(until_sample, left);
        code.rarely(code.is(left, 0), [&] {
          const Id words = code.write_words(variables, types);
          code.set(until_sample, code.service(Service::replay_term, {code.top(), words, code.constant(is_met), term}));
        });
      };
      const auto add_term = [&] {
        code.block([&](Id added) {
          code.if_met(binders.where, [&] {
            const Id term = code.word(list.operands[0]);
            sample(1, term);
            code.set(result, code.combine(total.builtin, code.get(result), term));
            if (may_stop) code.leave_if(code.negation(code.equal(term, empty)), decided);
            code.leave(added);
          });
          sample(0, empty);
        });
      };
      code.attempt(add_term, [&] {
        code.release(mark);
        code.set(until_sample, code.apply(Code::maximum, code.get(until_sample), code.constant(1)));
        const Id words = code.write_words(variables, types);
        const Id decides = code.service(Service::exact_term, {code.top(), words, code.get(result)}, truths);
        code.set(result, empty);
        code.leave_if(decides, decided);
      });
    });
  });
  code.give(code.get(result));
}

}  // namespace

Module build_module(Host& host, const Unit::Writer& entry) {
  for (const Layout layout : {Layout::unrolled, Layout::rolled}) {
    try {
      return Unit(host, layout).build(entry);
    } catch (const TooLong&) {
      continue;
    }
  }
  throw Refusal{"its code would be too long"};
}

std::size_t Unit::procedure_for(std::size_t store, Task task, const Writer& writer) {
  const auto [entry, is_new] = by_store_.try_emplace({store, task}, writers_.size());
  if (is_new) writers_.push_back(writer);
  return entry->second;
}

Module Unit::build(const Writer& entry) {
  Module module;
  for (writers_ = {entry}; module.procedures.size() < writers_.size();) {
    Lowering code(*this);
    writers_[module.procedures.size()](code);
    Procedure& procedure = module.procedures.emplace_back(code.finish());
    instructions += procedure.instructions.size();
    infer_ranges(procedure);
    count_ticks(procedure);
    if (module.procedures.size() > 1) continue;
    for (const auto& [store, key] : code.keys_asked) {
      std::vector<Range> ranges(key.size());
      std::ranges::transform(key, ranges.begin(), [&](Id id) { return procedure[id].range; });
      host.expect_keys(store, ranges);
    }
  }
  return module;
}

Module lower_expression(const Expr& expr, std::span<const Input> inputs, Host& host) {
  return build_module(host, [&](Lowering& code) {
    read_inputs(code, inputs);
    code.give(code.word(expr));
  });
}

Module lower_total(const Expr& total, std::span<const Input> inputs, Host& host) {
  return build_module(host, [&](Lowering& code) {
    read_inputs(code, inputs);
    write_total(code, total);
  });
}

Module lower_question(const Rules& rules, Attribute attribute, bool misere, std::span<const Input> inputs, Host& host) {
  return build_module(host, [&](Lowering& code) {
    Data parameters = read_inputs(code, inputs);
    std::optional<Id> argument;
    if (parameters.size() > rules.parameter_types.size()) {
      argument = parameters.back().value;
      parameters.pop_back();
    }
    Datum instance = Datum::instance(rules, parameters);
    instance.misere = misere;
    const Datum answer = code.ask(instance, attribute, argument);
    code.give(answer.kind == Datum::Kind::word ? answer.value : code.write_words(answer.items, rules.parameter_types));
  });
}

Module lower_options(const Rules& rules, Mover player, std::span<const Input> inputs, Host& host) {
  return build_module(host, [&](Lowering& code) {
    constexpr std::size_t noted = offsetof(Workspace, noted);
    const Datum instance = Datum::instance(rules, read_inputs(code, inputs));
    const Variable whole = code.variable(code.field(noted));
    const Variable options = code.variable(code.constant(0));
    const auto take = [&](const Data& components) {
      for (Datum component : components) {
        const Id id = code.constant(static_cast<std::int64_t>(component.rules->id));
        component.items.insert(component.items.begin(), Datum::word(id));
        const Datum key = code.write_key(component.items);
        code.service(Service::note_words, {key.value, key.length});
        code.release(key.value);
      }
    };
    const auto finish = [&] {
      code.service(Service::note_value, {code.constant(end_of_option)});
      code.set(whole, code.field(noted));
      code.set(options, code.plus(code.get(options), 1));
    };
    for_options(code, instance, player, take, finish, [&] { code.set_field(noted, code.get(whole)); });
    code.give(code.get(options));
  });
}

}  // namespace assay::model::ir
