#include <assay/core/errors.hpp>
#include <assay/language/dependencies.hpp>
#include <assay/properties/cases/box.hpp>
#include <assay/properties/cases/domain.hpp>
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

/// A value that later ranges can be worked out from, even where this range is empty.
Value least_value(const Binder& binder, const List& range) {
  const auto length = [&](std::size_t operand) {
    return static_cast<std::size_t>(*range[operand].integer().to_int64());
  };
  switch (binder.kind) {
    case Binder::Kind::from:
    case Binder::Kind::between: return range[0];
    case Binder::Kind::element:
      if (range[0].list().empty()) throw NoValue("the range is empty");
      return std::ranges::min(range[0].list());
    case Binder::Kind::lists:
    case Binder::Kind::multisets: return List(length(0), range.size() == 1 ? Value(0) : range[1]);
    case Binder::Kind::partitions: return List(length(0), 1);
    case Binder::Kind::subsets: break;
  }
  const List& elements = range[0].list();
  return List(elements.begin(), elements.begin() + static_cast<std::ptrdiff_t>(std::min(length(1), elements.size())));
}

}  // namespace

BoxedClaim::BoxedClaim(const Claim& claim, Engine& engine, const Limits& limits) : whole_(claim), boxed_(claim) {
  List frame(claim.slots);
  for (const Binder& binder : claim.binders.variables) {
    // Where the corner has no case, a range is taken to start at 0.
    const bool is_counted = binder.kind != Binder::Kind::element && binder.kind != Binder::Kind::partitions &&
                            binder.kind != Binder::Kind::subsets;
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
  switch (binder.kind) {
    case Binder::Kind::from: return Extent{range[0].integer()};
    case Binder::Kind::partitions: return std::nullopt;
    case Binder::Kind::between:
    case Binder::Kind::lists:
    case Binder::Kind::multisets: {
      if (range.size() == 1) return Extent{0};
      const bool is_fixed = is_same_in_every_case(binder.operands.back());
      return Extent{range[range.size() - 2].integer(), is_fixed ? std::optional(range.back().integer()) : std::nullopt};
    }
    case Binder::Kind::element:
    case Binder::Kind::subsets: break;
  }
  const List& list = range[0].list();
  if (list.empty() || !list[0].is_integer() || !is_same_in_every_case(binder.operands[0])) return std::nullopt;
  std::set<Integer> members;
  for (const Value& element : list) members.insert(element.integer());
  return Extent{*members.begin(), *members.rbegin(), {members.begin(), members.end()}, list};
}

Binder BoxedClaim::cut(Binder binder, const Extent& extent, const Integer& greatest) {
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

void BoxedClaim::resize(const Integer& width) {
  retired_.push_back(std::exchange(boxed_.binders.variables, whole_.binders.variables));
  sides_.clear();
  for (std::size_t level = 0; level < extents_.size(); ++level) {
    Binder& binder = boxed_.binders.variables[level];
    binder.unbounded = false;
    if (!extents_[level]) continue;
    const Extent& extent = *extents_[level];
    if (extent.is_centred) {
      Expr& least = binder.operands[binder.operands.size() == 3 ? 1 : 0];
      least = extreme_of(Builtin::max, least, literal_at(binder, -(width >> 1)));
    }
    const Integer start = extent.is_centred ? -(width >> 1) : extent.least;
    const Integer rank = std::min<Integer>(width, extent.members.size());
    const Integer greatest =
        rank == 0 ? start + width - 1 : extent.members[static_cast<std::size_t>(*rank.to_int64()) - 1];
    const bool is_whole = extent.greatest && *extent.greatest <= greatest;
    if (is_whole && start <= extent.least) continue;
    sides_.push_back({binder.name, greatest, binder.type.is_list()});
    if (!is_whole) binder = cut(std::move(binder), extent, greatest);
  }
}

}  // namespace assay
