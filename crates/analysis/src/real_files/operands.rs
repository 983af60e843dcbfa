//! Which instructions of a method may have made the operands of each of the others.

use std::collections::BTreeSet;

use cafebabe::bytecode::Opcode;
use cafebabe::constant_pool::MemberRef;
use cafebabe::{ClassFile, MethodInfo};

use crate::frames::{self, Frame, Word};
use crate::instructions;

/// Where a word may come from: the position of an instruction or, counting on from the last of
/// those, a word of the method's arguments.
pub(super) type Origins = BTreeSet<usize>;

impl Word for Origins {
    fn or(&self, other: &Self) -> Self {
        self | other
    }
}

/// An instruction that does more than move words about.
pub(super) struct Step<'m, 'a> {
    pub opcode: &'m Opcode<'a>,
    /// The body of the lambda that it makes, or the method that it refers to.
    pub handles: Vec<MemberRef<'a>>,
    /// Deepest first. Empty for an instruction that only moves words, or is never reached.
    pub operands: Vec<Origins>,
}

/// One step for each instruction.
pub(super) fn steps<'m, 'a>(
    class: &ClassFile<'a>,
    method: &'m MethodInfo<'a>,
) -> Vec<Step<'m, 'a>> {
    let Some((code, bytecode)) = instructions::of(method) else {
        return Vec::new();
    };
    let opcodes = &bytecode.opcodes;
    let most_arguments = 1 + 2 * method.descriptor.parameters.len();
    let arguments = (0..most_arguments).map(|word| Origins::from([opcodes.len() + word]));
    let entry = Frame {
        locals: arguments.collect(),
        stack: Vec::new(),
    };
    let frames = frames::of(entry, code, bytecode, |frame, at| {
        carry_out(frame, &opcodes[at].1, at);
    });
    let steps = opcodes.iter().zip(frames).enumerate();
    let step = |(at, ((_, opcode), frame)): (_, (&'m (_, _), Option<_>))| Step {
        opcode,
        handles: instructions::handles(class, opcode),
        operands: frame.map_or(Vec::new(), |mut it| carry_out(&mut it, opcode, at)),
    };
    steps.map(step).collect()
}

/// Returns the operands that the instruction uses.
fn carry_out(frame: &mut Frame<Origins>, opcode: &Opcode, at: usize) -> Vec<Origins> {
    let (taken, left) = instructions::stack_effect(opcode);
    let mut operands = frame.pop(taken);
    if let Some((_, order)) = instructions::reordering(opcode) {
        (frame.stack).extend(order.iter().map(|at| operands[*at].clone()));
        return Vec::new();
    }
    match opcode {
        Opcode::Checkcast(_) => frame.stack.append(&mut operands),
        Opcode::Aload(local) | Opcode::Iload(local) => {
            let word = frame.locals.get(usize::from(*local));
            frame.stack.push(word.cloned().unwrap_or_default());
        }
        Opcode::Astore(local) | Opcode::Istore(local) => {
            let local = usize::from(*local);
            let length = frame.locals.len().max(local + 1);
            frame.locals.resize(length, Origins::new());
            frame.locals[local] = operands.remove(0);
        }
        _ => {
            frame.stack.extend(vec![Origins::from([at]); left]);
            return operands;
        }
    }
    Vec::new()
}
