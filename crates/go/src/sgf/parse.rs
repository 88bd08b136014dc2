//! SGF's syntax: parentheses around variations, `;` before a node, and `NAME[value][value]`.

use super::error::SgfError;
use super::tree::{Node, Tree};

/// The most nodes, values and variations in one game, which bounds the memory that it takes.
const MAX_ITEMS: usize = 2_000_000;

/// The games of a file, read one by one.
#[derive(Clone, Debug)]
pub struct Trees {
    text: String,
    offset: usize,
    /// The line at `offset`.
    line: usize,
}

impl Trees {
    pub(super) fn new(text: String) -> Result<Self, SgfError> {
        find_game(&text).ok_or(SgfError::NoGame)?;
        Ok(Self { text, offset: 0, line: 1 })
    }
}

impl Iterator for Trees {
    type Item = Result<Tree, SgfError>;

    fn next(&mut self) -> Option<Self::Item> {
        let unread = self.text[self.offset..].trim_end();
        let rest = &unread[find_game(unread)?..];
        let mut parser = Parser { rest, uncounted: unread, line: self.line, items: 0 };
        let tree = parser.tree();
        self.line = parser.line();
        let end = self.offset + unread.len() - parser.rest.len();
        // After an error there is no telling the next game from a variation of this one.
        self.offset = if tree.is_ok() { end } else { self.text.len() };
        Some(tree.map_err(|cause| SgfError::Content(format!("line {}: {cause}", self.line))))
    }
}

/// Where the next game begins. Text around games is skipped, though it has parentheses too.
fn find_game(text: &str) -> Option<usize> {
    text.match_indices('(').map(|(index, _)| index).find(|&index| {
        let inside = text[index + 1..].trim_start();
        let after_name = inside.trim_start_matches(|c: char| c.is_ascii_uppercase());
        match inside.strip_prefix(';') {
            Some(node) => !node.starts_with('-'),
            None => after_name.len() < inside.len() && after_name.trim_start().starts_with('['),
        }
    })
}

struct Parser<'a> {
    rest: &'a str,
    /// What was left when the lines were last counted, up to `line`.
    uncounted: &'a str,
    line: usize,
    items: usize,
}

impl Parser<'_> {
    fn tree(&mut self) -> Result<Tree, String> {
        let mut tree = Tree::new(Node::default());
        // The latest node, and for each open parenthesis the node that it branches from.
        let (mut node, mut forks) = (0, vec![0]);
        let mut after_parenthesis = false;
        self.take('(');
        self.take(';');
        while !forks.is_empty() {
            self.count_item()?;
            if self.take('(') {
                forks.push(node);
                after_parenthesis = true;
            } else if self.take(')') {
                node = forks.pop().unwrap_or_default();
                after_parenthesis = true;
            } else if self.take(';') || after_parenthesis {
                // Some servers leave out the semicolon after a parenthesis.
                node = tree.push(node, Node::default());
                after_parenthesis = false;
            } else {
                self.property(&mut tree.nodes[node])?;
            }
        }
        Ok(tree)
    }

    fn property(&mut self, node: &mut Node) -> Result<(), String> {
        let length = self.rest.find(|c: char| !c.is_ascii_alphanumeric());
        let (name, rest) = self.rest.split_at(length.unwrap_or(self.rest.len()));
        self.rest = rest.trim_start();
        match self.rest.chars().next() {
            None => return Err("the file is cut off: a closing parenthesis is missing".to_owned()),
            Some('[') if !name.is_empty() => {}
            Some(']') => return Err("this ] closes nothing; within a value, write \\]".to_owned()),
            Some(found) => {
                return Err(format!("found {found:?} where a property such as B[dd] should be"));
            }
        }
        let name = short_name(name);
        while self.take('[') {
            self.count_item()?;
            let line = self.line();
            node.add_at(&name, self.value()?, Some(line));
        }
        Ok(())
    }

    fn value(&mut self) -> Result<String, String> {
        let mut value = String::new();
        let mut has_bracket = false;
        let mut chars = self.rest.chars();
        while let Some(c) = chars.next() {
            match c {
                // Servers write a rank as in `PB[Lee [9p]]`, which can mean nothing else.
                ']' if chars.as_str().starts_with(']') && has_bracket => value.push(c),
                ']' => {
                    self.rest = chars.as_str();
                    return Ok(value);
                }
                '\\' => value.extend(chars.next().filter(|&escaped| escaped != '\n')),
                _ => value.push(c),
            }
            has_bracket |= c == '[';
        }
        Err("the file is cut off: a closing bracket is missing".to_owned())
    }

    fn take(&mut self, token: char) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    /// The line on which the rest begins.
    fn line(&mut self) -> usize {
        let read = self.uncounted.len() - self.rest.len();
        self.line += self.uncounted[..read].matches('\n').count();
        self.uncounted = self.rest;
        self.line
    }

    fn count_item(&mut self) -> Result<(), String> {
        self.items += 1;
        if self.items > MAX_ITEMS {
            return Err(format!("the game has more than {MAX_ITEMS} nodes, properties and values"));
        }
        Ok(())
    }
}

/// `SiZe` is `SZ`. A name with no capital at all was typed by hand, and dropping it would drop a
/// move in silence, so it is read as if in capitals.
fn short_name(name: &str) -> String {
    /// No real name is near this, and each value keeps a copy of its name.
    const LONGEST: usize = 32;

    let capitals: String = name.chars().filter(char::is_ascii_uppercase).take(LONGEST).collect();
    if capitals.is_empty() {
        name[..name.len().min(LONGEST)].to_ascii_uppercase()
    } else {
        capitals
    }
}
