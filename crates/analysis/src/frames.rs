//! Follows what is known of a method's stack and locals along every way through it.

use std::collections::BTreeSet;

use cafebabe::attributes::CodeData;
use cafebabe::bytecode::{ByteCode, Opcode};

use crate::instructions;

/// What is known of one word. By default, nothing is.
pub(crate) trait Word: Clone + Default + PartialEq {
    /// A word that could be either.
    fn or(&self, other: &Self) -> Self;
}

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Frame<W> {
    /// Those past its end are unknown.
    pub locals: Vec<W>,
    pub stack: Vec<W>,
}

/// The frame before each instruction that can be reached. Frames widen until none changes.
///
/// `step` carries out the instruction at a position.
pub(crate) fn of<W: Word>(
    entry: Frame<W>,
    code: &CodeData,
    bytecode: &ByteCode,
    step: impl Fn(&mut Frame<W>, usize),
) -> Vec<Option<Frame<W>>> {
    let mut frames = vec![None; bytecode.opcodes.len()];
    let mut changed = BTreeSet::new();
    let mut arrivals = vec![(0, entry)];
    loop {
        for (offset, frame) in arrivals.drain(..) {
            if let Some(at) = bytecode.get_opcode_index(offset)
                && frame.widen(&mut frames[at])
            {
                changed.insert(at);
            }
        }
        let Some(at) = changed.pop_first() else {
            return frames;
        };
        let (offset, opcode) = &bytecode.opcodes[at];
        let mut frame = frames[at].clone().unwrap_or_default();
        for handler in &code.exception_table {
            if (usize::from(handler.start_pc)..usize::from(handler.end_pc)).contains(offset) {
                let caught = Frame {
                    locals: frame.locals.clone(),
                    stack: vec![W::default()],
                };
                arrivals.push((handler.handler_pc.into(), caught));
            }
        }
        step(&mut frame, at);
        arrivals.extend(instructions::jump_targets(*offset, opcode).map(|to| (to, frame.clone())));
        if let Opcode::Jsr(_) = opcode {
            // The subroutine takes its return address, and may change any local.
            frame.pop(1);
            frame.locals.clear();
        }
        if let Some((next, _)) = bytecode.opcodes.get(at + 1)
            && instructions::falls_through(opcode)
        {
            arrivals.push((*next, frame));
        }
    }
}

impl<W: Word> Frame<W> {
    /// Makes `known` cover this frame too. Returns whether that changed it.
    fn widen(self, known: &mut Option<Self>) -> bool {
        let either =
            |these: &[W], those: &[W]| these.iter().zip(those).map(|(a, b)| a.or(b)).collect();
        let wider = Some(match known {
            None => self,
            Some(known) => Self {
                locals: either(&known.locals, &self.locals),
                stack: either(&known.stack, &self.stack),
            },
        });
        std::mem::replace(known, wider) != *known
    }

    /// Always gives `words` values, deepest first, even in code that the JVM would refuse.
    pub fn pop(&mut self, words: usize) -> Vec<W> {
        let mut top = self.stack.split_off(self.stack.len().saturating_sub(words));
        top.resize(words, W::default());
        top
    }
}
