// Random search with a moving ceiling. Uniform large values would nearly all run out of work on rules that need a
// table, so each choice of large and small variables has its own limit on bits, lowered after a costly case and raised
// after a cheap one. The search ends at its number of cases, or once they have cost a tenth of their limit on average.
//
// A solver's faults often begin at a size, such as where a product passes 2^31. So where the rules kept the cases
// small, a few more climb one bit at a time, with far more work each, until they too run out.
#include <assay/core/errors.hpp>
#include <assay/properties/cases/random_search.hpp>
#include <assay/properties/generators.hpp>
#include <assay/properties/tuning.hpp>

#include <algorithm>
#include <map>
#include <unordered_set>

namespace assay {
namespace {

std::uint64_t longest_integer(const Value& value) {
  if (!value.is_list()) return value.is_integer() ? value.integer().bits() : 0;
  std::uint64_t bits = 0;
  for (const Value& element : value.list()) bits = std::max(bits, longest_integer(element));
  return bits;
}

// Each claim has a stream of its own, so that `--only` repeats what a whole run did.
rc::Random stream_for(const Claim& claim, std::uint64_t seed) {
  std::uint64_t name = 0;
  for (const char letter : claim.name) name = name * 131 + static_cast<unsigned char>(letter);
  return rc::Random(rc::Random::Key{seed, name, 0, 0});
}

/// How large each choice of variables can be made before cases run out of work. `2^m * q` allows a huge q and only a
/// small m, and a table allows neither; finding that out keeps the budget for cases that can be decided.
class BitCeilings {
 public:
  /// Some variables are small, and the others share a scale.
  struct Choice {
    std::vector<bool> large;
    std::uint64_t scale = 0;
    std::vector<std::uint64_t> bits;
  };

  Choice choose(rc::Random& random, std::size_t variables, std::uint64_t attempt) {
    const bool all_large = gen::draw_below(random, 2) == 0 || variables == 1;
    Choice choice;
    while (choice.large.size() < variables) choice.large.push_back(all_large || gen::draw_below(random, 2) == 0);
    const std::uint64_t ceiling =
        std::min(ceilings_.try_emplace(choice.large, tuning::most_bits).first->second, 8 + 8 * attempt);
    choice.scale = gen::draw_below(random, 3) == 0 ? ceiling : 1 + gen::draw_below(random, ceiling);
    if (gen::draw_below(random, 4) == 0)
      choice.scale = 1 + gen::draw_below(random, std::min<std::uint64_t>(ceiling, 72));
    choice.bits.reserve(variables);
    for (const bool large : choice.large)
      choice.bits.push_back(large ? choice.scale
                                  : std::min(choice.scale, 1 + gen::draw_below(random, tuning::small_bits)));
    return choice;
  }

  std::uint64_t ceiling_of(const std::vector<bool>& large) const {
    const auto found = ceilings_.find(large);
    return found == ceilings_.end() ? tuning::most_bits : found->second;
  }

  /// The ceiling may have fallen since the choice was made.
  bool allows(const Choice& choice) const { return choice.scale <= ceilings_.at(choice.large); }

  void note_too_costly(const Choice& choice, std::uint64_t bits) {
    ceilings_[choice.large] = std::max<std::uint64_t>(2, std::min(choice.scale, bits) * 2 / 3);
  }

  void note_affordable(const Choice& choice, std::uint64_t bits) {
    std::uint64_t& ceiling = ceilings_[choice.large];
    if (choice.scale == ceiling && bits >= ceiling) ceiling = std::min(tuning::most_bits, ceiling + 1 + ceiling / 4);
  }

 private:
  std::map<std::vector<bool>, std::uint64_t> ceilings_;
};

class RandomSearch {
 public:
  RandomSearch(const Claim& claim, Sampler& sampler, const RandomSetup& setup)
      : claim_(claim), sampler_(sampler), setup_(setup), random_(stream_for(claim, setup.seed)) {}

  RandomResult run() {
    try {
      try_corners();
      for (std::uint64_t attempt = 0;
           attempt / tuning::attempts_per_case < std::max<std::uint64_t>(setup_.cases, 100) && goes_on();) {
        attempt += try_block(attempt);
        // A block of nothing but repeats has run no case, yet its ranges may have been dear.
        wasted_ += sampler_.take_work();
        if (attempt >= tuning::attempts_before_climb) climb();
      }
      climb();
    } catch (const Interrupted&) {
      // What ran so far stands.
    }
    if (result_.failure) {
      RandomSetup for_shrinking = setup_;
      if (failed_on_climb_) for_shrinking.limits.work = setup_.climbing_work;
      result_.failure = shrink(claim_, *result_.failure, sampler_, for_shrinking);
    }
    result_.work = work_ + climbed_work_;
    return result_;
  }

 private:
  // On average a case may cost a tenth of its limit, and skipped ones far less.
  bool goes_on() const {
    const std::uint64_t shares = std::max<std::uint64_t>(setup_.cases, 200);
    return !result_.failure && result_.coverage.cases < setup_.cases && work_ / shares < setup_.limits.work / 10 &&
           wasted_ / shares < setup_.limits.work / 20;
  }

  void try_corners() {
    const std::size_t variables = claim_.binders.variables.size();
    const std::uint64_t corners = std::uint64_t{1} << std::min(variables, tuning::most_corner_variables);
    for (std::uint64_t i = 0; i < corners && goes_on(); ++i) try_sample(sampler_.corner(~i), setup_.limits);
  }

  /// Returns how many it drew.
  std::uint64_t try_block(std::uint64_t first_attempt) {
    const std::size_t length =
        std::min<std::size_t>(setup_.block_length, std::max(tuning::least_random_block, first_attempt / 2));
    std::vector<BitCeilings::Choice> choices(length);
    std::vector<Sample> samples(length);
    for (std::size_t i = 0; i < length; ++i) {
      rc::Random random = random_.split();
      choices[i] = ceilings_.choose(random, claim_.binders.variables.size(), first_attempt + i);
      samples[i] = sampler_.draw(random, choices[i].bits);
    }
    prepare(samples);
    for (std::size_t i = 0; i < length && goes_on(); ++i) {
      if (ceilings_.allows(choices[i])) try_random(choices[i], samples[i]);
    }
    return length;
  }

  void try_random(const BitCeilings::Choice& choice, const Sample& sample) {
    const std::uint64_t before = work_;
    const Status status = try_sample(sample, setup_.limits);
    const std::uint64_t bits = longest_integer(sample.values);
    if (status == Status::skipped || work_ - before > setup_.limits.work / 4) {
      ceilings_.note_too_costly(choice, bits);
    } else if (wasted_ / 10 < setup_.limits.work + work_ / 100) {
      ceilings_.note_affordable(choice, bits);
    }
  }

  void prepare(const std::vector<Sample>& samples) const {
    if (!setup_.prepare) return;
    std::vector<List> frames;
    for (const Sample& sample : samples) {
      if (sample.outcome.status == Status::holds && !tried_.contains(Value(sample.values).hash()))
        frames.push_back(frame_of(claim_, sample.values));
    }
    setup_.prepare(frames);
  }

  /// Each of the first variables by itself, and then all together. Its work is not taken from the other cases.
  void climb() {
    if (setup_.climbing_work <= setup_.limits.work || result_.failure || std::exchange(has_climbed_, true)) return;
    const std::uint64_t work = work_;
    const std::uint64_t wasted = wasted_;
    const std::size_t variables = claim_.binders.variables.size();
    for (std::size_t i = 0; variables > 1 && i < std::min(variables, tuning::most_climbing_variables); ++i) {
      std::vector<bool> large(variables);
      large[i] = true;
      climb_with(large);
    }
    climb_with(std::vector<bool>(variables, true));
    climbed_work_ = std::exchange(work_, work) - work;
    wasted_ = wasted;
    failed_on_climb_ = result_.failure.has_value();
  }

  void climb_with(const std::vector<bool>& large) {
    const std::uint64_t most_work = work_ + tuning::climbing_work;
    const Limits limits = with_work(setup_.limits, setup_.climbing_work);
    for (std::uint64_t scale = ceilings_.ceiling_of(large) + 1; scale <= tuning::most_climbed_bits; ++scale) {
      std::vector<std::uint64_t> bits;
      bits.reserve(large.size());
      for (const bool is_large : large) bits.push_back(is_large ? scale : tuning::bits_beside_a_climb);
      std::vector<Sample> samples(tuning::cases_per_climbing_step);
      for (Sample& sample : samples) {
        rc::Random random = random_.split();
        sample = sampler_.draw(random, bits);
      }
      prepare(samples);
      for (const Sample& sample : samples) {
        if (result_.failure || work_ > most_work || result_.coverage.cases >= setup_.cases) return;
        if (try_sample(sample, limits) == Status::skipped) work_ += limits.work / 2;
      }
    }
  }

  Status try_sample(const Sample& sample, const Limits& limits) {
    Budget budget(limits);
    budget.poll();
    const Case at = make_case(claim_, sample.values);
    // A case that came up before tells nothing new.
    if (!tried_.insert(Value(sample.values).hash()).second) return Status::excluded;
    Outcome outcome =
        sample.outcome.status == Status::holds ? setup_.run(frame_of(claim_, sample.values), budget) : sample.outcome;
    const Status status = outcome.status;
    const std::uint64_t cost = budget.spent() + sampler_.take_work() + tuning::work_per_attempt;
    work_ += cost;
    if (status == Status::skipped) {
      ++result_.coverage.skipped;
      wasted_ += std::max(cost, setup_.limits.work / 100);
      result_.skip_reason = outcome.message;
    } else if (status == Status::holds || status == Status::fails) {
      result_.coverage.add(assignment_of(claim_, sample.values));
      if (setup_.progress) setup_.progress(static_cast<std::uint64_t>(*result_.coverage.cases.to_int64()));
    }
    if (outcome.is_failure()) result_.failure = Event{at, std::move(outcome)};
    return status;
  }

  const Claim& claim_;
  Sampler& sampler_;
  const RandomSetup& setup_;
  rc::Random random_;
  BitCeilings ceilings_;
  std::unordered_set<std::size_t> tried_;
  std::uint64_t work_ = 0;
  std::uint64_t wasted_ = 0;
  std::uint64_t climbed_work_ = 0;
  bool has_climbed_ = false;
  bool failed_on_climb_ = false;
  RandomResult result_;
};

}  // namespace

RandomResult search_at_random(const Claim& claim, Sampler& sampler, const RandomSetup& setup) {
  RandomResult result = RandomSearch(claim, sampler, setup).run();
  if (!result.failure || !result.failure->outcome.solver_failed || result.failure->outcome.solver_timed_out)
    return result;
  // A solver that dies on huge numbers may answer wrongly long before, and the earlier case decides.
  RandomSetup earlier = setup;
  earlier.prepare = nullptr;
  earlier.run = [&](std::span<const Value> frame, Budget& budget) {
    const bool is_earlier = make_case(claim, frame.first(claim.binders.variables.size())) < result.failure->at;
    return is_earlier ? setup.run(frame, budget) : Outcome{Status::excluded};
  };
  RandomResult second = RandomSearch(claim, sampler, earlier).run();
  return second.failure && second.failure->at < result.failure->at ? second : result;
}

}  // namespace assay
