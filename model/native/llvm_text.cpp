// LLVM reads text in a small part of the time that it takes to optimize it, and text needs only a few functions of its
// C interface, is the same from version 15 on, and is the key under which engines share code. Variables become stack
// slots, which LLVM turns into registers. So does the fuel, which is in the workspace only across calls.
#include <assay/core/assert.hpp>
#include <assay/model/ir/tuning.hpp>
#include <assay/model/native/llvm_text.hpp>
#include <assay/model/native/services.hpp>
#include <assay/model/native/tuning.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <utility>

namespace assay::model::native {
namespace {

// Metadata 1 and 2 say which way a jump goes, and 10 and up which kind of memory is meant.
constexpr std::string_view module_end = R"(
declare {i64, i1} @llvm.sadd.with.overflow.i64(i64, i64)
declare {i64, i1} @llvm.ssub.with.overflow.i64(i64, i64)
declare {i64, i1} @llvm.smul.with.overflow.i64(i64, i64)
declare i64 @llvm.smin.i64(i64, i64)
declare i64 @llvm.smax.i64(i64, i64)
declare i64 @llvm.ctpop.i64(i64)
declare i64 @llvm.ctlz.i64(i64, i1)
declare i64 @llvm.cttz.i64(i64, i1)
declare double @llvm.sqrt.f64(double)
declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)
!0 = !{!"memory"}
!1 = !{!"branch_weights", i32 1, i32 100000}
!2 = !{!"branch_weights", i32 1, i32 200}
!3 = distinct !{!3, !4}
!4 = !{!"llvm.licm.disable"}
)";
constexpr std::int64_t unwound_field = offsetof(ir::Workspace, unwound) / 8;
constexpr int first_memory_tag = 10;
constexpr int workspace_tag = first_memory_tag + 4;

class ProcedureWriter {
  using Code = ir::Code;
  using Id = ir::Id;
  using Instruction = ir::Instruction;

 public:
  ProcedureWriter(const ir::Procedure& procedure, std::size_t number, bool is_audited, std::string& text)
      : procedure_(procedure), number_(number), is_audited_(is_audited), text_(text) {}

  void write() {
    std::string parameters = "ptr dereferenceable(" + std::to_string(sizeof(ir::Workspace)) + ") align 8 %ws";
    for (std::size_t i = 0; i < procedure_.parameters; ++i) parameters += fmt::format(", i64 %a{}", i);
    line("define {} i64 @{}({}) nounwind {{", number_ == 0 ? "" : "internal", name_of(number_), parameters);
    line("%fuel = alloca i64");
    for (std::size_t i = 0; i < procedure_.variables; ++i) line("%x{} = alloca i64", i);
    if (number_ > 0) check_stack();
    for (std::size_t i = 0; i < procedure_.variables; ++i) line("store i64 0, ptr %x{}", i);
    fetch_fuel();
    pay(std::to_string(procedure_.ticks));
    write(procedure_.body);
    line("br label %failed\nfailed:");
    if (number_ > 0) write_field(unwound_field, let("add i64 {}, 1", read_field(unwound_field)));
    return_fuel();
    line("ret i64 {}\n}}", ir::failure);
    if (number_ > 0) write_unpacker();
  }

 private:
  using Name = std::string;

  static Name name_of(std::size_t number) { return number == 0 ? "entry" : "p" + std::to_string(number); }

  template <class... Arguments>
  void line(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    fmt::format_to(std::back_inserter(text_), format, std::forward<Arguments>(arguments)...);
    text_ += '\n';
  }

  template <class... Arguments>
  Name let(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    Name name = "%t" + std::to_string(++names_);
    text_ += name + " = ";
    line(format, std::forward<Arguments>(arguments)...);
    return name;
  }

  Name new_label() { return "l" + std::to_string(++names_); }
  void start(const Name& label) { line("{}:", label); }
  void jump(const Name& label) { line("br label %{}", label); }
  void fall_into(const Name& label) {
    jump(label);
    start(label);
  }

  Name value(Id id) const {
    const Instruction& instruction = procedure_[id];
    return instruction.code == Code::constant ? std::to_string(instruction.number) : values_[id];
  }
  Name is_set(Id id) { return let("icmp ne i64 {}, 0", value(id)); }
  Name widened(const Name& bit) { return let("zext i1 {} to i64", bit); }

  void seldom(const Name& condition, const Name& label) {
    const Name next = new_label();
    line("br i1 {}, label %{}, label %{}, !prof !1", condition, label, next);
    start(next);
  }
  void fail_if(const Name& condition) { seldom(condition, failure_); }

  Name field_address(std::int64_t index) { return let("getelementptr inbounds i64, ptr %ws, i64 {}", index); }
  Name read_field(std::int64_t index) {
    return let("load i64, ptr {}, !tbaa !{}", field_address(index), workspace_tag);
  }
  void write_field(std::int64_t index, const Name& word) {
    line("store i64 {}, ptr {}, !tbaa !{}", word, field_address(index), workspace_tag);
  }
  void fetch_fuel() { line("store i64 {}, ptr %fuel", read_field(0)); }
  void return_fuel() { line("store i64 {}, ptr %ws, !tbaa !{}", let("load i64, ptr %fuel"), workspace_tag); }
  static_assert(offsetof(ir::Workspace, fuel) == 0);

  Name call(const Name& callee, const std::vector<Name>& arguments) {
    return_fuel();
    std::string list = "ptr %ws";
    for (const Name& argument : arguments) list += ", i64 " + argument;
    Name result = let("call i64 {}({}) nounwind", callee, list);
    fetch_fuel();
    fail_if(let("icmp eq i64 {}, {}", result, ir::failure));
    return result;
  }

  static Name address_of(ir::Service service) {
    return fmt::format("inttoptr (i64 {} to ptr)", reinterpret_cast<std::intptr_t>(service_function(service)));
  }

  Name call_service(ir::Service service, std::vector<Name> arguments) {
    arguments.resize(service_arguments, "undef");
    return call(address_of(service), arguments);
  }

  void service_if(const Name& condition, ir::Service service, const std::vector<Name>& arguments) {
    const Name needed = new_label();
    const Name next = new_label();
    line("br i1 {}, label %{}, label %{}, !prof !1", condition, needed, next);
    start(needed);
    call_service(service, arguments);
    fall_into(next);
  }

  Name owe(const Name& ticks) {
    Name left = let("sub nsw i64 {}, {}", let("load i64, ptr %fuel"), ticks);
    line("store i64 {}, ptr %fuel", left);
    return left;
  }

  void pay(const Name& ticks) { service_if(let("icmp slt i64 {}, 0", owe(ticks)), ir::Service::refuel, {}); }

  void check_stack() {
    line("%packed = alloca [{} x i64]", procedure_.parameters);
    const Name address = let("ptrtoint ptr %packed to i64");
    const Name is_low = let("icmp ult i64 {}, {}", address, read_field(offsetof(ir::Workspace, stack_end) / 8));
    line("br i1 {}, label %deeper, label %here, !prof !1\ndeeper:", is_low);
    for (std::size_t i = 0; i < procedure_.parameters; ++i) {
      line("store i64 %a{}, ptr {}", i, let("getelementptr i64, ptr %packed, i64 {}", i));
    }
    const Name unpacker = let("ptrtoint ptr @unpack{} to i64", number_);
    line("ret i64 {}\nhere:", let("call i64 {}(ptr %ws, i64 {}, i64 {}, i64 0, i64 0, i64 0) nounwind",
                                  address_of(ir::Service::deeper), unpacker, address));
  }

  void write_unpacker() {
    line("define internal i64 @unpack{}(ptr %ws, ptr %packed) nounwind {{", number_);
    std::string list = "ptr %ws";
    for (std::size_t i = 0; i < procedure_.parameters; ++i) {
      list += ", i64 " + let("load i64, ptr {}", let("getelementptr i64, ptr %packed, i64 {}", i));
    }
    line("ret i64 {}\n}}", let("call i64 @{}({}) noinline", name_of(number_), list));
  }

  /// What the analysis has ruled out, an audit reports.
  void test(Id id, const Name& is_bad) {
    if (!procedure_[id].may_fail) report_if(is_bad);
    fail_if(is_bad);
  }

  /// Without a branch, since LLVM's time grows with their number.
  void report_if(const Name& is_wrong) {
    constexpr std::int64_t index = offsetof(ir::Workspace, has_wrong_range) / 8;
    write_field(index, let("or i64 {}, {}", read_field(index), widened(is_wrong)));
  }

  void audit(const Name& number, ir::Range range) {
    const std::uint64_t width = static_cast<std::uint64_t>(range.greatest) - static_cast<std::uint64_t>(range.least);
    report_if(let("icmp ugt i64 {}, {}", let("sub i64 {}, {}", number, range.least), static_cast<std::int64_t>(width)));
  }

  Name checked(Id id, std::string_view operation, const Name& a, const Name& b) {
    if (!procedure_[id].may_fail && !is_audited_) return let("{} nsw i64 {}, {}", operation, a, b);
    const Name pair = let("call {{i64, i1}} @llvm.s{}.with.overflow.i64(i64 {}, i64 {})", operation, a, b);
    test(id, let("extractvalue {{i64, i1}} {}, 1", pair));
    return let("extractvalue {{i64, i1}} {}, 0", pair);
  }

  Name divided(Id id, const Name& a, const Name& b) {
    const Instruction& instruction = procedure_[id];
    const bool is_quotient = instruction.code == Code::divide;
    const Instruction& divisor = procedure_[instruction.operands[1]];
    if (divisor.code == Code::constant && divisor.number > 0 && std::has_single_bit<std::uint64_t>(divisor.number)) {
      return is_quotient ? let("ashr i64 {}, {}", a, std::countr_zero<std::uint64_t>(divisor.number))
                         : let("and i64 {}, {}", a, divisor.number - 1);
    }
    const std::string_view operation = is_quotient ? "div" : "rem";
    if (is_audited_ && instruction.known != ir::Operands::any) {
      const ir::Range range = instruction.known == ir::Operands::narrow ? ir::narrow_naturals : ir::naturals;
      if (instruction.known != ir::Operands::natural_divisor) audit(a, range);
      audit(b, range);
    }
    if (instruction.known == ir::Operands::natural) return let("u{} i64 {}, {}", operation, a, b);
    if (instruction.known == ir::Operands::narrow) {
      const Name dividend = let("trunc i64 {} to i32", a);
      return let("zext i32 {} to i64", let("u{} i32 {}, {}", operation, dividend, let("trunc i64 {} to i32", b)));
    }
    if (instruction.known == ir::Operands::natural_divisor) {
      // A negative dividend's complement is natural, and so is its quotient's.
      const Name sign = let("ashr i64 {}, 63", a);
      const Name flipped =
          let("xor i64 {}, {}", let("u{} i64 {}, {}", operation, let("xor i64 {}, {}", a, sign), b), sign);
      return is_quotient ? flipped : let("add i64 {}, {}", flipped, let("and i64 {}, {}", b, sign));
    }
    if (instruction.may_fail || is_audited_) {
      const Name is_least = let("icmp eq i64 {}, {}", a, ir::least_word);
      test(id, let("and i1 {}, {}", is_least, let("icmp eq i64 {}, -1", b)));
    }
    // The processor rounds toward 0, which is one too high if the remainder and the divisor have opposite signs.
    const Name rest = let("srem i64 {}, {}", a, b);
    const Name is_opposed = let("icmp slt i64 {}, 0", let("xor i64 {}, {}", rest, b));
    const Name is_high = let("and i1 {}, {}", is_opposed, let("icmp ne i64 {}, 0", rest));
    if (!is_quotient) return let("add i64 {}, {}", rest, let("select i1 {}, i64 {}, i64 0", is_high, b));
    const Name toward_zero = let("sdiv i64 {}, {}", a, b);
    return let("sub i64 {}, {}", toward_zero, widened(is_high));
  }

  /// A word that is 0 just when this is. The union of natural numbers' bits is quicker than the greatest of them.
  Name zero_with(Id id, int levels = ir::longest_register_list) {
    const Instruction& greatest = procedure_[id];
    const auto is_natural = [&](Id operand) { return procedure_[operand].range.is_within(ir::naturals); };
    if (levels == 0 || greatest.code != Code::maximum || !std::ranges::all_of(greatest.operands, is_natural))
      return value(id);
    const Name earlier = zero_with(greatest.operands[0], levels - 1);
    return let("or i64 {}, {}", earlier, value(greatest.operands[1]));
  }

  /// A double's root is at most one too high or too low.
  Name square_root(const Name& number) {
    const Name near = let("fptosi double {} to i64",
                          let("call double @llvm.sqrt.f64(double {})", let("sitofp i64 {} to double", number)));
    const Name low =
        let("sub i64 {}, {}", near, widened(let("icmp ugt i64 {}, {}", let("mul i64 {0}, {0}", near), number)));
    const Name next = let("add i64 {}, 1", low);
    return let("add i64 {}, {}", low, widened(let("icmp ule i64 {}, {}", let("mul i64 {0}, {0}", next), number)));
  }

  Name element_address(const Instruction& access) {
    const Name base = let("inttoptr i64 {} to ptr", value(access.operands[0]));
    return let("getelementptr i{}, ptr {}, i64 {}", 8 * access.number, base, value(access.operands[1]));
  }
  static int tag_of(const Instruction& access) { return first_memory_tag + static_cast<int>(access.memory); }

  Name load(const Instruction& access) {
    Name loaded = let("load i{}, ptr {}, !tbaa !{}", 8 * access.number, element_address(access), tag_of(access));
    return access.number == 8 ? loaded : let("zext i{} {} to i64", 8 * access.number, loaded);
  }

  void store(const Instruction& access) {
    Name stored = value(access.operands[2]);
    if (access.number < 8) stored = let("trunc i64 {} to i{}", stored, 8 * access.number);
    line("store i{} {}, ptr {}, !tbaa !{}", 8 * access.number, stored, element_address(access), tag_of(access));
  }

  void move(const std::vector<Name>& operands) {
    const Name to = let("inttoptr i64 {} to ptr", operands[0]);
    const Name from = let("inttoptr i64 {} to ptr", operands[1]);
    const Name copy = new_label();
    // A short list has often just been written word by word, and wider loads would wait for those stores.
    const Name is_short = let("icmp ult i64 {}, {}", let("sub i64 {}, 1", operands[2]), longest_copied_by_words);
    const Name is_safe =
        let("icmp uge i64 {}, {}", let("sub i64 {}, {}", operands[0], operands[1]), let("shl i64 {}, 3", operands[2]));
    line("br i1 {0}, label %{1}.start, label %{1}.other\n{1}.start:\nbr label %{1}\n{1}:",
         let("and i1 {}, {}", is_short, is_safe), copy);
    const Name index = let("phi i64 [0, %{0}.start], [%{0}.next, %{0}]", copy);
    const Name word =
        let("load i64, ptr {}, !tbaa !{}", let("getelementptr i64, ptr {}, i64 {}", from, index), first_memory_tag);
    line("store i64 {}, ptr {}, !tbaa !{}", word, let("getelementptr i64, ptr {}, i64 {}", to, index),
         first_memory_tag);
    line("%{}.next = add i64 {}, 1", copy, index);
    line("br i1 {0}, label %{1}.end, label %{1}\n{1}.other:", let("icmp eq i64 %{}.next, {}", copy, operands[2]), copy);
    line("call void @llvm.memmove.p0.p0.i64(ptr align 8 {}, ptr align 8 {}, i64 {}, i1 false), !tbaa !{}", to, from,
         let("shl i64 {}, 3", operands[2]), first_memory_tag);
    fall_into(copy + ".end");
    owe(operands[2]);
  }

  void branch(const Instruction& instruction) {
    const Name first = new_label();
    const Name second = new_label();
    const Name end = new_label();
    line("br i1 {}, label %{}, label %{}{}", is_set(instruction.operands[0]), first, second,
         instruction.is_rare ? ", !prof !2" : "");
    start(first);
    write(instruction.body);
    jump(end);
    start(second);
    write(instruction.otherwise);
    fall_into(end);
  }

  static Name end_of(std::int64_t label) { return "end" + std::to_string(label); }

  void count(Id id, const Name& first, const Name& last) {
    const Instruction& loop = procedure_[id];
    const Name before = new_label();
    line("br i1 {}, label %{}, label %{}", let("icmp sgt i64 {}, {}", first, last), end_of(id), before);
    start(before);
    if (!loop.pays_as_it_goes) {
      const Name further = let("sub i64 {}, {}", last, first);
      fail_if(let("icmp uge i64 {}, {}", further, ir::longest_prepaid_loop));
      pay(let("mul i64 {}, {}", let("add i64 {}, 1", further), loop.ticks));
    }
    fall_into(fmt::format("enter{}", id));
    fall_into(fmt::format("head{}", id));
    const Name index = values_[id] = let("phi i64 [{0}, %enter{1}], [%next{1}, %again{1}]", first, id);
    if (is_audited_) audit(index, loop.range);
    if (loop.pays_as_it_goes && loop.is_brief) owe(std::to_string(loop.ticks));
    if (loop.pays_as_it_goes && !loop.is_brief) pay(std::to_string(loop.ticks));
    write(loop.body);
    fall_into(fmt::format("again{}", id));
    line("%next{} = add nsw i64 {}, 1", id, index);
    line("br i1 {}, label %{}, label %head{}{}", let("icmp sge i64 {}, {}", index, last), end_of(id), id,
         loop.is_rare ? ", !prof !1" : "");
    start(end_of(id));
  }

  void loop(Id id) {
    const Name head = new_label();
    fall_into(head);
    pay(std::to_string(procedure_[id].ticks));
    write(procedure_[id].body);
    // What LLVM would hoist out of a loop with one round only ends up on the stack.
    line("br label %{}{}", head, procedure_[id].is_rare ? ", !llvm.loop !3" : "");
    start(end_of(id));
  }

  void attempt(Id id) {
    const Name handler = new_label();
    const Name outer = std::exchange(failure_, handler);
    write(procedure_[id].body);
    failure_ = outer;
    jump(end_of(id));
    start(handler);
    write(procedure_[id].otherwise);
    fall_into(end_of(id));
  }

  void write(const ir::Region& region) {
    for (const Id id : region) {
      const Name result = translate(id);
      if (result.empty()) continue;
      const ir::Range range = procedure_[id].range;
      if (is_audited_ && range != ir::Range()) audit(result, range);
      values_[id] = range.least == range.greatest && !is_audited_ ? std::to_string(range.least) : result;
    }
  }

  /// Returns its value, if it has one.
  Name translate(Id id) {
    const Instruction& instruction = procedure_[id];
    std::vector<Name> operands;
    operands.reserve(instruction.operands.size());
    for (const Id operand : instruction.operands) operands.push_back(value(operand));
    const Name a = operands.empty() ? "" : operands.front();
    const Name b = operands.empty() ? "" : operands.back();
    const auto plain = [&](std::string_view operation) { return let("{} i64 {}, {}", operation, a, b); };
    switch (instruction.code) {
      case Code::look_up:
      case Code::constant: ASSAY_UNREACHABLE();
      case Code::parameter: return "%a" + std::to_string(instruction.number);
      case Code::get: return let("load i64, ptr %x{}", instruction.number);
      case Code::field: return read_field(instruction.number);
      case Code::load: return load(instruction);
      case Code::add: return checked(id, "add", a, b);
      case Code::subtract: return checked(id, "sub", a, b);
      case Code::multiply: return checked(id, "mul", a, b);
      case Code::divide:
      case Code::modulo: return divided(id, a, b);
      case Code::gcd: return call_service(ir::Service::gcd, operands);
      case Code::power: return call_service(ir::Service::power, operands);
      case Code::wrapping_add: return plain("add");
      case Code::wrapping_subtract: return plain("sub");
      case Code::wrapping_multiply: return plain("mul");
      case Code::bit_and: return plain("and");
      case Code::bit_or: return plain("or");
      case Code::bit_xor: return plain("xor");
      case Code::shift_left: return plain("shl");
      case Code::minimum: return let("call i64 @llvm.smin.i64(i64 {}, i64 {})", a, b);
      case Code::maximum: return let("call i64 @llvm.smax.i64(i64 {}, i64 {})", a, b);
      case Code::equal: return widened(let("icmp eq i64 {}, {}", b == "0" ? zero_with(instruction.operands[0]) : a, b));
      case Code::less: return widened(plain("icmp slt"));
      case Code::below: return widened(plain("icmp ult"));
      case Code::select: return let("select i1 {}, i64 {}, i64 {}", is_set(instruction.operands[0]), operands[1], b);
      case Code::popcount: return let("call i64 @llvm.ctpop.i64(i64 {})", a);
      case Code::bit_length: return let("sub i64 64, {}", let("call i64 @llvm.ctlz.i64(i64 {}, i1 false)", a));
      case Code::trailing_zeros: return let("call i64 @llvm.cttz.i64(i64 {}, i1 false)", a);
      case Code::square_root: return square_root(a);
      case Code::call: return call("@" + name_of(instruction.number), operands);
      case Code::service: return call_service(static_cast<ir::Service>(instruction.number), operands);
      case Code::set: line("store i64 {}, ptr %x{}", a, instruction.number); break;
      case Code::set_field: write_field(instruction.number, a); break;
      case Code::store: store(instruction); break;
      case Code::move: move(operands); break;
      case Code::guard:
        if (instruction.may_fail || is_audited_) test(id, let("icmp eq i64 {}, 0", a));
        break;
      case Code::branch: branch(instruction); break;
      case Code::block:
        write(instruction.body);
        fall_into(end_of(id));
        break;
      case Code::loop: loop(id); break;
      case Code::count: count(id, a, b); break;
      case Code::attempt: attempt(id); break;
      case Code::leave:
        jump(end_of(instruction.number));
        start(new_label());
        break;
      case Code::give:
        return_fuel();
        line("ret i64 {}", a);
        start(new_label());
        break;
    }
    return "";
  }

  const ir::Procedure& procedure_;
  std::size_t number_;
  bool is_audited_;
  std::string& text_;
  std::vector<Name> values_ = std::vector<Name>(procedure_.instructions.size());
  Name failure_ = "failed";
  std::size_t names_ = 0;
};

}  // namespace

std::string llvm_text(const ir::Module& module, bool is_audited) {
  std::string text;
  for (std::size_t i = 0; i < module.procedures.size(); ++i) {
    ProcedureWriter(module.procedures[i], i, is_audited, text).write();
  }
  text += module_end;
  for (int tag = first_memory_tag; tag <= workspace_tag; ++tag) {
    text += fmt::format("!{0} = !{{!{1}, !{1}, i64 0}}\n!{1} = !{{!\"kind{0}\", !0, i64 0}}\n", tag,
                        tag + first_memory_tag);
  }
  return text;
}

}  // namespace assay::model::native
