#include <assay/core/assert.hpp>
#include <assay/properties/crosscheck/systems/registry.hpp>

namespace assay::crosschecks {

SystemParts parts_of(System system) {
  const std::shared_ptr<const Program> program = load_query({"0"});
  const TwinWriter writer(*program, system);
  switch (system) {
    case System::pennies: return pennies_parts(writer);
    case System::tokens: return tokens_parts(writer);
    case System::slow_nim: return slow_nim_parts(writer);
  }
  ASSAY_UNREACHABLE();
}

std::vector<CrosscheckPart> system_parts() {
  std::vector<CrosscheckPart> parts;
  for (const SystemSignature& signature : system_signatures()) {
    const std::string name(signature.name);
    SystemParts own = parts_of(signature.system);
    own.twins.with = {std::string(prelude_path)};
    parts.push_back({name, name + "_prelude", "The rules as proofs read them, against the reference's own",
                     std::move(own.twins), own.twins_bound});
    for (CrosscheckPart& part : own.parts) {
      if (part.system.empty()) part.system = name;
      parts.push_back(std::move(part));
    }
  }
  return parts;
}

CrosscheckPart totals_part(const std::string& name, const std::string& binders, const std::vector<std::string>& terms,
                           const std::string& domain, const std::vector<Route>& routes) {
  CrosscheckPart part{"batches", name, "Long sums of fixed terms", {.binders = binders, .routes = routes}};
  // A term is weighted by its place, so that values which change places show.
  for (const std::string& term : terms)
    part.probe_set.probes.push_back({"sum((" + term + ") * (1 + x[0] + 3 * last(x)) for " + domain + ")"});
  return part;
}

}  // namespace assay::crosschecks
