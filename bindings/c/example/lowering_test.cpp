// A compiler's unit tests, as they might use gcn-emu.

#include <gcn_emu.h>
#include <gtest/gtest.h>

#include <atomic>
#include <filesystem>
#include <memory>
#include <numeric>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

struct Free {
  void operator()(char *text) const { gcn_emu_string_free(text); }
  void operator()(GcnEmuError *error) const { gcn_emu_error_free(error); }
  void operator()(GcnEmuExplanation *explanation) const { gcn_emu_explanation_free(explanation); }
  void operator()(GcnEmuFuzz *fuzz) const { gcn_emu_fuzz_free(fuzz); }
  void operator()(GcnEmuGrid *grid) const { gcn_emu_grid_free(grid); }
  void operator()(GcnEmuGridOutcome *outcome) const { gcn_emu_grid_outcome_free(outcome); }
  void operator()(GcnEmuIr *ir) const { gcn_emu_ir_free(ir); }
  void operator()(GcnEmuOutcome *outcome) const { gcn_emu_outcome_free(outcome); }
  void operator()(GcnEmuProgram *program) const { gcn_emu_program_free(program); }
  void operator()(GcnEmuReport *report) const { gcn_emu_report_free(report); }
  void operator()(GcnEmuSession *session) const { gcn_emu_session_free(session); }
};

template <typename T> using Own = std::unique_ptr<T, Free>;

void check(GcnEmuError *result) {
  if (Own<GcnEmuError> error{result})
    throw std::runtime_error(gcn_emu_error_message(error.get()));
}

// What a function gives through its last parameter.
template <typename T, typename Function, typename... Arguments> T get(Function function, Arguments... arguments) {
  T value;
  check(function(arguments..., &value));
  return value;
}

template <typename T, typename... Arguments> Own<T> make(Arguments... arguments) {
  return Own<T>(get<T *>(arguments...));
}

template <typename... Arguments> std::string text(Arguments... arguments) { return make<char>(arguments...).get(); }

// The message of an error that there must be.
std::string refusal(GcnEmuError *result) {
  Own<GcnEmuError> error(result);
  EXPECT_EQ(gcn_emu_error_kind(error.get()), GCN_EMU_ERROR_KIND_INPUT);
  return gcn_emu_error_message(error.get());
}

bool has(const std::string &whole, const char *part) { return whole.find(part) != std::string::npos; }

Own<GcnEmuProgram> assemble(const char *listing) {
  return make<GcnEmuProgram>(gcn_emu_program_from_asm, listing, "gfx1010", nullptr);
}

Own<GcnEmuProgram> load(const char *path) { return make<GcnEmuProgram>(gcn_emu_program_load, path, nullptr, nullptr); }

Own<GcnEmuReport> search(const Own<GcnEmuFuzz> &fuzz, uint64_t cases) {
  check(gcn_emu_fuzz_cases(fuzz.get(), cases));
  return make<GcnEmuReport>(gcn_emu_fuzz_run, fuzz.get());
}

Own<GcnEmuFuzz> fuzzAgainstIr(const char *irPath, const char *listingPath, const char *function) {
  auto ir = make<GcnEmuIr>(gcn_emu_ir_load, irPath);
  auto bound = make<GcnEmuProgram>(gcn_emu_ir_bind, ir.get(), load(listingPath).get(), function, nullptr, 0);
  return make<GcnEmuFuzz>(gcn_emu_fuzz_new, bound.get());
}

// Where the kernel of sdiv_i32.ron has its operands and its result.
constexpr const char *Dividend = "mem32[0x1010]", *Divisor = "mem32[0x1014]", *Quotient = "mem32[0x2000]";

TEST(Run, DividesAndCountsCycles) {
  auto program = load(PROGRAMS "/sdiv_i32.ron");
  check(gcn_emu_program_set(program.get(), Dividend, "-84"));
  check(gcn_emu_program_set(program.get(), Divisor, "-2"));
  check(gcn_emu_program_expect(program.get(), Quotient, "42"));
  auto outcome = make<GcnEmuOutcome>(gcn_emu_program_run, program.get());
  EXPECT_EQ(gcn_emu_outcome_verdict(outcome.get()), GCN_EMU_VERDICT_PASS)
      << text(gcn_emu_outcome_to_string, outcome.get());
  EXPECT_EQ(get<uint64_t>(gcn_emu_outcome_get, outcome.get(), Quotient), 42u);
  EXPECT_GT(gcn_emu_outcome_cycles(outcome.get()), gcn_emu_outcome_instructions(outcome.get()));
}

TEST(Run, TakesWordsAndAValueForEachLane) {
  const uint32_t shiftLeft = 0x34000081; // v_lshlrev_b32 v0, 1, v0
  const uint64_t lanes[] = {10, 21};
  auto program = make<GcnEmuProgram>(gcn_emu_program_from_words, &shiftLeft, 1, "gfx1010");
  check(gcn_emu_program_set_each(program.get(), "v0", lanes, 2));
  auto outcome = make<GcnEmuOutcome>(gcn_emu_program_run, program.get());
  EXPECT_EQ(get<uint64_t>(gcn_emu_outcome_get, outcome.get(), "v0@1"), 42u);

  // Lane 2 was not set, so only the bit that was shifted in is known.
  uint64_t number;
  EXPECT_PRED2(has, refusal(gcn_emu_outcome_get(outcome.get(), "v0@2", &number)), "no defined number");
  EXPECT_EQ(get<GcnEmuValue>(gcn_emu_outcome_value, outcome.get(), "v0@2").defined[0], 1u);
}

TEST(Run, FindsAMissingWait) {
  auto program = assemble("s_load_dword s2, s[0:1], 0\n s_add_u32 s2, s2, 1");
  check(gcn_emu_program_set_u64(program.get(), "s[0:1]", 0x1000));
  auto outcome = make<GcnEmuOutcome>(gcn_emu_program_run, program.get());
  EXPECT_EQ(gcn_emu_outcome_verdict(outcome.get()), GCN_EMU_VERDICT_FAIL);
  EXPECT_PRED2(has, text(gcn_emu_outcome_to_json, outcome.get()), R"("kind":"hazard")");
}

TEST(Run, StopsWhenAsked) {
  std::atomic<int> looks{0};
  auto program = assemble("again: s_branch again");
  auto isWanted = [](void *data) { return ++*static_cast<std::atomic<int> *>(data) > 2; };
  check(gcn_emu_program_interrupted_when(program.get(), isWanted, &looks));
  auto outcome = make<GcnEmuOutcome>(gcn_emu_program_run, program.get());
  EXPECT_PRED2(has, text(gcn_emu_outcome_to_string, outcome.get()), "interrupted");
}

TEST(Session, StepsAfterItsProgramIsFreed) {
  auto session = make<GcnEmuSession>(gcn_emu_program_start, assemble("s_mov_b32 s0, 21\n s_lshl_b32 s0, s0, 1").get());
  EXPECT_TRUE(get<bool>(gcn_emu_session_step, session.get()));
  EXPECT_EQ(get<uint64_t>(gcn_emu_session_get, session.get(), "s0"), 21u);
  EXPECT_PRED2(has, text(gcn_emu_session_step_to_json, session.get()), "s_mov_b32");
  auto outcome = make<GcnEmuOutcome>(gcn_emu_session_finish, session.get());
  EXPECT_EQ(get<uint64_t>(gcn_emu_outcome_get, outcome.get(), "s0"), 42u);
  bool hasStepped;
  EXPECT_PRED2(has, refusal(gcn_emu_session_step(session.get(), &hasStepped)), "has finished");
}

TEST(Fuzz, AgreesWithAFunction) {
  auto fuzz = make<GcnEmuFuzz>(gcn_emu_fuzz_new, load(PROGRAMS "/sdiv_i32.ron").get());
  auto divide = [](void *, const uint64_t *inputs, uint64_t *result) {
    const int64_t a = static_cast<int32_t>(inputs[0]), b = static_cast<int32_t>(inputs[1]);
    if (b == 0 || a / b > INT32_MAX)
      return false;
    *result = a / b;
    return true;
  };
  const char *inputs[] = {Dividend, Divisor};
  EXPECT_PRED2(has, refusal(gcn_emu_fuzz_against_function(fuzz.get(), inputs, 2, "s[0:3]", divide, nullptr)), "wider");
  check(gcn_emu_fuzz_against_function(fuzz.get(), inputs, 2, Quotient, divide, nullptr));
  auto report = search(fuzz, 20000);
  EXPECT_EQ(gcn_emu_report_verdict(report.get()), GCN_EMU_VERDICT_PASS)
      << text(gcn_emu_report_to_string, report.get());
  EXPECT_EQ(gcn_emu_report_cases(report.get()), 20000u);
}

TEST(Fuzz, ComparesWithOldCodeAndExplains) {
  auto searchAgainstOld = [](const char *listing) {
    auto program = assemble(listing);
    const char *result = "s2";
    check(gcn_emu_program_against(program.get(), assemble("s_mul_i32 s2, s0, 5").get(), &result, 1));
    return search(make<GcnEmuFuzz>(gcn_emu_fuzz_new, program.get()), 5000);
  };
  auto right = searchAgainstOld("s_lshl2_add_u32 s2, s0, s0");
  EXPECT_EQ(gcn_emu_report_verdict(right.get()), GCN_EMU_VERDICT_PASS);
  EXPECT_PRED2(has, text(gcn_emu_report_to_json, right.get()), R"("comparison":{"old")");

  auto wrong = make<GcnEmuProgram>(gcn_emu_report_counterexample, searchAgainstOld("s_lshl3_add_u32 s2, s0, s0").get());
  auto explanation = make<GcnEmuExplanation>(gcn_emu_program_explain, wrong.get(), nullptr);
  EXPECT_PRED2(has, text(gcn_emu_explanation_to_string, explanation.get()), "at line 1 the code first parts");
}

TEST(Fuzz, CatchesAMiscompileAgainstIr) {
  auto report = search(fuzzAgainstIr(PROGRAMS "/ir/udiv24.ll", PROGRAMS "/listings/udiv24.gfx900.s", "udiv24"), 1000000);
  ASSERT_EQ(gcn_emu_report_verdict(report.get()), GCN_EMU_VERDICT_FAIL);
  EXPECT_NE(get<uint64_t>(gcn_emu_report_input, report.get(), "b"), 0u);

  const std::string path = text(gcn_emu_report_save, report.get(), testing::TempDir().c_str());
  auto saved = load(path.c_str()), own = make<GcnEmuProgram>(gcn_emu_report_counterexample, report.get());
  std::filesystem::remove(path);
  for (const GcnEmuProgram *program : {saved.get(), own.get()})
    EXPECT_EQ(gcn_emu_outcome_verdict(make<GcnEmuOutcome>(gcn_emu_program_run, program).get()), GCN_EMU_VERDICT_FAIL);
}

TEST(Grid, RunsSaxpy) {
  std::vector<float> x(1000), y(1000, 10), result(1000);
  std::iota(x.begin(), x.end(), 0.0f);
  const size_t bytes = x.size() * sizeof(float);
  auto program = load(PROGRAMS "/listings/grid.gfx1100.s");
  check(gcn_emu_program_function(program.get(), "saxpy"));
  auto grid = make<GcnEmuGrid>(gcn_emu_grid_new, program.get());
  check(gcn_emu_grid_workgroups(grid.get(), 4, 1, 1));
  check(gcn_emu_grid_block(grid.get(), 256, 1, 1));
  check(gcn_emu_grid_add_arg(grid.get(), "2.0"));
  check(gcn_emu_grid_add_buffer(grid.get(), x.data(), bytes));
  check(gcn_emu_grid_add_buffer(grid.get(), y.data(), bytes));
  check(gcn_emu_grid_add_arg(grid.get(), "1000"));

  auto outcome = make<GcnEmuGridOutcome>(gcn_emu_grid_run, grid.get());
  ASSERT_EQ(gcn_emu_grid_outcome_verdict(outcome.get()), GCN_EMU_VERDICT_PASS)
      << text(gcn_emu_grid_outcome_to_string, outcome.get());
  EXPECT_EQ(get<size_t>(gcn_emu_grid_outcome_buffer_size, outcome.get(), 2), bytes);
  EXPECT_PRED2(has, refusal(gcn_emu_grid_outcome_copy_buffer(outcome.get(), 2, result.data(), 4)), "4000 bytes");
  check(gcn_emu_grid_outcome_copy_buffer(outcome.get(), 2, result.data(), bytes));
  for (size_t i = 0; i < x.size(); i++)
    ASSERT_EQ(result[i], 2 * x[i] + y[i]) << i;
}

TEST(Errors, HaveTheirPlaceAndGiveNoHandle) {
  auto other = assemble("s_nop 0");
  GcnEmuProgram *program = other.get();
  Own<GcnEmuError> error(gcn_emu_program_from_asm("s_nop 0\n  s_mvo_b32 s0, 1", "gfx1010", nullptr, &program));
  EXPECT_EQ(program, nullptr);
  EXPECT_EQ(gcn_emu_error_line(error.get()), 2u);
  EXPECT_EQ(gcn_emu_error_column(error.get()), 3u);
  EXPECT_PRED2(has, gcn_emu_error_message(error.get()), "did you mean `s_mov_b32`");
}

TEST(Errors, LeaveTheHandleAsItWas) {
  auto program = assemble("s_nop 0");
  check(gcn_emu_program_set(program.get(), "s0", "42"));
  EXPECT_PRED2(has, refusal(gcn_emu_program_set_u64(program.get(), "s0", UINT64_MAX)), "does not fit");
  EXPECT_PRED2(has, refusal(gcn_emu_program_set(program.get(), "s0", "\xff")), "UTF-8");
  auto outcome = make<GcnEmuOutcome>(gcn_emu_program_run, program.get());
  EXPECT_EQ(get<uint64_t>(gcn_emu_outcome_get, outcome.get(), "s0"), 42u);
}

TEST(Errors, AreWhatNullGives) {
  auto program = assemble("s_nop 0");
  GcnEmuOutcome *outcome;
  for (GcnEmuError *error : {gcn_emu_program_run(nullptr, &outcome), gcn_emu_program_run(program.get(), nullptr),
                             gcn_emu_program_set(program.get(), nullptr, "1"),
                             gcn_emu_program_set_each(program.get(), "v0", nullptr, 1),
                             gcn_emu_program_interrupted_when(program.get(), nullptr, nullptr)})
    EXPECT_PRED2(has, refusal(error), "NULL");
  EXPECT_NE(gcn_emu_outcome_verdict(outcome), GCN_EMU_VERDICT_PASS);
  gcn_emu_outcome_free(outcome);
}

} // namespace
