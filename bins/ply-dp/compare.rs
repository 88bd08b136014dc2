//! The problems on two files: longest common subsequence and edit distance.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use clap::Args;
use plywood::{Output, Progress, grouped};
use plywood_dp::align::{
    Edit, edit_distance_within, edit_script, lcs, lcs_length_within, sparse_lcs,
};
use plywood_files::{MIB, decode_text, read_bytes};
use serde::Serialize;
use serde_json::{Value, json};

use crate::units::{By, Unit};

const MAX_BYTES: u64 = 64 * MIB;

/// About a minute's worth of the table's cells, which is all of it for two million symbols each.
const MAX_CELLS: u64 = 4_000_000_000_000;

/// Find the length of the longest common subsequence of two files
#[derive(Args)]
#[command(after_help = "Example:\n  ply-dp lcs old.txt new.txt --by word --witness")]
pub struct Lcs {
    #[command(flatten)]
    pub files: Files,

    /// Also give such a subsequence
    #[arg(long)]
    witness: bool,
}

/// Count the fewest insertions, deletions and replacements that turn one file into another
#[derive(Args)]
#[command(
    after_help = "Examples:\n  ply-dp edit old.txt new.txt --witness\n  ply-dp edit --text kitten sitting"
)]
pub struct EditDistance {
    #[command(flatten)]
    pub files: Files,

    /// Also give the edits
    #[arg(long)]
    witness: bool,
}

#[derive(Args)]
pub struct Files {
    /// The first file; - is standard input
    first: PathBuf,

    /// The second file
    second: PathBuf,

    /// Compare the two arguments themselves, and not files
    #[arg(long)]
    text: bool,

    /// What counts as one symbol
    #[arg(long, value_name = "UNIT", default_value = "char")]
    by: By,

    /// Give up if they differ in more than N symbols [default: what about a minute allows]
    #[arg(long, value_name = "N")]
    max_differences: Option<usize>,
}

pub trait Comparison {
    fn compare<T: Unit>(&self, a: &[T], b: &[T], output: Output) -> Result<()>;
}

impl Files {
    pub fn run(&self, comparison: &impl Comparison, output: Output) -> Result<()> {
        let bytes = self.read()?;
        match self.by {
            By::Byte => comparison.compare(&bytes[0], &bytes[1], output),
            By::Char => {
                let [a, b] = bytes.map(|bytes| Vec::from_iter(decode_text(bytes).chars()));
                comparison.compare(&a, &b, output)
            }
            By::Word | By::Line => {
                let texts = bytes.map(decode_text);
                let [a, b] = texts.each_ref().map(|text| match self.by {
                    By::Word => Vec::from_iter(text.split_whitespace()),
                    _ => Vec::from_iter(text.lines()),
                });
                comparison.compare(&a, &b, output)
            }
        }
    }

    fn read(&self) -> Result<[Vec<u8>; 2]> {
        let paths = [&self.first, &self.second];
        if self.text {
            return Ok(paths.map(|text| text.as_os_str().as_encoded_bytes().to_vec()));
        }
        let both_piped = paths.iter().all(|path| *path == Path::new("-"));
        ensure!(!both_piped, "only one of the two files can be standard input");
        Ok([read_bytes(&self.first, MAX_BYTES)?, read_bytes(&self.second, MAX_BYTES)?])
    }

    /// Runs `measure` with the most differences that may be looked for.
    fn within_reach<T>(
        &self,
        (a, b): (&[T], &[T]),
        measure: fn(&[T], &[T], usize) -> Option<usize>,
    ) -> Result<usize> {
        let (short, long) = (a.len().min(b.len()) as u64, a.len().max(b.len()) as u64);
        let affordable =
            if short * long <= MAX_CELLS { usize::MAX } else { (MAX_CELLS / short) as usize };
        let bound = self.max_differences.unwrap_or(affordable);
        Progress::during(|| measure(a, b, bound)).ok_or_else(|| {
            let bound = grouped(bound);
            anyhow!("the files differ in more than {bound} symbols; --max-differences allows more")
        })
    }
}

impl Comparison for Lcs {
    fn compare<T: Unit>(&self, a: &[T], b: &[T], output: Output) -> Result<()> {
        let sparse = self
            .files
            .max_differences
            .is_none()
            .then(|| Progress::during(|| sparse_lcs(a, b)))
            .flatten();
        let length = match &sparse {
            Some(pairs) => pairs.len(),
            None => self.files.within_reach((a, b), lcs_length_within)?,
        };
        let mut json = json!({"length": length});
        if self.witness {
            let pairs = sparse.unwrap_or_else(|| Progress::during(|| lcs(a, b)));
            let common: Vec<_> = pairs.into_iter().map(|(i, _)| a[i]).collect();
            output.text(T::quoted(&common))?;
            json["subsequence"] = T::to_json(&common);
        }
        Ok(output.result(&json, format_args!("length {}", grouped(length)))?)
    }
}

#[derive(Serialize)]
struct Distance {
    distance: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    script: Option<Vec<Step>>,
}

#[derive(Serialize)]
struct Step {
    op: &'static str,
    count: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<Value>,
}

impl Comparison for EditDistance {
    fn compare<T: Unit>(&self, a: &[T], b: &[T], output: Output) -> Result<()> {
        let distance = self.files.within_reach((a, b), edit_distance_within)?;
        let script = self.witness.then(|| Progress::during(|| edit_script(a, b)));
        if let Some(script) = script.as_ref().filter(|_| !output.is_json()) {
            describe(a, script).try_for_each(|line| output.text(line))?;
        }
        let json = Distance { distance, script: script.map(|it| it.iter().map(step).collect()) };
        Ok(output.result(&json, format_args!("distance {}", grouped(distance)))?)
    }
}

fn step<T: Unit>(edit: &Edit<T>) -> Step {
    let (op, count, added) = match *edit {
        Edit::Keep(count) => ("keep", count, None),
        Edit::Delete(count) => ("delete", count, None),
        Edit::Insert(added) => ("insert", added.len(), Some(added)),
        Edit::Replace(added) => ("replace", added.len(), Some(added)),
    };
    Step { op, count, text: added.map(T::to_json) }
}

/// A line for each change, with its index in `source`.
fn describe<T: Unit>(source: &[T], script: &[Edit<T>]) -> impl Iterator<Item = String> {
    let mut next = 0;
    script.iter().filter_map(move |edit| {
        let start = next;
        next += edit.source_len();
        let removed = || T::quoted(&source[start..next]);
        let change = match *edit {
            Edit::Keep(_) => return None,
            Edit::Delete(_) => format!("delete {}", removed()),
            Edit::Insert(added) => format!("insert {}", T::quoted(added)),
            Edit::Replace(added) => format!("replace {} with {}", removed(), T::quoted(added)),
        };
        Some(format!("at {start}: {change}"))
    })
}
