// How one claim's stages are shared with a spare thread and with the other ranks of an MPI job.
#pragma once

#include <assay/properties/check/stage.hpp>
#include <assay/properties/check/task.hpp>

namespace assay {

/// The team, if its members share a claim's sweep rather than take whole claims.
Team* sweeping_team(const CheckOptions& options);

class ThreadsAndRanks final : public Sharing, SweepTeam {
 public:
  /// `has_deadline` says whether the claim runs against a clock.
  ThreadsAndRanks(const Program& program, const Claim& claim, const CheckOptions& options, bool has_deadline);

  void run_first_stage(const std::function<bool()>& stage) override;
  SweepTeam* gather_for_sweep(Evidence& evidence) override;
  std::optional<StageStats> take_random_cases(Evidence& evidence) override;

 private:
  std::size_t size() const override { return team_->size(); }
  std::size_t rank() const override { return team_->rank(); }
  std::vector<SliceRecord> exchange(const std::vector<SliceRecord>& mine) override;

  void run_random_ahead(const std::function<bool()>& still_wanted);

  /// Without progress: a stage that runs before its turn is not shown.
  CheckOptions options_;
  Dependencies dependencies_;
  Stage stage_;
  Team* team_;
  bool may_run_ahead_;
  /// Of the random stage alone, if it ran before its turn.
  std::optional<Evidence> ahead_;
};

}  // namespace assay
