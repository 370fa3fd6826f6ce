#include <assay/discovery/family.hpp>

#include <array>

namespace assay::discovery {

std::span<const Family> all_families() {
  static constexpr std::array families{
      Family{.name = "eventually periodic", .fit = fit_periodic, .reads_every_row = true},
      Family{.name = "polynomial by residue class", .fit = fit_polynomial},
      Family{.name = "minima and maxima", .fit = fit_extremes},
      Family{.name = "conditions and regions", .fit = fit_regions},
      // The prover seldom closes these, so a formula of another family goes first even if it is a little longer.
      Family{.name = "xor and powers of two", .fit = fit_bits, .length_penalty = 4},
  };
  return families;
}

std::span<const Effort> all_efforts() {
  static constexpr std::array efforts{
      Effort{2'000, 10'000'000, 800, 60'000'000, 100, 4, 4, 4, 4, 3},
      Effort{20'000, 80'000'000, 3'000, 600'000'000, 400, 8, 6, 10, 5, 4},
      Effort{150'000, 500'000'000, 8'000, 3'000'000'000, 1'000, 12, 10, 24, 6, 6},
  };
  return efforts;
}

}  // namespace assay::discovery
