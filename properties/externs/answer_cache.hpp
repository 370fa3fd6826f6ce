// What a solver has said, so that the two engines and the shrinker ask it once.
#pragma once

#include <assay/core/integer.hpp>

#include <boost/unordered/unordered_flat_map.hpp>

#include <string>

namespace assay {

/// Two generations: when the young one is full the old one is forgotten, so recent answers are always there.
class AnswerCache {
 public:
  explicit AnswerCache(std::size_t most_bytes = std::size_t{64} << 20) : most_bytes_(most_bytes) {}

  /// Null if it is not known. Valid until the next `store`.
  const Integer* find(const std::string& question) const {
    if (const auto found = young_.find(question); found != young_.end()) return &found->second;
    const auto found = old_.find(question);
    return found == old_.end() ? nullptr : &found->second;
  }

  void store(const std::string& question, Integer answer) {
    if (young_bytes_ > most_bytes_ / 2) {
      old_.swap(young_);
      young_.clear();
      young_bytes_ = 0;
    }
    young_bytes_ += bytes_of_entry + question.size() + answer.words() * 8;
    young_.insert_or_assign(question, std::move(answer));
  }

 private:
  static constexpr std::size_t bytes_of_entry = 104;

  std::size_t most_bytes_;
  std::size_t young_bytes_ = 0;
  boost::unordered_flat_map<std::string, Integer> young_;
  boost::unordered_flat_map<std::string, Integer> old_;
};

}  // namespace assay
