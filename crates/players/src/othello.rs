use std::path::Path;

use plywood_othello::Othello;
use plywood_othello_engine::{Book, Engine, EngineOptions, Repertoire};
use plywood_othello_eval::{Evaluation, Features, Network, Patterns, Weights};

use crate::{Maker, Puct, Roster, Spec, SpecError, external};

const NO_BOOK: &str = "none";

impl Roster for Othello {
    type Evaluation = Evaluation;

    const OWN_KINDS: &[&str] = &["engine", "gtp", "nboard", "botzone", "codingame"];

    const PUCT: Puct<Self> = Puct::ON_PLANES;

    fn own_player(&self, spec: &mut Spec) -> Result<Maker<Self>, SpecError> {
        match spec.kind() {
            "gtp" => external::gtp(self, spec),
            "nboard" => external::nboard(spec, EngineOptions::MAX_DEPTH),
            "botzone" => external::botzone(spec),
            "codingame" => external::codingame(spec),
            _ => engine(spec),
        }
    }

    fn evaluation(spec: &mut Spec) -> Result<Evaluation, SpecError> {
        evaluation_or(spec, "features")
    }
}

fn engine(spec: &mut Spec) -> Result<Maker<Othello>, SpecError> {
    let mut options = EngineOptions {
        time: spec.seconds("time")?,
        nodes: spec.number("nodes", 1..=u64::MAX)?,
        ..EngineOptions::default()
    };
    let is_unlimited = options == EngineOptions::default();
    let default_depth = spec.scope.depth.filter(|_| is_unlimited);
    options.depth = spec.number("depth", 1..=EngineOptions::MAX_DEPTH)?.or(default_depth);
    options.exact = spec.number("exact", 0..=EngineOptions::MAX_DEPTH)?;
    let resources = &mut options.resources;
    resources.threads = spec.threads()?.unwrap_or(resources.threads);
    resources.hash_mib = spec.hash_mebibytes()?.unwrap_or(resources.hash_mib);
    if !resources.fit_in_memory() {
        let asked = format_args!("hash={} and threads={}", resources.hash_mib, resources.threads);
        return Err(SpecError::not_granted(asked));
    }

    let evaluation = evaluation_or(spec, Evaluation::DEFAULT_NAME)?;
    let variety = spec.number("variety", 0.0..=64.0)?;
    let repertoire = repertoire(spec, variety)?;
    Ok(Maker::new(move || {
        Engine::new(evaluation.clone(), options)
            .with_variety(variety.unwrap_or(0.0))
            .with_book(repertoire.clone())
    }))
}

fn repertoire(spec: &mut Spec, variety: Option<f64>) -> Result<Option<Repertoire>, SpecError> {
    let usual_variety = spec.scope.book_variety;
    let usual_name = usual_variety.map_or(NO_BOOK, |_| Book::BUILTIN_NAME);
    let name = spec.text("book").unwrap_or_else(|| usual_name.to_owned());
    let is_built_in = name == Book::BUILTIN_NAME;
    if name == NO_BOOK {
        return Ok(None);
    } else if spec.scope.built_in_only && !is_built_in {
        return Err(SpecError::new(format_args!("book is builtin or none here, not {name:?}")));
    }
    let book = Book::named(name.as_ref()).map_err(SpecError::new)?;
    // Only a match needs to know whether the book has changed.
    if spec.scope.match_clock.is_some() {
        spec.checksum = Some(spec.checksum.unwrap_or(0) ^ book.checksum());
    }
    let variety = variety.or(usual_variety.map(f64::from)).unwrap_or(0.0);
    Ok(Some(Repertoire { book, variety, file: (!is_built_in).then(|| name.into()) }))
}

fn evaluation_or(spec: &mut Spec, default: &str) -> Result<Evaluation, SpecError> {
    let name = spec.text("eval").unwrap_or_else(|| default.to_owned());
    if let Some(evaluation) = Evaluation::builtin(&name) {
        spec.built_in_weights = built_in_weights(&evaluation);
        return Ok(evaluation);
    }
    if spec.scope.built_in_only {
        let names = Evaluation::names();
        return Err(SpecError::new(format_args!("eval is one of {names} here, not {name:?}")));
    }
    let evaluation = Evaluation::named(&name).map_err(SpecError::new)?;
    spec.checksum = plywood_files::checksum(Path::new(&name));
    Ok(evaluation)
}

/// Words that tell the weights of a built-in evaluation from those of another release.
fn built_in_weights(evaluation: &Evaluation) -> Option<String> {
    let features = |_: &Features| ("features", Weights::builtin().checksum());
    let (name, checksum) = (evaluation.get().map(features))
        .or(evaluation.get().map(|network: &Network| ("network", network.checksum())))
        .or(evaluation.get().map(|patterns: &Patterns| ("patterns", patterns.checksum())))?;
    Some(format!("{name} {checksum:08x}"))
}
