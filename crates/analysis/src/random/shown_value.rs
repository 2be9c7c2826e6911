//! A value for people: short text, and for an object that holds others of its kind a tree to draw.

use crate::testcase::value_summary;
use partwise_java::{ClassId, Datum, MethodId, Program, Type};
use partwise_message::shortened;
use serde::{Deserialize, Serialize};

const LONGEST_LABEL: usize = 6;
const MOST_NODES: usize = 40;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShownValue {
    pub text: String,
    /// Empty unless the value is a tree of a size that can be drawn.
    pub nodes: Vec<TreeNode>,
}

/// Each node has a column of its own, between those of its left and its right children.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TreeNode {
    pub label: String,
    pub column: u32,
    pub row: u32,
    pub parent: Option<usize>,
}

impl ShownValue {
    pub(super) fn of(program: &Program, datum: &Datum, ty: &Type) -> ShownValue {
        let mut tree = Tree { program, nodes: Vec::new(), columns: 0, class: ty.class(), has_branches: false };
        tree.place(datum, None, 0);
        let is_drawn = tree.has_branches && tree.nodes.len() <= MOST_NODES;
        ShownValue { text: value_summary(program, datum, ty), nodes: if is_drawn { tree.nodes } else { Vec::new() } }
    }
}

struct Tree<'a> {
    program: &'a Program,
    /// What every node is an instance of.
    class: Option<ClassId>,
    nodes: Vec<TreeNode>,
    columns: u32,
    has_branches: bool,
}

impl Tree<'_> {
    fn holds_nodes(&self, ty: &Type) -> bool {
        match ty {
            Type::Class(class, arguments) => {
                Some(*class) == self.class || arguments.iter().any(|each| self.holds_nodes(each))
            }
            Type::Array(element) => self.holds_nodes(element),
            _ => false,
        }
    }

    fn place(&mut self, datum: &Datum, parent: Option<usize>, row: u32) {
        let (label, children) = match datum {
            Datum::Call(maker, arguments) if self.nodes.len() <= MOST_NODES => self.parts(*maker, arguments),
            Datum::Enum(..) => (datum.show(self.program), Vec::new()),
            _ => return,
        };
        let own = self.nodes.len();
        self.nodes.push(TreeNode { label: shortened(&label, LONGEST_LABEL), column: 0, row, parent });
        // A chain runs from left to right.
        let below = row + u32::from(children.len() > 1);
        let (left, right) = children.split_at(children.len() / 2);
        left.iter().for_each(|child| self.place(child, Some(own), below));
        self.nodes[own].column = self.columns;
        self.columns += 1;
        right.iter().for_each(|child| self.place(child, Some(own), below));
    }

    /// A node's label, and its places for children.
    fn parts<'d>(&mut self, maker: MethodId, arguments: &'d [Datum]) -> (String, Vec<&'d Datum>) {
        let (maker, mut labels, mut children) = (self.program.method(maker), Vec::new(), Vec::new());
        for (argument, parameter) in arguments.iter().zip(&maker.parameters) {
            let is_branch = self.holds_nodes(&parameter.ty);
            self.has_branches |= is_branch;
            match argument {
                _ if !is_branch => labels.push(argument.show(self.program)),
                Datum::Array(_, items) | Datum::List(items) | Datum::Set(items) => {
                    children.extend((items.len() == 1).then_some(&Datum::Null).into_iter().chain(items));
                }
                _ => children.push(argument),
            }
        }
        (if labels.is_empty() { maker.name.clone() } else { labels.join(",") }, children)
    }
}
