// What the plain loops of the jobs in jobs.txt share.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>
#include <vector>

using Count = std::int64_t;

/// The least number that was not added since the last call of `take`.
class Mex {
 public:
  void add(int value) { seen_[value] = round_; }
  int take() {
    int value = 0;
    while (seen_[value] == round_) ++value;
    ++round_;
    return value;
  }

 private:
  std::vector<Count> seen_ = std::vector<Count>(1 << 16);
  Count round_ = 1;
};

/// Usage: PROGRAM NAME SIZE. Prints one sum.
inline int run_job(const std::map<std::string, Count (*)(int)>& jobs, int count, char** arguments) {
  if (count != 3 || !jobs.contains(arguments[1])) return std::fputs("usage: PROGRAM NAME SIZE\n", stderr), 2;
  std::printf("%lld\n", static_cast<long long>(jobs.at(arguments[1])(std::atoi(arguments[2]))));
  return 0;
}
