#include <assay/properties/generators.hpp>

#include <rapidcheck/Random.h>
#include <rapidcheck/seq/Create.h>
#include <rapidcheck/shrinkable/Create.h>

#include <algorithm>

namespace assay::gen {
namespace {

using Piles = std::vector<Integer>;

Integer draw_bits(rc::Random& random, std::uint64_t bits) {
  Integer number = 0;
  for (std::uint64_t filled = 0; filled < bits; filled += 64) number = (number << 64) + Integer(random.next());
  return number >> (64 - bits % 64) % 64;
}

Piles draw_piles(rc::Random& random, std::size_t count, std::uint64_t bits) {
  Piles drawn;
  while (drawn.size() < count) {
    const bool echoes = !drawn.empty() && draw_below(random, 3) == 0;
    drawn.push_back(echoes ? drawn[draw_below(random, drawn.size())] : draw_natural(random, bits));
    if (echoes && drawn.back() > 0) drawn.back() -= draw_below(random, 2);
  }
  std::ranges::sort(drawn);
  return drawn;
}

// A pile is lowered with its equals, and then alone.
rc::Seq<Piles> smaller_piles(const Piles& heaps) {
  std::vector<Piles> smaller;
  for (std::size_t i = 0; i < heaps.size(); ++i) {
    for (const Integer& lower : smaller_than(heaps[i])) {
      for (const bool together : {true, false}) {
        Piles& next = smaller.emplace_back(heaps);
        next[i] = lower;
        if (together) std::ranges::replace(next, heaps[i], lower);
        std::ranges::sort(next);
      }
    }
  }
  return rc::seq::fromContainer(std::move(smaller));
}

rc::Shrinkable<Integer> shrinking_toward(const Integer& target, const Integer& number) {
  return rc::shrinkable::shrinkRecur(number, [target](const Integer& current) {
    std::vector<Integer> smaller = smaller_than(current - target);
    for (Integer& each : smaller) each += target;
    return rc::seq::fromContainer(std::move(smaller));
  });
}

}  // namespace

std::uint64_t draw_below(rc::Random& random, std::uint64_t count) { return random.next() % count; }

Integer draw_natural(rc::Random& random, std::uint64_t bits) {
  constexpr std::array word_sizes = std::to_array<std::uint64_t>({8, 16, 31, 32, 53, 62, 63, 64, 128});
  const Integer limit = Integer(1) << bits;
  const std::uint64_t length = draw_below(random, 2) == 0 ? bits : draw_below(random, bits + 1);
  const Integer nudge = Integer(draw_below(random, 5)) - 2;
  Integer number;
  switch (draw_below(random, 10)) {
    case 0: number = draw_below(random, 4); break;
    case 1: number = (Integer(1) << draw_below(random, bits + 1)) - 1; break;
    case 2:
    case 3: number = (Integer(1) << draw_below(random, bits + 1)) + nudge; break;
    case 4: number = (Integer(1) << std::min(bits, word_sizes[draw_below(random, word_sizes.size())])) + nudge; break;
    case 5: {
      const std::uint64_t zeros = draw_below(random, length + 1);
      number = (draw_bits(random, length - zeros) << zeros) + nudge;
      break;
    }
    case 6:
      number = (draw_below(random, 2) == 0 ? draw_bits(random, length / 2).pow(2) : Integer(10).pow(length * 3 / 10)) +
               nudge;
      break;
    default: number = draw_bits(random, length);
  }
  return std::clamp(number, Integer(0), limit - 1);
}

Integer draw_between(rc::Random& random, const Integer& least, const Integer& greatest) {
  const Integer width = greatest - least + 1;
  switch (draw_below(random, 8)) {
    case 0: return least;
    case 1: return greatest;
    case 2: return greatest - draw_natural(random, width.bits()) % width;
    case 3: return least + draw_natural(random, width.bits()) % width;
    case 4:
    case 5: {
      const Integer special = draw_natural(random, std::max(least.bits(), greatest.bits()));
      Integer signed_special = least < 0 && draw_below(random, 2) == 0 ? -special : special;
      if (signed_special >= least && signed_special <= greatest) return signed_special;
      break;
    }
    default: break;
  }
  return least + draw_bits(random, width.bits() + 16) % width;
}

std::vector<Integer> smaller_than(const Integer& number) {
  const Integer magnitude = number.abs();
  std::vector<Integer> smaller;
  // Faults that come and go with the shape of a number are kept by a smaller one of the same shape.
  for (std::uint64_t bits = 1; bits < magnitude.bits(); ++bits) {
    for (const int nudge : {-1, 0, 1}) smaller.push_back((Integer(1) << bits) + nudge);
    smaller.push_back(magnitude >> bits);
  }
  for (Integer step = magnitude; step > 0; step = step >> 1) smaller.push_back(magnitude - step);
  // And steps of 2^k, 3 and 6 keep its residues.
  for (std::uint64_t bits = 1; bits < magnitude.bits(); ++bits) smaller.push_back(magnitude - (Integer(1) << bits));
  for (const int step : {3, 6, 10, 12}) smaller.push_back(magnitude - step);
  std::erase_if(smaller, [&](const Integer& each) { return each < 0 || each >= magnitude; });
  std::ranges::sort(smaller);
  smaller.erase(std::unique(smaller.begin(), smaller.end()), smaller.end());
  if (number < 0) std::ranges::transform(smaller, smaller.begin(), std::negate<>());
  return smaller;
}

rc::Gen<Integer> natural(std::uint64_t bits) {
  return [=](rc::Random random, int /*size*/) { return shrinking_toward(0, draw_natural(random, bits)); };
}

rc::Gen<Integer> integer(std::uint64_t bits) {
  return [=](rc::Random random, int /*size*/) {
    const Integer magnitude = draw_natural(random, bits);
    return shrinking_toward(0, draw_below(random, 2) == 0 ? magnitude : -magnitude);
  };
}

rc::Gen<Integer> between(const Integer& least, const Integer& greatest) {
  return [=](rc::Random random, int /*size*/) {
    return shrinking_toward(std::clamp(Integer(0), least, greatest), draw_between(random, least, greatest));
  };
}

rc::Gen<Piles> piles(std::size_t count, std::uint64_t bits) {
  return [=](rc::Random random, int /*size*/) {
    return rc::shrinkable::shrinkRecur(draw_piles(random, count, bits), &smaller_piles);
  };
}

}  // namespace assay::gen
