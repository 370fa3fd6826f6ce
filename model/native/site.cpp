#include <assay/model/native/marshal.hpp>
#include <assay/model/native/site.hpp>
#include <assay/model/native/tuning.hpp>
#include <assay/model/values/conversion.hpp>
#include <assay/model/values/order.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace assay::model::native {

Site::Site(CodeHost& host, const Span& place, std::vector<ir::Input> inputs, Trial trial, Lower lower)
    : host_(host),
      place_(place),
      inputs_(std::move(inputs)),
      trial_(trial),
      lower_(std::move(lower)),
      work_to_compile_(host.work_before_compiling() * (trial == Trial::of_moves ? patience_with_moves : 1)),
      price_of_a_long_trial_(work_to_compile_) {}

Word Site::choose(const Word* frame, Callback<Word> exact, Run run, bool replays) {
  const auto is_big = [&](const ir::Input& input) { return frame[input.slot].is(CellKind::big); };
  if (std::ranges::any_of(inputs_, is_big)) return exact();
  std::size_t words = 0;
  const Variant* variant = debt_ > 0 || trial_ == Trial::alone ? nullptr : fitting(frame, words);
  if (variant == nullptr) {
    if (std::optional<Word> value = try_exact(exact)) return *value;
    variant = prepare(frame, words);
  }
  const Budget& budget = host_.machine.heap.budget();
  const std::uint64_t before = budget.spent();
  std::optional<Word> value;
  try {
    if (variant != nullptr) value = run(*variant, words);
  } catch (const LimitReached&) {
    if (!host_.is_in_trial) add_debt(budget.spent() - before);
    throw;
  }
  if (!value) {
    add_debt(variant != nullptr ? budget.spent() - before : most_debt);
    if (variant != nullptr) host_.note_failure(place_);
    return exact();
  }
  debt_ = std::max<std::int64_t>(debt_ - work_of_a_success - static_cast<std::int64_t>(budget.spent() - before),
                                 -most_debt);
  add_credit(budget.spent() - before);
  if (replays && ++answers_ == next_sample_) replay(*value, exact);
  return *value;
}

void Site::add_credit(std::uint64_t work) {
  credit_ = std::min(credit_ + static_cast<std::int64_t>(work / work_per_credit), most_credit);
}

void Site::add_debt(std::uint64_t wasted) {
  if (host_.is_audited()) return;
  const std::int64_t more =
      debt_per_wasted_work * static_cast<std::int64_t>(std::min<std::uint64_t>(wasted, most_debt));
  debt_ = std::min(debt_ + work_of_a_failure + more, most_debt);
}

std::optional<Word> Site::try_exact(Callback<Word> exact) {
  Heap& heap = host_.machine.heap;
  Budget& budget = heap.budget();
  const bool is_long = trial_ == Trial::alone && !host_.is_audited() && credit_ >= price_of_a_long_trial_;
  if (trial_ == Trial::alone) work_to_compile_ = host_.work_before_compiling() + (is_long ? credit_ : 0);
  std::int64_t& due = debt_ > 0 ? debt_ : work_to_compile_;
  if (due <= 0) return std::nullopt;
  const std::uint64_t left = budget.limits().work - budget.spent();
  const bool breaks_off =
      (trial_ == Trial::breaks_off || trial_ == Trial::alone) && static_cast<std::uint64_t>(due) < left;
  Budget trial(with_work(budget.limits(), due));
  Budget& payer = breaks_off ? trial : budget;
  const std::uint64_t before = payer.spent();
  const auto settle = [&] {
    const std::uint64_t spent = payer.spent() - before;
    due -= static_cast<std::int64_t>(spent - std::min(spent, least_work_of_a_run));
    if (breaks_off) budget.charge(spent);
  };
  std::optional<Word> value;
  try {
    const BudgetScope scope(heap, payer);
    const Override in_trial(host_.is_in_trial, host_.is_in_trial || breaks_off);
    value = exact();
  } catch (const LimitReached&) {
    settle();
    if (!breaks_off) throw;
    due = 0;
    if (is_long) price_of_a_long_trial_ = 2 * std::exchange(credit_, 0);
    return std::nullopt;
  } catch (const NoValue&) {
    settle();
    throw;
  }
  settle();
  add_credit(payer.spent() - before);
  return value;
}

const Variant* Site::fitting(const Word* frame, std::size_t& words) {
  for (const Variant& variant : variants_) {
    InputWriter writer(host_.runtime().free_arena(), variant.inputs);
    const auto write = [&](const ir::Input& input) { return writer.write(frame[input.slot], input.shape); };
    if (!std::ranges::all_of(variant.inputs, write)) continue;
    words = writer.words();
    return &variant;
  }
  return nullptr;
}

const Variant* Site::prepare(const Word* frame, std::size_t& words) {
  if (const Variant* variant = fitting(frame, words)) return variant;
  return !is_refused_ && compile_for(frame) ? fitting(frame, words) : nullptr;
}

bool Site::compile_for(const Word* frame) {
  work_to_compile_ = host_.work_before_compiling();
  if (variants_.size() >= most_compilations) return false;
  Variant variant = {inputs_};
  std::int64_t words = most_input_words;
  for (std::size_t i = 0; i < inputs_.size(); ++i) {
    ir::Shape& shape = variant.inputs[i].shape;
    const std::optional<ir::Shape> own = shape_of(frame[inputs_[i].slot], shape.depth, words);
    if (!own) return false;
    shape = *own;
    for (const Variant& earlier : variants_) {
      const ir::Shape& other = earlier.inputs[i].shape;
      if (other.length == shape.length || variants_.size() >= most_spread_variants) shape = common_shape(shape, other);
    }
  }
  variant.entry = host_.compile(
      place_, [&] { return lower_(variant.inputs); }, variant.stores);
  is_refused_ = variant.entry == nullptr;
  if (!is_refused_) variants_.push_back(std::move(variant));
  return !is_refused_;
}

void Site::replay(const Word& value, Callback<Word> exact) {
  next_sample_ *= sample_gap_growth;
  std::string exactly;
  const bool differs = host_.is_refuted_by(
      [&] {
        const Word other = exact();
        exactly = shown(other);
        return equal(other, value, host_.machine.heap);
      },
      exactly);
  if (!differs) return;
  throw Inconsistency(
      fmt::format("at {} compiled code gives {} and the exact path {}", place_.place(), shown(value), exactly));
}

}  // namespace assay::model::native
