/* gcn-emu: an emulator and fuzzer for compiled AMD GCN and RDNA code.
 *
 * - A function that can fail returns NULL, or an error to be freed. It then leaves its handle as it was, and sets a
 *   handle or string that it would have given to NULL. Wrong code is no error, but a verdict.
 * - Whatever comes back through a pointer to a pointer is the caller's, to free once with the function of its type.
 *   Nothing borrows from anything else, so they may be freed in any order. Freeing NULL does nothing.
 * - Text is UTF-8 that ends in a zero, and is copied, as arrays are. NULL is an error unless it is given a meaning.
 * - A handle may be read from many threads at once, and changed while no other thread uses it.
 * - A callback must not throw or longjmp. It is called from any thread, and its data must last as long as the handle
 *   and all that is made from it.
 */

#ifndef GCN_EMU_H
#define GCN_EMU_H

/* Made by cbindgen from bindings/c/src. Do not edit. */

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Why no answer could be given.
typedef enum {
  // There is no error: it is NULL.
  GCN_EMU_ERROR_KIND_NONE,
  // The input is wrong.
  GCN_EMU_ERROR_KIND_INPUT,
  // The input is valid, but needs something that is not modelled.
  GCN_EMU_ERROR_KIND_UNSUPPORTED,
  // A bug in gcn-emu.
  GCN_EMU_ERROR_KIND_INTERNAL,
} GcnEmuErrorKind;

// The judgement on some code. Zeroed memory is no pass.
typedef enum {
  // Nothing wrong was found, but something could not be checked.
  GCN_EMU_VERDICT_UNSUPPORTED,
  // The code is wrong.
  GCN_EMU_VERDICT_FAIL,
  // Nothing is wrong.
  GCN_EMU_VERDICT_PASS,
} GcnEmuVerdict;

// Bad or unsupported input, with its cause and place.
typedef struct GcnEmuError GcnEmuError;

// How a wrong result came about.
typedef struct GcnEmuExplanation GcnEmuExplanation;

// A search for an input on which a program is wrong.
typedef struct GcnEmuFuzz GcnEmuFuzz;

// A kernel, the grid that it runs over, and its arguments.
typedef struct GcnEmuGrid GcnEmuGrid;

// The end of a grid: its findings, its buffers, and the cost of its first wave.
typedef struct GcnEmuGridOutcome GcnEmuGridOutcome;

// A module of LLVM IR, which says what its compiled functions must do.
typedef struct GcnEmuIr GcnEmuIr;

// The end of a run: its findings, its cost and its final state.
typedef struct GcnEmuOutcome GcnEmuOutcome;

// Code, the values that it starts with, and what it should give.
typedef struct GcnEmuProgram GcnEmuProgram;

// The result of a search.
typedef struct GcnEmuReport GcnEmuReport;

// A run that can be stepped and inspected.
typedef struct GcnEmuSession GcnEmuSession;

// UTF-8 that ends in a zero.
typedef const char *GcnEmuText;

// What a callback is given back.
typedef void *GcnEmuData;

// The value of a place, of which some bits may depend on unset state.
typedef struct {
  // Its bits, lowest word first. Those that are undefined are 0.
  uint64_t words[4];
  // A 1 for each bit that is defined.
  uint64_t defined[4];
  // The width.
  uint32_t bits;
} GcnEmuValue;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Frees a string that this library gave.
//
// # Safety
// `string` is NULL, or is such a string, at its first length and not yet freed.
void gcn_emu_string_free(char *string);

// The sort of an error, which may be NULL.
GcnEmuErrorKind gcn_emu_error_kind(const GcnEmuError *error);

// The place and the cause, or "" for NULL. It lasts as long as the error.
const char *gcn_emu_error_message(const GcnEmuError *error);

// The line at fault, counted from 1, or 0 if none is known.
size_t gcn_emu_error_line(const GcnEmuError *error);

// The column at fault, likewise.
size_t gcn_emu_error_column(const GcnEmuError *error);

// Frees an error.
void gcn_emu_error_free(GcnEmuError *_error);

// Runs a program that fails, and traces that back through its instructions. `beside` is NULL, or other code for the
// same IR that shows what the values within one of the IR's instructions should be.
GcnEmuError *gcn_emu_program_explain(const GcnEmuProgram *program,
                                     const GcnEmuProgram *beside,
                                     GcnEmuExplanation **out);

// The explanation, as the command prints it.
GcnEmuError *gcn_emu_explanation_to_string(const GcnEmuExplanation *explanation, char **out);

// The explanation as the command's JSON.
GcnEmuError *gcn_emu_explanation_to_json(const GcnEmuExplanation *explanation, char **out);

// Frees an explanation.
void gcn_emu_explanation_free(GcnEmuExplanation *_explanation);

// A search with the default budget, on all cores. Its reference is the program's expectations, IR or old code.
GcnEmuError *gcn_emu_fuzz_new(const GcnEmuProgram *program, GcnEmuFuzz **out);

// Compares `result` with what `reference` gives for the starting values of `inputs`, none wider than 64 bits. Inputs
// are zero-extended, the result is cut to its width, and returning false skips the case.
//
// # Safety
// `inputs` has `count` elements.
GcnEmuError *gcn_emu_fuzz_against_function(GcnEmuFuzz *fuzz,
                                           const GcnEmuText *inputs,
                                           size_t count,
                                           GcnEmuText result,
                                           bool (*reference)(GcnEmuData data, const uint64_t *inputs, uint64_t *result),
                                           GcnEmuData data);

// Sets the costs of `old`, which is bound to the same IR, beside the program's in the report.
GcnEmuError *gcn_emu_fuzz_timed_against(GcnEmuFuzz *fuzz, const GcnEmuProgram *old);

// Narrows an input to a type such as "i24" or "u16", which is extended to fill it.
GcnEmuError *gcn_emu_fuzz_input(GcnEmuFuzz *fuzz, GcnEmuText place, GcnEmuText ty);

// Stops once this many cases have been compared.
GcnEmuError *gcn_emu_fuzz_cases(GcnEmuFuzz *fuzz, uint64_t cases);

// Stops after this long.
GcnEmuError *gcn_emu_fuzz_time(GcnEmuFuzz *fuzz, uint64_t milliseconds);

// Scales the default budget, a fixed amount of work worth about a second.
GcnEmuError *gcn_emu_fuzz_effort(GcnEmuFuzz *fuzz, double effort);

// Tries every combination of the inputs.
GcnEmuError *gcn_emu_fuzz_exhaustive(GcnEmuFuzz *fuzz);

// Tries every value of one input, each with the hardest values of the others.
GcnEmuError *gcn_emu_fuzz_sweep(GcnEmuFuzz *fuzz, GcnEmuText place);

// Chooses the cases. A seed gives the same report on any machine.
GcnEmuError *gcn_emu_fuzz_seed(GcnEmuFuzz *fuzz, uint64_t seed);

// The number of threads; 0 is one for each core.
GcnEmuError *gcn_emu_fuzz_jobs(GcnEmuFuzz *fuzz, size_t jobs);

// Takes one of `count` parts of the search, which share no case.
GcnEmuError *gcn_emu_fuzz_shard(GcnEmuFuzz *fuzz, uint64_t index, uint64_t count);

// Searches.
GcnEmuError *gcn_emu_fuzz_run(const GcnEmuFuzz *fuzz, GcnEmuReport **out);

// Frees a search.
void gcn_emu_fuzz_free(GcnEmuFuzz *_fuzz);

// The judgement. It is no pass if nothing was compared.
GcnEmuVerdict gcn_emu_report_verdict(const GcnEmuReport *report);

// How many cases were compared, or 0 for NULL.
uint64_t gcn_emu_report_cases(const GcnEmuReport *report);

// The value of the counterexample's input with this name, unsigned.
GcnEmuError *gcn_emu_report_input(const GcnEmuReport *report, GcnEmuText name, uint64_t *out);

// A program that fails as the counterexample does, with the inputs set.
GcnEmuError *gcn_emu_report_counterexample(const GcnEmuReport *report, GcnEmuProgram **out);

// Writes the counterexample into `folder` as a RON program that needs no other file, and gives its path.
GcnEmuError *gcn_emu_report_save(const GcnEmuReport *report, GcnEmuText folder, char **out);

// The report, as the command prints it.
GcnEmuError *gcn_emu_report_to_string(const GcnEmuReport *report, char **out);

// The report as the command's JSON.
GcnEmuError *gcn_emu_report_to_json(const GcnEmuReport *report, char **out);

// Frees a report.
void gcn_emu_report_free(GcnEmuReport *_report);

// One workgroup of the program's kernel, with no arguments yet.
GcnEmuError *gcn_emu_grid_new(const GcnEmuProgram *program, GcnEmuGrid **out);

// How many workgroups there are on each axis.
GcnEmuError *gcn_emu_grid_workgroups(GcnEmuGrid *grid, uint32_t x, uint32_t y, uint32_t z);

// How many workitems a workgroup has on each axis.
GcnEmuError *gcn_emu_grid_block(GcnEmuGrid *grid, uint32_t x, uint32_t y, uint32_t z);

// The bytes of LDS that follow the kernel's own variables.
GcnEmuError *gcn_emu_grid_dynamic_lds(GcnEmuGrid *grid, uint32_t bytes);

// How many threads run workgroups. The default, 0, is one for each core.
GcnEmuError *gcn_emu_grid_jobs(GcnEmuGrid *grid, size_t jobs);

// Adds the next argument, written as for the command: a number, "zeros:BYTES", "lds:BYTES" or "@FILE".
GcnEmuError *gcn_emu_grid_add_arg(GcnEmuGrid *grid, GcnEmuText text);

// Adds a buffer that starts as a copy of `contents`. For a parameter that is passed by value, these are its bytes.
//
// # Safety
// `contents` has `size` bytes.
GcnEmuError *gcn_emu_grid_add_buffer(GcnEmuGrid *grid, const void *contents, size_t size);

// Runs every workgroup. Arguments that do not fit the kernel are an error.
GcnEmuError *gcn_emu_grid_run(const GcnEmuGrid *grid, GcnEmuGridOutcome **out);

// Frees a grid.
void gcn_emu_grid_free(GcnEmuGrid *_grid);

// A pass says that every workgroup ended with no fault, and that the first has no hazard.
GcnEmuVerdict gcn_emu_grid_outcome_verdict(const GcnEmuGridOutcome *outcome);

// How many bytes the buffer of argument `number`, counted from 0, has.
GcnEmuError *gcn_emu_grid_outcome_buffer_size(const GcnEmuGridOutcome *outcome, size_t number, size_t *out);

// Copies what that buffer holds at the end to `out`, which must be of the same size. An error leaves zeros there.
//
// # Safety
// `out` has `size` bytes.
GcnEmuError *gcn_emu_grid_outcome_copy_buffer(const GcnEmuGridOutcome *outcome, size_t number, void *out, size_t size);

// The report, as the command prints it.
GcnEmuError *gcn_emu_grid_outcome_to_string(const GcnEmuGridOutcome *outcome, char **out);

// The report as the command's JSON.
GcnEmuError *gcn_emu_grid_outcome_to_json(const GcnEmuGridOutcome *outcome, char **out);

// Frees a grid's outcome.
void gcn_emu_grid_outcome_free(GcnEmuGridOutcome *_outcome);

// Reads the text of a module.
GcnEmuError *gcn_emu_ir_parse(GcnEmuText text, GcnEmuIr **out);

// Reads a `.ll` file.
GcnEmuError *gcn_emu_ir_load(GcnEmuText path, GcnEmuIr **out);

// A program that calls `function` of `code`, and expects what the IR's gives. `flags` are those that llc had.
//
// # Safety
// `flags` has `count` elements.
GcnEmuError *gcn_emu_ir_bind(const GcnEmuIr *ir,
                             const GcnEmuProgram *code,
                             GcnEmuText function,
                             const GcnEmuText *flags,
                             size_t count,
                             GcnEmuProgram **out);

// Frees a module.
void gcn_emu_ir_free(GcnEmuIr *_ir);

// The judgement. That of NULL is unsupported, here as for reports and grids.
GcnEmuVerdict gcn_emu_outcome_verdict(const GcnEmuOutcome *outcome);

// How many instructions ran, or 0 for NULL.
uint64_t gcn_emu_outcome_instructions(const GcnEmuOutcome *outcome);

// How many cycles they took, or 0 for NULL or if timing was off.
uint64_t gcn_emu_outcome_cycles(const GcnEmuOutcome *outcome);

// The final value of a place, unsigned. It is an error if a bit is undefined, or if it does not fit.
GcnEmuError *gcn_emu_outcome_get(const GcnEmuOutcome *outcome, GcnEmuText place, uint64_t *out);

// The final value of a place, however wide or undefined.
GcnEmuError *gcn_emu_outcome_value(const GcnEmuOutcome *outcome, GcnEmuText place, GcnEmuValue *out);

// The report, as the command prints it.
GcnEmuError *gcn_emu_outcome_to_string(const GcnEmuOutcome *outcome, char **out);

// The report as the command's JSON, which has the findings' parts.
GcnEmuError *gcn_emu_outcome_to_json(const GcnEmuOutcome *outcome, char **out);

// Frees an outcome.
void gcn_emu_outcome_free(GcnEmuOutcome *_outcome);

// Assembles a listing. `mcpu` may be NULL if the listing names its processor. `mattr` is NULL, or an LLVM feature
// list such as "+wavefrontsize64".
GcnEmuError *gcn_emu_program_from_asm(GcnEmuText text, GcnEmuText mcpu, GcnEmuText mattr, GcnEmuProgram **out);

// Loads an ELF file, a listing or a RON program, with `mcpu` and `mattr` as above.
GcnEmuError *gcn_emu_program_load(GcnEmuText path, GcnEmuText mcpu, GcnEmuText mattr, GcnEmuProgram **out);

// Likewise, for a file that is in memory.
//
// # Safety
// `contents` has `size` bytes.
GcnEmuError *gcn_emu_program_from_source(const void *contents,
                                         size_t size,
                                         GcnEmuText mcpu,
                                         GcnEmuText mattr,
                                         GcnEmuProgram **out);

// Decodes machine words.
//
// # Safety
// `words` has `count` elements.
GcnEmuError *gcn_emu_program_from_words(const uint32_t *words, size_t count, GcnEmuText mcpu, GcnEmuProgram **out);

// Makes a copy, which shares the code.
GcnEmuError *gcn_emu_program_clone(const GcnEmuProgram *program, GcnEmuProgram **out);

// Starts at this function or label.
GcnEmuError *gcn_emu_program_function(GcnEmuProgram *program, GcnEmuText name);

// Gives a place, or an argument of the IR, a starting value such as "-7", "0xff", "1.5" or "lane".
GcnEmuError *gcn_emu_program_set(GcnEmuProgram *program, GcnEmuText place, GcnEmuText value);

// Likewise, with an unsigned number, which must fit.
GcnEmuError *gcn_emu_program_set_u64(GcnEmuProgram *program, GcnEmuText place, uint64_t value);

// Gives each lane of a register its own value, or fills an array in memory from `place` on.
//
// # Safety
// `values` has `count` elements.
GcnEmuError *gcn_emu_program_set_each(GcnEmuProgram *program, GcnEmuText place, const uint64_t *values, size_t count);

// States a place's final value: a number, or an expression such as "sdiv(s0, s1)".
GcnEmuError *gcn_emu_program_expect(GcnEmuProgram *program, GcnEmuText place, GcnEmuText expression);

// Makes `old`, other code for the same function, the reference. What it stores is compared, and so are `results`,
// each a place that may be narrowed as in "v0:i8".
//
// # Safety
// `results` has `count` elements, and `old` is not `program`.
GcnEmuError *gcn_emu_program_against(GcnEmuProgram *program,
                                     const GcnEmuProgram *old,
                                     const GcnEmuText *results,
                                     size_t count);

// Fails a run that takes more instructions than this.
GcnEmuError *gcn_emu_program_max_steps(GcnEmuProgram *program, uint64_t steps);

// Turns cycles and hazards on or off.
GcnEmuError *gcn_emu_program_timing(GcnEmuProgram *program, bool on);

// Chooses what unset state holds in the first run.
GcnEmuError *gcn_emu_program_junk(GcnEmuProgram *program, uint32_t seed);

// Stops a run, a search or a grid of this program early, as unsupported, once `is_wanted` says so. It is asked often,
// and must go on saying so.
GcnEmuError *gcn_emu_program_interrupted_when(GcnEmuProgram *program,
                                              bool (*is_wanted)(GcnEmuData data),
                                              GcnEmuData data);

// Runs to the end and judges the result.
GcnEmuError *gcn_emu_program_run(const GcnEmuProgram *program, GcnEmuOutcome **out);

// Frees a program.
void gcn_emu_program_free(GcnEmuProgram *_program);

// A run that is about to take its first step.
GcnEmuError *gcn_emu_program_start(const GcnEmuProgram *program, GcnEmuSession **out);

// Runs one instruction, unless the run has stopped, and says whether it did.
GcnEmuError *gcn_emu_session_step(GcnEmuSession *session, bool *has_stepped);

// The instruction that the last step ran and what it wrote, as the command's JSON.
GcnEmuError *gcn_emu_session_step_to_json(const GcnEmuSession *session, char **out);

// The present value of a place, unsigned. Unset bits show as the junk that fills them.
GcnEmuError *gcn_emu_session_get(const GcnEmuSession *session, GcnEmuText place, uint64_t *out);

// Runs to the end and judges the result. After that the session can only be freed.
GcnEmuError *gcn_emu_session_finish(GcnEmuSession *session, GcnEmuOutcome **out);

// Frees a session.
void gcn_emu_session_free(GcnEmuSession *_session);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* GCN_EMU_H */
