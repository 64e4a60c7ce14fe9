//! Standard output, error messages, and the exit status.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anstyle::{AnsiColor, Style};
use gcn_emu::{Error, ErrorKind, Verdict};

/// Of several, the greatest is the exit status.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Pass,
    Unsupported,
    Interrupted,
    Fail,
    BadInput,
}

pub struct Output {
    stdout: BufWriter<io::StdoutLock<'static>>,
    status: Status,
    /// Whether the reader has gone away. The exit status still tells the verdict.
    closed: bool,
}

impl Output {
    pub fn new() -> Self {
        Self { stdout: BufWriter::with_capacity(1 << 16, io::stdout().lock()), status: Status::Pass, closed: false }
    }

    pub fn is_closed(&self) -> bool {
        self.closed
    }

    fn attempt(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) {
        if let Some(Err(error)) = (!self.closed).then(|| write(&mut self.stdout)) {
            self.closed = true;
            if error.kind() != io::ErrorKind::BrokenPipe {
                self.error(&Error::input(format!("the output cannot be written: {error}")));
            }
        }
    }

    pub fn bytes(&mut self, bytes: &[u8]) {
        self.attempt(|stdout| stdout.write_all(bytes));
    }

    pub fn line(&mut self, text: impl Display) {
        self.attempt(|stdout| writeln!(stdout, "{text}"));
    }

    /// Prints a report, with the word that gives its verdict in colour on a terminal.
    pub fn report(&mut self, text: impl Display, verdict: Verdict) {
        let color = match verdict {
            Verdict::Pass => AnsiColor::Green,
            Verdict::Unsupported => AnsiColor::Yellow,
            Verdict::Fail => AnsiColor::Red,
        };
        let plain = anstream::AutoStream::choice(&io::stdout()) == anstream::ColorChoice::Never;
        let (word, style) = (verdict.to_string(), if plain { Style::new() } else { color.on_default().bold() });
        for line in text.to_string().lines() {
            match line.strip_prefix(&word) {
                Some(rest) => self.line(format_args!("{style}{word}{style:#}{rest}")),
                None => self.line(line),
            }
        }
    }

    /// Says how the old code fares against the IR. That is no part of the exit status.
    pub fn old_code(&mut self, report: impl Display) {
        self.line(format_args!("  the old code: {}", report.to_string().replace('\n', "\n  ")));
    }

    pub fn flush(&mut self) {
        self.attempt(|stdout| stdout.flush());
    }

    pub fn record(&mut self, verdict: Verdict) {
        self.status = self.status.max(match verdict {
            Verdict::Pass => Status::Pass,
            Verdict::Unsupported => Status::Unsupported,
            Verdict::Fail => Status::Fail,
        });
    }

    pub fn record_interrupt(&mut self) {
        self.status = self.status.max(Status::Interrupted);
    }

    pub fn error(&mut self, error: &Error) {
        self.flush();
        let (status, level) = match error.kind() {
            ErrorKind::Input => (Status::BadInput, Level::ERROR),
            ErrorKind::Unsupported => (Status::Unsupported, Level::WARNING.with_name("unsupported")),
        };
        self.status = self.status.max(status);
        let title = level.primary_title(shortened(error.to_string()));
        let group = match error.location() {
            Some(at) => title.element(
                Snippet::source(&at.text).line_start(at.line).annotation(AnnotationKind::Primary.span(at.span.clone())),
            ),
            None => annotate_snippets::Group::with_title(title),
        };
        // With standard error gone too, only the exit status is left to say it.
        _ = writeln!(anstream::stderr(), "{}", Renderer::styled().render(&[group]));
    }

    pub fn finish(mut self) -> u8 {
        self.flush();
        match self.status {
            Status::Pass => 0,
            Status::Fail => 1,
            Status::BadInput => 2,
            Status::Unsupported => 3,
            Status::Interrupted => 130,
        }
    }
}

/// `message` without its middle, if it quotes so much of the input that it would fill the screen.
fn shortened(mut message: String) -> String {
    const KEPT: usize = 1000;
    let starts = || message.char_indices().map(|(at, _)| at);
    if let Some((from, to)) = starts().nth(KEPT).zip(starts().nth_back(KEPT)).filter(|(from, to)| from < to) {
        message.replace_range(from..to, "...");
    }
    message
}
