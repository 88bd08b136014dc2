/// One game of an SGF file, with all its variations and properties.
///
/// Nodes are numbered from 0, the root. They lie in one list, so that nothing recurses however
/// deep the variations go. Displaying a tree writes it as SGF.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tree {
    /// Every node, by number.
    pub(super) nodes: Vec<Node>,
}

/// A node of a [`Tree`]: a move, a set-up or facts about the game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Node {
    /// In the file's order.
    pub(super) values: Vec<Value>,
    /// The numbers of the nodes that can follow, the main line's first.
    pub(super) children: Vec<usize>,
}

/// One value of a property.
#[derive(Clone, Debug, Eq)]
pub(super) struct Value {
    pub name: String,
    pub text: String,
    /// Where a file has it, which is no part of what it says.
    pub line: Option<usize>,
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, &self.text) == (&other.name, &other.text)
    }
}

impl Tree {
    /// A root and nothing else.
    pub fn new(root: Node) -> Self {
        Self { nodes: vec![Node { children: Vec::new(), ..root }] }
    }

    /// Adds `node` as the last child of the node numbered `parent`, and gives its number.
    ///
    /// # Panics
    /// If there is no such parent.
    pub fn push(&mut self, parent: usize, node: Node) -> usize {
        let number = self.nodes.len();
        self.nodes[parent].children.push(number);
        self.nodes.push(Node { children: Vec::new(), ..node });
        number
    }

    /// The game as it was played: the root, its first child, and so on.
    pub(crate) fn main_line(&self) -> impl Iterator<Item = &Node> {
        let first_child = |node: &&Node| node.children.first().map(|&child| &self.nodes[child]);
        std::iter::successors(self.nodes.first(), first_child)
    }

    /// A fact about the game, such as `PB` or `KM`: its first value on the main line, unless blank.
    pub fn info(&self, name: &str) -> Option<&str> {
        self.fact(name).map(|value| value.text.trim())
    }

    pub(super) fn fact(&self, name: &str) -> Option<&Value> {
        let first = self.main_line().find_map(|node| node.named(name).next());
        first.filter(|value| !value.text.trim().is_empty())
    }
}

impl Node {
    /// Adds a value to a property. Only the capital letters of `name` count, as in the long
    /// names of old files; `value` may be any text.
    pub fn add(&mut self, name: &str, value: impl Into<String>) {
        self.add_at(name, value.into(), None);
    }

    pub(super) fn add_at(&mut self, name: &str, text: String, line: Option<usize>) {
        let name: String = name.chars().filter(char::is_ascii_uppercase).collect();
        if !name.is_empty() {
            // Most nodes have one value, and a vector would start with room for four.
            self.values.reserve_exact(usize::from(self.values.is_empty()));
            self.values.push(Value { name, text, line });
        }
    }

    /// The values of one property.
    pub(crate) fn values(&self, name: &str) -> impl Iterator<Item = &str> {
        self.named(name).map(|value| value.text.as_str())
    }

    pub(super) fn named(&self, name: &str) -> impl Iterator<Item = &Value> {
        self.values.iter().filter(move |value| value.name == name)
    }
}
