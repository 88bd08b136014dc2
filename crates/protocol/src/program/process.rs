//! A child process that cannot block us or fill our memory, whatever it does.
//!
//! Each of its three pipes has a thread, so the only wait is on a channel, with a time-out.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read, Write};
use std::path::{self, Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use plywood_game::Stop;

use super::watchdog::Watchdog;
use super::{Fault, Line, Listener, Program, cpu, quoted};

/// Output past this in one exchange is a flood. Talkative engines write some kilobytes a move.
const FLOOD_BYTES: usize = 4 << 20;

/// Enough of standard error for a panic message or a short backtrace.
const STDERR_TAIL_BYTES: usize = 2048;

/// How many reads of standard output may queue up before the program is made to wait.
const QUEUED_CHUNKS: usize = 16;

/// How often a wait looks for a request to stop, and for a death that left the pipes open.
const TICK: Duration = Duration::from_millis(50);

/// A tick that took longer than this did so because we were suspended, and the rest of it is not
/// held against the program.
const LONGEST_TICK: Duration = Duration::from_millis(200);

/// How long a program that is ending is given to finish doing so.
const LAST_MOMENTS: Duration = Duration::from_millis(500);

pub(super) struct Process {
    child: Child,
    watchdog: Watchdog,
    input: Option<Sender<String>>,
    output: Receiver<Vec<u8>>,
    unread: VecDeque<u8>,
    stderr_tail: Arc<Mutex<VecDeque<u8>>>,
    stderr_reader: JoinHandle<()>,
    /// The latest reading, which is all there is once the process has been reaped.
    cpu_time: Duration,
    status: Option<ExitStatus>,
    listener: Option<Arc<Listener>>,
}

impl Process {
    pub fn spawn(program: &Program, listener: Option<Arc<Listener>>) -> Result<Self, Fault> {
        let name = quoted(&program.executable);
        if let Some(dir) = program.dir.as_deref().filter(|dir| !dir.is_dir()) {
            return Err(format!("cannot start {name}: there is no folder {}", dir.display()));
        }
        Self::try_spawn(program, listener).map_err(|cause| match cause.kind() {
            io::ErrorKind::NotFound => {
                format!("cannot start {name}: no such program; give its path, or put it on PATH")
            }
            _ => format!("cannot start {name}: {cause}"),
        })
    }

    fn try_spawn(program: &Program, listener: Option<Arc<Listener>>) -> io::Result<Self> {
        let (stdin, mut to_stdin) = io::pipe()?;
        let (from_stdout, stdout) = io::pipe()?;
        let (from_stderr, stderr) = io::pipe()?;

        let (input, lines) = mpsc::channel::<String>();
        // A write fails when the program has died, which the reading side reports.
        thread::Builder::new()
            .spawn(move || lines.iter().try_for_each(|line| to_stdin.write_all(line.as_bytes())))?;
        let (chunks, output) = mpsc::sync_channel(QUEUED_CHUNKS);
        drain(from_stdout, move |chunk| chunks.send(chunk.to_vec()).is_ok())?;
        let stderr_tail = Arc::new(Mutex::new(VecDeque::new()));
        let shared_tail = Arc::clone(&stderr_tail);
        let stderr_reader = drain(from_stderr, move |chunk| {
            let mut tail = shared_tail.lock().unwrap_or_else(PoisonError::into_inner);
            tail.extend(chunk);
            let excess = tail.len().saturating_sub(STDERR_TAIL_BYTES);
            tail.drain(..excess);
            true
        })?;

        let mut command = Command::new(locate(program)?);
        command.args(&program.arguments).stdin(Stdio::from(stdin)).stdout(stdout).stderr(stderr);
        if let Some(dir) = &program.dir {
            command.current_dir(dir);
        }
        let (child, watchdog) = Watchdog::spawn(command)?;
        Ok(Self {
            child,
            watchdog,
            input: Some(input),
            output,
            unread: VecDeque::new(),
            stderr_tail,
            stderr_reader,
            cpu_time: Duration::ZERO,
            status: None,
            listener,
        })
    }

    /// Begins an exchange that may last as long as `patience`.
    pub fn exchange<'a>(&'a mut self, patience: Duration, stop: &'a Stop) -> impl Line + 'a {
        Exchange {
            process: self,
            last_look: Instant::now(),
            waited: Duration::ZERO,
            patience,
            stop,
            received: 0,
        }
    }

    pub fn cpu_time(&mut self) -> Duration {
        if self.status.is_none() {
            self.cpu_time = self.cpu_time.max(cpu::family_time(self.child.id()));
        }
        self.cpu_time
    }

    /// Ends the program at once, and gives the last of its standard error.
    pub fn kill(mut self) -> String {
        self.end();
        wait_briefly(|| self.stderr_reader.is_finished().then_some(()));
        let mut tail = self.stderr_tail.lock().unwrap_or_else(PoisonError::into_inner);
        String::from_utf8_lossy(tail.make_contiguous()).trim().to_owned()
    }

    /// Gives the program a moment to end by itself, so that it can save what it has learnt.
    pub fn quit(mut self, stop: &Stop) {
        self.send("quit");
        self.input = None;
        wait_briefly(|| (self.exit_status().is_some() || stop.is_requested()).then_some(()));
    }

    fn tell_listener(&self, direction: char, line: &str) {
        if let Some(listener) = &self.listener {
            listener(&format!("{} {direction} {line}", self.child.id()));
        }
    }

    fn send(&mut self, line: &str) {
        self.tell_listener('>', line);
        if let Some(input) = &self.input {
            let _ = input.send(format!("{line}\n"));
        }
    }

    fn exit_status(&mut self) -> Option<ExitStatus> {
        self.cpu_time();
        self.status = self.child.try_wait().ok().flatten();
        self.status
    }

    fn end(&mut self) {
        self.watchdog.kill_family();
        // These fail only if it has gone already.
        let _ = self.child.kill();
        self.status = self.child.wait().ok();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}

struct Exchange<'a> {
    process: &'a mut Process,
    last_look: Instant,
    waited: Duration,
    patience: Duration,
    stop: &'a Stop,
    received: usize,
}

impl Exchange<'_> {
    /// None once the program has ended in good order.
    fn next_chunk(&mut self) -> Result<Option<Vec<u8>>, Fault> {
        let ended = |status: ExitStatus| {
            if status.success() { Ok(None) } else { Err(describe_exit(status)) }
        };
        loop {
            if self.stop.is_requested() {
                return Err("was interrupted".to_owned());
            }
            let now = Instant::now();
            self.waited += (now - self.last_look).min(LONGEST_TICK);
            self.last_look = now;
            let Some(left) = self.patience.checked_sub(self.waited) else {
                let seconds = self.patience.as_millis() as f64 / 1000.0;
                return Err(format!("timed out: no answer within {seconds} s"));
            };
            let known_dead = self.process.status;
            match (self.process.output.recv_timeout(left.min(TICK)), known_dead) {
                (Ok(chunk), _) => return Ok(Some(chunk)),
                // A whole tick has passed since its death, so its last words are not on the way.
                (Err(_), Some(status)) => return ended(status),
                (Err(RecvTimeoutError::Timeout), None) => _ = self.process.exit_status(),
                (Err(RecvTimeoutError::Disconnected), None) => {
                    let status = wait_briefly(|| self.process.exit_status());
                    return ended(status.ok_or("closed its output")?);
                }
            }
        }
    }
}

impl Line for Exchange<'_> {
    fn send(&mut self, line: &str) {
        self.process.send(line);
    }

    fn close(&mut self) {
        self.process.input = None;
    }

    fn receive_or_end(&mut self) -> Result<Option<String>, Fault> {
        let mut line = Vec::new();
        loop {
            let read = self.process.unread.read_until(b'\n', &mut line);
            self.received += read.expect("reading from memory does not fail");
            if self.received > FLOOD_BYTES {
                let mebibytes = FLOOD_BYTES >> 20;
                return Err(format!("flooded its output: over {mebibytes} MiB and no answer"));
            }
            if line.ends_with(b"\n") {
                break;
            }
            match self.next_chunk()? {
                Some(chunk) => self.process.unread = chunk.into(),
                None if line.is_empty() => return Ok(None),
                None => break,
            }
        }
        let text = String::from_utf8_lossy(&line);
        self.process.tell_listener('<', text.trim_end());
        Ok(Some(text.trim().to_owned()))
    }
}

/// The file to run. Systems disagree on where a relative path starts when the working folder
/// changes too, so it is made absolute here.
pub(super) fn locate(program: &Program) -> io::Result<PathBuf> {
    let name = Path::new(&program.executable);
    match program.dir.as_ref().map(|dir| dir.join(name)) {
        Some(inside) if inside.is_file() => path::absolute(inside),
        Some(_) if name.components().count() > 1 => path::absolute(name),
        _ => Ok(name.to_owned()),
    }
}

/// Starts a thread that hands what comes from `pipe` to `take`, for as long as that says `true`.
fn drain(
    mut pipe: impl Read + Send + 'static,
    mut take: impl FnMut(&[u8]) -> bool + Send + 'static,
) -> io::Result<JoinHandle<()>> {
    thread::Builder::new().spawn(move || {
        let mut buffer = [0; 8192];
        loop {
            match pipe.read(&mut buffer) {
                Ok(length @ 1..) if take(&buffer[..length]) => {}
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                _ => return,
            }
        }
    })
}

fn wait_briefly<T>(mut poll: impl FnMut() -> Option<T>) -> Option<T> {
    let started = Instant::now();
    loop {
        match poll() {
            None if started.elapsed() < LAST_MOMENTS => thread::sleep(Duration::from_millis(1)),
            outcome => return outcome,
        }
    }
}

fn describe_exit(status: ExitStatus) -> Fault {
    match status.code() {
        Some(code) => format!("exited with status {code}"),
        None => format!("crashed ({status})"),
    }
}
