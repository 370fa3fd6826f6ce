// Shows that the `tsan` preset can tell: with an argument its tasks race, and without one they do not.
#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <numeric>
#include <vector>

int main(int count, char** /*arguments*/) {
  std::vector<int> cells(64);
  const tbb::global_control most(tbb::global_control::max_allowed_parallelism, 2);
  tbb::task_arena(2).execute([&] {
    for (int round = 0; round < 100; ++round) tbb::parallel_for(0, 64, [&](int i) { ++cells[count > 1 ? 0 : i]; });
  });
  return std::accumulate(cells.begin(), cells.end(), 0) == 6400 ? 0 : 1;
}
