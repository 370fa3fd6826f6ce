#include <assay/core/errors.hpp>
#include <assay/core/memory.hpp>
#include <assay/core/stack.hpp>
#include <assay/core/value.hpp>

#include <gtest/gtest.h>

namespace assay {
namespace {

TEST(MemoryMeter, CountsOnlyWhatIsMadeUnderIt) {
  const Value of_the_host = List(100'000);
  const std::shared_ptr<MemoryMeter> meter = MemoryMeter::make();
  meter->limit = 1 << 20;
  const std::uint64_t at_start = meter->bytes();
  {
    const MeterScope scope(meter.get());
    const Value holder = List{of_the_host, Integer(1) << 80'000};
    EXPECT_GT(meter->bytes(), 10'000U);
    EXPECT_LT(meter->bytes(), 11'000U);
    EXPECT_THROW(Value(List(100'000)), LimitReached);
    EXPECT_THROW(run_on_new_stack([] { require_room(2 << 20); }), LimitReached);
  }
  EXPECT_EQ(meter->bytes(), at_start);
  EXPECT_NO_THROW(require_room(UINT64_MAX));
}

TEST(MemoryMeter, AValueMayOutliveItsMeter) {
  Value kept;
  {
    const std::shared_ptr<MemoryMeter> meter = MemoryMeter::make();
    meter->limit = 1 << 20;
    const MeterScope scope(meter.get());
    kept = List{Integer(1) << 200};
  }
  EXPECT_EQ(kept.list()[0].integer().bits(), 201U);
}

TEST(Source, FindsAColumnInALongLine) {
  std::string text = "first\n";
  for (int i = 0; i < 3000; ++i) text += "≤a";
  const std::shared_ptr<const Source> source = std::make_shared<const Source>("long", text);
  for (const std::size_t pairs : {0, 254, 255, 256, 2999, 3000}) {
    EXPECT_EQ((Span{source, 6 + 4 * pairs, 6 + 4 * pairs}.column()), 1 + 2 * pairs);
  }
}

}  // namespace
}  // namespace assay
