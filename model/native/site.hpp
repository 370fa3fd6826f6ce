// When to compile. A *site* is an expression, a question or a sweep that may get machine code. It starts on the exact
// path, and is compiled once that has cost about as much as compiling would, if need be in the middle of one long
// evaluation, which then starts again. Code that fails runs up a debt, which the exact path works off before the next
// try. All of it follows from the work alone, so reports repeat.
#pragma once

#include <assay/model/exact/code.hpp>
#include <assay/model/native/code_host.hpp>

namespace assay::model::native {

/// The code for inputs of one shape.
struct Variant {
  std::vector<ir::Input> inputs;
  Entry entry = nullptr;
  std::vector<ir::StoreKind> stores;
};

class Site {
 public:
  using Lower = std::function<ir::Module(std::span<const ir::Input> inputs)>;
  /// Takes the code and the words of its inputs, which are in the arena. Gives nothing if the code fails.
  using Run = Callback<std::optional<Word>, const Variant&, std::size_t>;
  enum class Trial {
    /// An evaluation is broken off when the site's work is due.
    breaks_off,
    /// Each runs to its end, since the sites inside it see to the long ones.
    runs_on,
    /// The same, but it waits longer, so that a search which can be compiled whole is so first.
    of_moves,
    /// Only one long evaluation counts, as the exact path makes many short ones cheap. The more they have all cost, the
    /// longer it may take for that.
    alone,
  };

  /// Of `inputs`, only the slots and depths are read. `place` points into the program.
  Site(CodeHost& host, const Span& place, std::vector<ir::Input> inputs, Trial trial, Lower lower);

  const std::vector<ir::Input>& inputs() const { return inputs_; }
  /// By one way or the other. Each input is at its slot in `frame`. With `replays`, samples are run both ways.
  Word evaluate(const Word* frame, Callback<Word> exact, Run run, bool replays = true) {
    return is_refused_ || !host_.may_run() ? exact() : choose(frame, exact, run, replays);
  }

  /// Null if there is no code for these inputs, and none can be made. Else they are in the arena.
  const Variant* prepare(const Word* frame, std::size_t& words);
  bool is_refused() const { return is_refused_; }

 private:
  Word choose(const Word* frame, Callback<Word> exact, Run run, bool replays);
  std::optional<Word> try_exact(Callback<Word> exact);
  const Variant* fitting(const Word* frame, std::size_t& words);
  bool compile_for(const Word* frame);
  void add_credit(std::uint64_t work);
  void add_debt(std::uint64_t wasted);
  void replay(const Word& value, Callback<Word> exact);

  CodeHost& host_;
  const Span& place_;
  std::vector<ir::Input> inputs_;
  Trial trial_;
  Lower lower_;
  std::deque<Variant> variants_;
  bool is_refused_ = false;
  /// The exact work before the next try of code, and before the next compilation.
  std::int64_t debt_ = 0;
  std::int64_t work_to_compile_;
  /// Of a site that stands alone: a share of what its answers have cost, and how much of that buys a long trial.
  std::int64_t credit_ = 0;
  std::int64_t price_of_a_long_trial_;
  std::uint64_t answers_ = 0;
  std::uint64_t next_sample_ = 1;
};

}  // namespace assay::model::native
