// What a researcher writes in ten minutes for each job on other.assay.
#include "plain_jobs.hpp"

#include <algorithm>
#include <array>
#include <numeric>

Count kaprekar(int size) {
  Count total = 0;
  for (int start = 0; start <= size; ++start) {
    for (int n = start; n != 0 && n != 6174; ++total) {
      std::array d{n % 10, n / 10 % 10, n / 100 % 10, n / 1000 % 10};
      std::ranges::sort(d);
      n = 999 * (d[3] - d[0]) + 90 * (d[2] - d[1]);
    }
  }
  return total;
}

Count persistence(int size) {
  Count total = 0;
  for (int start = 0; start <= size; ++start) {
    for (int n = start; n >= 10; ++total) {
      int product = 1;
      for (; n > 0; n /= 10) product *= n % 10;
      n = product;
    }
  }
  return total;
}

Count sandpile(int size) {
  Count total = 0;
  for (int n = 1; n <= size; ++n) {
    std::vector<int> x(2 * n + 1);
    x[n] = n;
    for (;; ++total) {
      int i = 1;
      while (i < 2 * n && x[i] < 2) ++i;
      if (i == 2 * n) break;
      x[i] -= 2, ++x[i - 1], ++x[i + 1];
    }
  }
  return total;
}

Count primes(int size) {
  std::vector<int> found, value(size + 1);
  Mex mex;
  Count total = 0;
  for (int n = 2; n <= size; ++n) {
    bool is_prime = true;
    for (int d = 2; d * d <= n && is_prime; ++d) is_prime = n % d != 0;
    if (is_prime) found.push_back(n);
    for (const int p : found) mex.add(value[n - p]);
    total += value[n] = mex.take();
  }
  return total;
}

Count dawson(int size) {
  std::vector<int> value(size + 1);
  Mex mex;
  Count total = 0;
  for (int n = 1; n <= size; ++n) {
    mex.add(value[std::max(n - 2, 0)]);
    for (int l = 0; 2 * l <= n - 3; ++l) mex.add(value[l] ^ value[n - 3 - l]);
    total += value[n] = mex.take();
  }
  return total;
}

Count silver(int size) {
  std::vector value(size + 1, std::vector(size + 1, std::vector<short>(size + 1)));
  Mex mex;
  Count total = 0;
  for (int a = 0; a <= size; ++a)
    for (int b = a + 1; b <= size; ++b)
      for (int c = b + 1; c <= size; ++c) {
        for (int t = 0; t < a; ++t) mex.add(value[t][b][c]);
        for (int t = a + 1; t < b; ++t) mex.add(value[a][t][c]);
        for (int t = b + 1; t < c; ++t) mex.add(value[a][b][t]);
        total += value[a][b][c] = static_cast<short>(mex.take());
      }
  return total;
}

Count halving(int size) {
  std::vector<char> wins(size + 1, 1);
  Count total = 0;
  for (int n = 1; n <= size; ++n) {
    wins[n] = !wins[n / 2];
    for (const int t : {1, 3, 7}) wins[n] |= n >= t && !wins[n - t];
    total += !wins[n];
  }
  return total;
}

Count knight(int size) {
  const int top = 2 * size;
  std::vector value(top + 2, std::vector<char>(top + 2));
  Mex mex;
  Count total = 0;
  for (int sum = 0; sum <= top; ++sum)
    for (int a = 0, b = sum; b >= 0; ++a, --b) {
      for (const auto& [da, db] : {std::pair{-2, 1}, {-2, -1}, {1, -2}, {-1, -2}}) {
        if (a + da >= 0 && b + db >= 0) mex.add(value[a + da][b + db]);
      }
      value[a][b] = static_cast<char>(mex.take());
      if (a <= size && b <= size) total += value[a][b];
    }
  return total;
}

Count ways(int size) {
  std::vector table(size + 1, std::vector<int>(size + 1));
  std::ranges::fill(table[0], 1);
  Count total = 0;
  for (int n = 1; n <= size; ++n) {
    for (int k = 1; k <= size; ++k) table[n][k] = (table[n][k - 1] + (n >= k ? table[n - k][k] : 0)) % 1000000007;
    total += table[n][n];
  }
  return total;
}

Count inversions(int size) {
  std::vector<int> p(size);
  std::iota(p.begin(), p.end(), 1);
  Count total = 0;
  do {
    int count = 0;
    for (int i = 0; i < size; ++i)
      for (int j = i + 1; j < size; ++j) count += p[i] > p[j];
    total += count % 3 == 0;
  } while (std::ranges::next_permutation(p).found);
  return total;
}

int main(int count, char** arguments) {
  const std::map<std::string, Count (*)(int)> jobs = {
      {"kaprekar", kaprekar}, {"persistence", persistence}, {"sandpile", sandpile}, {"primes", primes},
      {"dawson", dawson},     {"silver", silver},           {"halving", halving},   {"knight", knight},
      {"ways", ways},         {"inversions", inversions}};
  return run_job(jobs, count, arguments);
}
