//! SGF's syntax, written: the reverse of parsing.

use std::fmt::{self, Write};

use super::tree::{Node, Tree, Value};

impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_char(';')?;
        let mut previous = "";
        for Value { name, text, .. } in &self.values {
            if name != previous {
                f.write_str(name)?;
            }
            previous = name;
            // What is written is Unicode, whatever the file that was read had declared.
            let value = if name == "CA" { "UTF-8" } else { text };
            write!(f, "[{}]", value.replace('\\', "\\\\").replace(']', "\\]"))?;
        }
        Ok(())
    }
}

impl fmt::Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        /// Twelve moves make a line of 72 characters.
        const NODES_PER_LINE: usize = 12;

        enum Step {
            Open,
            Node(usize),
            Close,
        }
        let mut steps = vec![Step::Close, Step::Node(0), Step::Open];
        let mut written = 0_usize;
        while let Some(step) = steps.pop() {
            match step {
                Step::Open => f.write_char('(')?,
                Step::Close => f.write_char(')')?,
                Step::Node(number) => {
                    if written % NODES_PER_LINE == 1 {
                        f.write_char('\n')?;
                    }
                    written += 1;
                    self.nodes[number].fmt(f)?;
                    let variation = |&child| [Step::Close, Step::Node(child), Step::Open];
                    match &self.nodes[number].children[..] {
                        &[only] => steps.push(Step::Node(only)),
                        several => steps.extend(several.iter().rev().flat_map(variation)),
                    }
                }
            }
        }
        Ok(())
    }
}
