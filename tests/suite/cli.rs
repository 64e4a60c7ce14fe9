//! The command line: exit statuses, JSON, traces and replay commands.
#![cfg(feature = "cli")]

use std::process::{Command, Stdio};

use serde_json::Value;

const DIVISION: &str = "programs/listings/division.gfx1010.s";

pub fn command(line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gcn-emu"));
    command.args(shlex::split(line).unwrap()).current_dir(env!("CARGO_MANIFEST_DIR"));
    command
}

pub fn json(line: &str) -> (i32, Vec<Value>) {
    let output = command(&format!("{line} --json")).output().unwrap();
    let lines = String::from_utf8(output.stdout).unwrap();
    (output.status.code().unwrap(), lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect())
}

#[test]
fn the_transcripts_in_the_docs_are_true() {
    // That page needs llc, so it is among the conformance tests.
    trycmd::TestCases::new().case("README.md").case("docs/*.md").skip("docs/explaining.md");
}

#[test]
fn run_gives_one_object_for_each_target() {
    let (status, objects) = json("run programs/sdiv_i32.ron -mcpu=gfx900,gfx1010 --timeline");
    assert_eq!(
        (status, objects.len(), &objects[1]["mcpu"], &objects[1]["written"]["mem32[0x3000]"]),
        (0, 2, &"gfx1010".into(), &"0xfffffffe".into())
    );
    assert_eq!(objects[0]["timeline"].as_array().unwrap().len() as u64, objects[0]["instructions"].as_u64().unwrap());
    assert!(objects[0]["cycles"].as_u64() > objects[0]["instructions"].as_u64());
    assert_eq!(json("run programs/sdiv_i32.ron --no-timing").1[0]["cycles"], Value::Null);
}

#[test]
fn run_calls_a_function_of_ir_on_named_arguments() {
    let (status, objects) =
        json(&format!("run programs/ir/division.ll --code {DIVISION} --function sdiv_i16_lanes --set a=-7 --set b=2"));
    assert_eq!((status, &objects[0]["results"]["result"]), (0, &"0xfffd".into()));
}

#[test]
fn of_several_statuses_bad_input_wins_and_then_wrong_code() {
    assert_eq!(json("run programs/sdiv_i32.ron --mcpu=gfx900 --expect s0=12345").0, 1);
    assert_eq!(json("run programs/sdiv_i32.ron --mcpu=gfx900,gfx1100 --expect s0=12345").0, 2);
    assert_eq!(json("fuzz programs/sop2_words.ron --expect s2=udiv(s4,0) --cases 1000").0, 3);
}

#[test]
fn a_perfetto_trace_has_a_slice_for_each_instruction_and_none_overlap() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("trace.json");
    let (_, objects) = json(&format!("run programs/sdiv_i64.ron --perfetto {}", file.display()));
    let trace: Value = serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap();
    let slices: Vec<&Value> =
        trace["traceEvents"].as_array().unwrap().iter().filter(|event| event["ph"] == "X").collect();
    let is_instruction = |slice: &&&Value| slice["name"] == slice["args"]["instruction"]["text"];
    assert_eq!(slices.iter().filter(is_instruction).count() as u64, objects[0]["instructions"].as_u64().unwrap());
    let at = |slice: &Value, field: &str| slice[field].as_u64().unwrap();
    assert!(slices.windows(2).all(|pair| at(pair[0], "ts") + at(pair[0], "dur") <= at(pair[1], "ts")));
    let flow = trace["traceEvents"].as_array().unwrap().iter().filter(|event| event["name"] == "critical path");
    let critical = slices.iter().filter(is_instruction).filter(|slice| slice["args"]["critical"] == true);
    let links: Vec<u64> = critical.map(|slice| at(slice, "ts")).collect();
    assert_eq!((links[0], flow.map(|event| at(event, "ts")).collect::<Vec<_>>()), (0, links));
}

#[test]
fn a_replay_command_fails_as_the_search_did() {
    let searches = [
        format!("fuzz {DIVISION} --function sdiv_i64 --expect 's[0:1]=udiv(s[0:1], s[2:3])'"),
        format!("fuzz {DIVISION} --function sdiv_i16_lanes --expect v0.h=v1.l --in v1.l:i3"),
        "fuzz programs/sdiv_i32.ron --mcpu=gfx900 --expect mem32[0x2000]=mem32[0x1010]".to_owned(),
        "fuzz programs/ir/udiv24.ll --code programs/listings/udiv24.gfx900.s".to_owned(),
    ];
    for search in searches {
        let (status, found) = json(&search);
        let example = &found[0]["counterexample"];
        let (replayed_status, replayed) = json(example["replay"].as_str().unwrap().strip_prefix("gcn-emu ").unwrap());
        assert_eq!((status, replayed_status, &replayed[0]["findings"]), (1, 1, &example["findings"]), "{search}");
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_reports_what_was_covered_and_is_no_pass() {
    use std::io::BufRead;
    // The first line shows that the handler is in place, and the second search is under way by the time of the signal.
    let mut child = command("fuzz programs/sdiv_i32.ron --mcpu=gfx900,gfx1010 --time 2 --jobs 1 --json")
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = std::io::BufReader::new(child.stdout.take().unwrap())
        .lines()
        .map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap());
    assert_eq!(lines.next().unwrap()["verdict"], "pass");
    std::thread::sleep(std::time::Duration::from_millis(300));
    assert!(Command::new("sh").args(["-c", "kill -INT $0", &child.id().to_string()]).status().unwrap().success());
    let second = lines.next().unwrap();
    assert_eq!(
        (&second["verdict"], &second["reason"], child.wait().unwrap().code()),
        (&"unsupported".into(), &"interrupted".into(), Some(130))
    );
    assert!(second["cases"].as_u64() > Some(0));
}

#[test]
fn help_version_completions_and_colour() {
    let text = |line: &str, variable: &str| {
        String::from_utf8(
            command(line).env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1").env(variable, "1").output().unwrap().stdout,
        )
        .unwrap()
    };
    assert!(text("--help", "NO_COLOR").contains("Exit status") && text("fuzz --help", "NO_COLOR").contains("Examples"));
    assert!(text("--version", "NO_COLOR").contains(env!("CARGO_PKG_VERSION")));
    assert!(text("completions bash", "NO_COLOR").contains("--exhaustive"));
    assert_eq!(
        ["CLICOLOR_FORCE", "NO_COLOR"].map(|variable| text("run programs/fpenv.ron", variable).contains('\x1b')),
        [true, false]
    );
}
