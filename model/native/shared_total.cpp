#include <assay/model/native/shared_total.hpp>
#include <assay/model/native/tuning.hpp>
#include <assay/model/values/turns.hpp>

#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <algorithm>
#include <atomic>

namespace assay::model::native {

struct TicketOffice {
  std::atomic<std::int64_t> next = 0;
  std::atomic<bool> is_given_up = false;
  /// By all threads, and what they may.
  std::atomic<std::uint64_t> spent = 0;
  std::uint64_t allowed = 0;
};

/// Doubles or halves one thread's claims, toward a fixed amount of work for each.
class Claimant {
 public:
  Claimant(TicketOffice& office, Runtime& runtime)
      : office_(office), runtime_(runtime), spent_(runtime.heap.budget().spent()) {}

  std::int64_t claim() {
    runtime_.settle();
    const std::uint64_t latest = runtime_.heap.budget().spent() - spent_;
    spent_ += latest;
    if (office_.spent.fetch_add(latest) + latest > office_.allowed) office_.is_given_up = true;
    if (office_.is_given_up) throw NoRoom();
    size_ = latest < work_of_a_claim ? std::min(2 * size_, most_claimed_terms) : std::max<std::int64_t>(size_ / 2, 1);
    runtime_.catch_up();
    const std::int64_t first = office_.next.fetch_add(size_);
    runtime_.claim_end = first + size_;
    return first;
  }

 private:
  TicketOffice& office_;
  Runtime& runtime_;
  std::uint64_t spent_;
  std::int64_t size_ = 1;
};

/// Another thread. It has no exact path.
class Helper final : public TermHandler {
 public:
  Helper(TicketOffice& office, const Runtime& leader, const Limits& limits)
      : budget(limits), scope_(heap_, budget), runtime(heap_, leader), claimant_(office, runtime) {}

  std::int64_t take(const std::int64_t* /*variables*/, std::int64_t /*total_so_far*/) override { throw NoRoom(); }
  std::int64_t replay(const std::int64_t* /*variables*/, std::optional<std::int64_t> /*term*/) override {
    return ir::greatest_word;
  }
  std::int64_t claim(Runtime& /*runtime*/, std::int64_t /*next*/) override { return claimant_.claim(); }

  Budget budget;
  std::optional<std::int64_t> total;

 private:
  Heap heap_{std::make_shared<Turns>()};
  BudgetScope scope_;

 public:
  Runtime runtime;

 private:
  Claimant claimant_;
};

struct SharedTotal::Threads {
  Threads(CodeHost& host, const Variant& code)
      : variant(code), inputs(host.runtime().free_arena().data()), claimant(office, host.runtime()) {}

  const Variant& variant;
  const std::int64_t* inputs;
  TicketOffice office;
  Claimant claimant;
  std::deque<Helper> helpers;
  tbb::task_group group;
  bool stays_alone = false;
};

SharedTotal::SharedTotal(CodeHost& host, const Variant& variant)
    : host_(host), threads_(std::make_unique<Threads>(host, variant)) {
  const Budget& budget = host.machine.heap.budget();
  // Threads repeat some of each other's work on stores, and that must refuse nothing.
  const std::uint64_t left = budget.limits().work - budget.spent();
  threads_->office.allowed = variant.stores.empty() ? left : UINT64_MAX;
}

SharedTotal::~SharedTotal() {
  threads_->office.is_given_up = true;
  threads_->group.wait();
}

bool SharedTotal::may_share(const Variant& variant, const Limits& limits) {
  // In a recursion on one number, each value needs those just before it.
  const auto gains = [](const ir::StoreKind& kind) {
    return kind.stored == ir::Stored::steps || kind.stored == ir::Stored::passing ||
           (!kind.holds_results() && kind.coordinates > 1);
  };
  return tbb::this_task_arena::max_concurrency() > 1 &&
         (variant.stores.empty() || (limits.work >= Limits().work && std::ranges::all_of(variant.stores, gains)));
}

std::int64_t SharedTotal::claim(std::int64_t next) {
  Threads& threads = *threads_;
  Runtime& runtime = host_.runtime();
  if (threads.stays_alone) return runtime.claim_all(next);
  const std::int64_t first = threads.claimant.claim();
  if (!threads.helpers.empty() || threads.office.spent < work_before_threads) return first;
  const Budget& budget = host_.machine.heap.budget();
  while (std::ssize(threads.helpers) + 1 < tbb::this_task_arena::max_concurrency()) {
    Helper& helper = threads.helpers.emplace_back(threads.office, runtime,
                                                  with_work(budget.limits(), budget.limits().work - budget.spent()));
    threads.group.run([&threads, &helper, calls = host_.calls_left()] {
      try {
        helper.total = helper.runtime.run(threads.variant.entry, threads.inputs, 0, calls, &helper);
      } catch (...) {
        helper.total.reset();  // One thread meets it again, and reports it.
      }
      if (!helper.total) threads.office.is_given_up = true;
    });
  }
  return first;
}

bool SharedTotal::keep_to_itself() { return threads_->stays_alone = threads_->helpers.empty(); }

std::optional<std::vector<std::int64_t>> SharedTotal::finish() {
  Threads& threads = *threads_;
  threads.group.wait();
  Budget& budget = host_.machine.heap.budget();
  if (threads.office.spent > threads.office.allowed) budget.require_work(UINT64_MAX);
  if (threads.office.is_given_up) return std::nullopt;
  std::vector<std::int64_t> totals;
  for (const Helper& helper : threads.helpers) {
    totals.push_back(*helper.total);
    host_.runtime().take_flags_of(helper.runtime);
    const std::uint64_t left = budget.limits().work - budget.spent();
    budget.charge(threads.variant.stores.empty() ? helper.budget.spent() : std::min(helper.budget.spent(), left / 2));
  }
  if (!totals.empty()) host_.machine.paths->used("threads", nullptr, "for a long total");
  return totals;
}

}  // namespace assay::model::native
