//! Generates `types.d.ts`, against which the page is checked, from the types of the answers.

use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs};

use plywood_registry::{Imported, Judgement, Snapshot};
use ts_rs::{Config, TS, TypeVisitor};

use super::{archives, explorer, info, match_games, practice, records, standings, thinking};
use crate::refusal::Refusal;

const UPDATE: &str = "UPDATE_TYPES=1 cargo test -p plywood-web";

/// The declaration of each type that is visited, and of all that it is made of.
struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + ?Sized + 'static>(&mut self) {
        let is_built_in = T::output_path().is_none();
        if is_built_in {
            return;
        }
        let declaration =
            format!("{}export {}", T::docs().unwrap_or_default(), T::decl(&self.config));
        match self.by_name.insert(T::ident(&self.config), declaration.clone()) {
            Some(earlier) => assert_eq!(earlier, declaration, "two types have one name"),
            None => T::visit_dependencies(self),
        }
    }
}

fn generate() -> String {
    // JSON has no other kind of number, and no count here comes near 2^53.
    let config = Config::new().with_large_int("number");
    let mut types = Declarations { config, by_name: BTreeMap::new() };
    types.visit::<info::Info>();
    types.visit::<Snapshot>();
    types.visit::<thinking::Choice>();
    types.visit::<thinking::Analysis>();
    types.visit::<Judgement>();
    types.visit::<Imported>();
    types.visit::<records::Exported>();
    types.visit::<explorer::Explored>();
    types.visit::<archives::Opened>();
    types.visit::<practice::Practice>();
    types.visit::<standings::Overview>();
    types.visit::<match_games::Games>();
    types.visit::<Refusal>();

    let header = format!("// The server's answers, generated from its types by `{UPDATE}`.");
    let text = types.by_name.values().fold(header, |text, declaration| text + "\n\n" + declaration);
    text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

#[test]
fn the_types_of_the_page_are_those_of_the_server() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("types.d.ts");
    let generated = generate();
    if env::var_os("UPDATE_TYPES").is_some() {
        fs::write(&path, &generated).unwrap();
    }
    let committed = fs::read_to_string(&path).unwrap();
    assert!(committed.lines().eq(generated.lines()), "types.d.ts is stale: run `{UPDATE}`");
}
