#include <assay/core/errors.hpp>
#include <assay/language/dependencies.hpp>
#include <assay/properties/cases/box.hpp>
#include <assay/properties/cases/range.hpp>
#include <assay/properties/tuning.hpp>

#include <algorithm>
#include <set>

namespace assay {
namespace {

Expr literal_at(const Binder& binder, const Integer& number) {
  return {.op = Op::integer, .type = Type::integer(), .span = binder.span, .number = number};
}

Expr extreme_of(Builtin extreme, const Expr& end, const Expr& limit) {
  return {.op = Op::builtin, .type = Type::integer(), .span = limit.span, .operands = {end, limit}, .builtin = extreme};
}

bool is_same_in_every_case(const Expr& expr) { return free_slots(expr).empty(); }

/// What a box can limit in a variable.
enum class Cut { nothing, integers, members };

Cut cut_of(const Binder& binder) {
  switch (binder.kind) {
    case Binder::Kind::from:
    case Binder::Kind::between:
    case Binder::Kind::integers:
    case Binder::Kind::lists:
    case Binder::Kind::multisets:
    case Binder::Kind::signed_lists:
    case Binder::Kind::signed_multisets: return Cut::integers;
    case Binder::Kind::element:
    case Binder::Kind::subsets:
    case Binder::Kind::all_subsets: return binder.operands[0].type.element().is_integer() ? Cut::members : Cut::nothing;
    case Binder::Kind::partitions:
    case Binder::Kind::permutations:
    case Binder::Kind::words: break;
  }
  return Cut::nothing;
}

/// A value that later ranges can be worked out from, even where this range is empty.
Value least_value(const Binder& binder, const List& range) {
  if (!is_empty(binder, range) || cut_of(binder) == Cut::integers) return end_of_range(binder, range, false);
  if (binder.kind == Binder::Kind::subsets) return range[0];
  throw NoValue("the range is empty");
}

/// Of a variable of either sign: the same, from `-greatest` to `greatest`.
Binder cut_at_both_ends(Binder binder, const Integer& greatest) {
  const Binder::Kind of_lists = is_multiset(binder.kind) ? Binder::Kind::multisets : Binder::Kind::lists;
  binder.kind = binder.type.is_list() ? of_lists : Binder::Kind::between;
  binder.operands.push_back(literal_at(binder, -greatest));
  binder.operands.push_back(literal_at(binder, greatest));
  return binder;
}

}  // namespace

bool may_be_boxed(const Binder& binder) { return cut_of(binder) != Cut::nothing; }

BoxedClaim::BoxedClaim(const Claim& claim, Engine& engine, const Limits& limits) : whole_(claim), boxed_(claim) {
  List frame(claim.slots);
  for (const Binder& binder : claim.binders.variables) {
    // Where the corner has no case, a range is taken to start at 0.
    const bool is_counted = cut_of(binder) == Cut::integers;
    std::optional<Extent>& extent = extents_.emplace_back(is_counted ? std::optional(Extent()) : std::nullopt);
    if (!has_corner_ && !std::ranges::all_of(binder.operands, is_same_in_every_case)) continue;
    try {
      Budget budget(limits);
      const List range = range_of(binder, frame, engine, budget);
      extent = extent_of(binder, range);
      frame[binder.slot] = least_value(binder, range);
    } catch (...) {
      outcome_of_exception();  // If it is a fault of the claim, the sweep meets it again.
      has_corner_ = false;
    }
  }
}

std::optional<BoxedClaim::Extent> BoxedClaim::extent_of(const Binder& binder, const List& range) {
  switch (cut_of(binder)) {
    case Cut::nothing: return std::nullopt;
    case Cut::integers: {
      const RangeEnds ends = ends_of(binder, range);
      const bool is_fixed = ends.greatest && is_same_in_every_case(binder.operands.back());
      return Extent{ends.least.value_or(0), is_fixed ? ends.greatest : std::nullopt};
    }
    case Cut::members: break;
  }
  const List& list = range[0].list();
  if (list.empty() || !is_same_in_every_case(binder.operands[0])) return std::nullopt;
  std::set<Integer> members;
  for (const Value& element : list) members.insert(element.integer());
  return Extent{*members.begin(), *members.rbegin(), {members.begin(), members.end()}, list};
}

Binder BoxedClaim::cut(Binder binder, const Extent& extent, const Integer& greatest) {
  if (is_signed(binder.kind)) return cut_at_both_ends(std::move(binder), greatest);
  const Expr limit = literal_at(binder, greatest);
  if (!extent.members.empty()) {
    Expr list{.op = Op::list, .type = Type::integer().list(), .span = binder.span};
    for (const Value& element : extent.list) {
      if (element.integer() <= greatest) list.operands.push_back(literal_at(binder, element.integer()));
    }
    binder.operands[0] = std::move(list);
  } else if (binder.operands.size() == 1) {
    if (binder.kind == Binder::Kind::from) {
      binder.kind = Binder::Kind::between;
    } else {
      binder.operands.push_back(literal_at(binder, 0));
    }
    binder.operands.push_back(limit);
  } else if (extent.greatest) {
    binder.operands.back() = limit;
  } else {
    binder.operands.back() = extreme_of(Builtin::min, binder.operands.back(), limit);
  }
  return binder;
}

bool BoxedClaim::centre_on_zero() {
  bool has_moved = false;
  for (std::optional<Extent>& extent : extents_) {
    if (!extent || !extent->members.empty() || extent->least >= -tuning::far_below_zero) continue;
    extent->is_centred = extent->greatest.value_or(0) >= 0;
    has_moved = has_moved || extent->is_centred;
  }
  return has_moved;
}

bool BoxedClaim::keep_lists_short(const Integer& longest) {
  const std::vector<Binder>& binders = whole_.binders.variables;
  bool has_lengths = false;
  for (std::size_t level = 0; level < extents_.size(); ++level) {
    std::optional<Extent>& extent = extents_[level];
    const auto has_this_length = [&](const Binder& list) {
      const std::optional<std::size_t> length = length_operand(list.kind);
      return length && cut_of(list) == Cut::integers &&
             free_slots(list.operands[*length]).contains(binders[level].slot);
    };
    if (!extent || extent->least > longest || std::ranges::none_of(binders, has_this_length)) continue;
    extent->widest = longest - extent->least + 1;
    has_lengths = true;
  }
  return has_lengths;
}

void BoxedClaim::resize(const Integer& width) {
  retired_.push_back(std::exchange(boxed_.binders.variables, whole_.binders.variables));
  sides_.clear();
  for (std::size_t level = 0; level < extents_.size(); ++level) {
    Binder& binder = boxed_.binders.variables[level];
    binder.unbounded = false;
    if (!extents_[level]) continue;
    const Extent& extent = *extents_[level];
    const Integer side = std::min(width, extent.widest.value_or(width));
    if (extent.is_centred) {
      Expr& least = binder.operands[binder.operands.size() == 3 ? 1 : 0];
      least = extreme_of(Builtin::max, least, literal_at(binder, -(side >> 1)));
    }
    const Integer start = extent.is_centred ? -(side >> 1) : extent.least;
    const Integer rank = std::min<Integer>(side, extent.members.size());
    const Integer greatest =
        rank == 0 ? start + side - 1 : extent.members[static_cast<std::size_t>(*rank.to_int64()) - 1];
    const bool is_whole = extent.greatest && *extent.greatest <= greatest;
    if (is_whole && start <= extent.least) continue;
    if (side == width) sides_.push_back({binder.name, greatest, binder.type.is_list(), is_signed(binder.kind)});
    if (!is_whole) binder = cut(std::move(binder), extent, greatest);
  }
}

}  // namespace assay
