// A store of canonical forms with all that is remembered about them. It is dropped as a whole: words carry their own
// structure, and outlive it.
#pragma once

#include <assay/model/exact/game_arithmetic.hpp>
#include <assay/model/partisan/form_sums.hpp>
#include <assay/model/partisan/thermographs.hpp>

namespace assay::model {

/// Whether each player, by Side, wins by starting.
using Outcome = std::array<bool, 2>;

class Forms final : public FormIds {
 public:
  Forms(Heap& heap, std::uint64_t generation) : store(heap), generation_(generation) {}

  /// Of a number or a game value.
  FormId form_of(const Word& value);
  Word word_of(FormId form) { return word_within(form, 0); }

  Word birthday(FormId form);
  /// In normal play.
  Outcome outcome(std::span<const FormId> summands);

  std::uint64_t generation() const override { return generation_; }
  FormId nimber(std::int64_t size) override { return store.enter(Atom{{}, {}, store.heap().integer(size)}); }
  FormId sum(FormId first, FormId second) override { return sums.sum(first, second); }
  FormId canonical(std::vector<FormId> left, std::vector<FormId> right) override {
    return simplifier.canonical({std::move(left), std::move(right)});
  }

  FormStore store;
  FormOrder order{store};
  Simplifier simplifier{store, order};
  FormSums sums{store, simplifier};
  Thermographs thermographs{store};

 private:
  Word word_within(FormId form, std::size_t depth);
  Word birthday_of(const Atom& atom);
  void label(const Word& game, FormId form) const { game.cell().id = generation_ << 32 | form; }

  std::uint64_t generation_;
  /// By form. Each is 0 where it is not known yet.
  std::vector<Word> words_;
  std::vector<Word> birthdays_;
};

}  // namespace assay::model
