// Other parts again, with every probe in machine code. Their own cases are too cheap ever to be compiled, and compiling
// takes a tenth of a second a probe, so each twin gets fewer random cases.
#include <assay/model/model.hpp>
#include <assay/properties/crosscheck/parts.hpp>

#include <map>

namespace assay::crosschecks {

std::vector<CrosscheckPart> compiled_parts(const std::vector<CrosscheckPart>& parts) {
  static const std::map<std::string, std::uint64_t> random_shares = {{"functions", 0},
                                                                     {"one_integer", 0},
                                                                     {"lists", 0},
                                                                     {"two_integers", 0},
                                                                     {"expressions", 12},
                                                                     {"generated_processes", 6},
                                                                     {"generated_tables", 12},
                                                                     {"generated_games", 4},
                                                                     {"generated_recurrences", 22},
                                                                     {"generated_puzzles", 4},
                                                                     {"totals", 30},
                                                                     {"sweeps", 50},
                                                                     {"generated_partisan_games", 12},
                                                                     {"generated_loopy_games", 10}};
  std::vector<CrosscheckPart> twins;
  if (!llvm_version()) return twins;
  for (const CrosscheckPart& part : parts) {
    const auto share = random_shares.find(part.name);
    if (share == random_shares.end()) continue;
    CrosscheckPart& twin = twins.emplace_back(part);
    twin.system = "compiled";
    twin.name = "compiled_" + part.name;
    twin.title += ", in machine code";
    twin.random_share = share->second;
    twin.probe_set.is_compiled = true;
    if (!part.generator) continue;
    twin.generator = [generator = part.generator](std::uint64_t seed, std::uint64_t index) {
      ProbeSet probe_set = generator(seed, index);
      probe_set.is_compiled = true;
      return probe_set;
    };
  }
  return twins;
}

}  // namespace assay::crosschecks
