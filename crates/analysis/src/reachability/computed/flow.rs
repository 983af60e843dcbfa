//! Follows strings through one method, to the calls that they are passed to.

use cafebabe::bytecode::Opcode;
use cafebabe::constant_pool::{
    BootstrapArgument, InvokeDynamic, LiteralConstant, Loadable, MemberRef,
};
use cafebabe::{ClassFile, MethodAccessFlags, MethodInfo};

use super::pattern::{Pattern, Piece};
use super::value::{Forms, Value, joined};
use crate::signature::{STRING, method_parts};
use crate::{frames, instructions};

const BUILDERS: [&str; 2] = ["java/lang/StringBuilder", "java/lang/StringBuffer"];

/// In a recipe of `StringConcatFactory`.
const NEXT_ARGUMENT: char = '\u{1}';
const NEXT_CONSTANT: char = '\u{2}';

pub(super) struct Call<'m, 'a> {
    pub callee: &'m MemberRef<'a>,
    /// One for each word, without the receiver.
    pub arguments: Vec<Value>,
}

/// The calls that a method makes, with what is known of their arguments on every way to them.
pub(super) fn calls<'m, 'a>(class: &ClassFile, method: &'m MethodInfo<'a>) -> Vec<Call<'m, 'a>> {
    let Some((code, bytecode)) = instructions::of(method) else {
        return Vec::new();
    };
    let frames = frames::of(Frame::on_entry(method), code, bytecode, |frame, at| {
        frame.step(class, &bytecode.opcodes[at].1);
    });
    let call = |((_, opcode), frame): (&'m (usize, Opcode<'a>), Option<Frame>)| {
        let callee = instructions::callee(opcode)?;
        let (parameters, _) = method_parts(&callee.name_and_type.descriptor);
        let arguments = frame?.pop(parameters.into_iter().map(instructions::words).sum());
        Some(Call { callee, arguments })
    };
    bytecode
        .opcodes
        .iter()
        .zip(frames)
        .filter_map(call)
        .collect()
}

type Frame = frames::Frame<Value>;

impl Frame {
    fn on_entry(method: &MethodInfo) -> Self {
        let mut locals = Vec::new();
        for parameter in method.descriptor.parameters.iter().map(ToString::to_string) {
            let value = match parameter == STRING {
                true => Value::text(Pattern::from_iter([Piece::Argument(locals.len())])),
                false => Value::Unknown,
            };
            locals.extend(vec![value; instructions::words(&parameter)]);
        }
        if !method.access_flags.contains(MethodAccessFlags::STATIC) {
            locals.insert(0, Value::Unknown);
        }
        Self {
            locals,
            stack: Vec::new(),
        }
    }

    fn step(&mut self, class: &ClassFile, opcode: &Opcode) {
        use Opcode::*;
        let (taken, left) = instructions::stack_effect(opcode);
        let mut operands = self.pop(taken);
        if let Some((_, order)) = instructions::reordering(opcode) {
            return self
                .stack
                .extend(order.iter().map(|at| operands[*at].clone().shared()));
        }
        let result = match opcode {
            Aload(local) => self
                .locals
                .get(usize::from(*local))
                .cloned()
                .unwrap_or_default(),
            Astore(local) => {
                let local = usize::from(*local);
                self.locals
                    .resize(self.locals.len().max(local + 1), Value::Unknown);
                self.locals[local] = operands.remove(0).shared();
                return;
            }
            AconstNull => Value::Text(Forms::default()),
            Checkcast(_) => operands.remove(0),
            Ldc(constant) | LdcW(constant) => match constant {
                Loadable::LiteralConstant(LiteralConstant::String(text)) => {
                    Value::text(Pattern::known(&**text))
                }
                Loadable::ClassInfo(name) => Value::Class(name.replace('/', ".").into()),
                _ => Value::Unknown,
            },
            New(name) if BUILDERS.contains(&&**name) => Value::NewBuilder,
            Invokespecial(constructor) if operands[0] == Value::NewBuilder => {
                return self.construct_builder(constructor, &operands[1..]);
            }
            Invokedynamic(site) => concatenation(class, site, &operands).unwrap_or_default(),
            _ => instructions::callee(opcode)
                .map_or(Value::Unknown, |it| Value::returned_by(it, &operands)),
        };
        self.stack.extend(vec![result; left]);
    }

    /// The constructor returns nothing. What it has made is the copy that `dup` left below it.
    fn construct_builder(&mut self, constructor: &MemberRef, arguments: &[Value]) {
        let takes_capacity = constructor.name_and_type.descriptor == "(I)V";
        let start = arguments
            .first()
            .filter(|_| !takes_capacity)
            .map(Value::forms);
        if let Some(builder @ Value::NewBuilder) = self.stack.last_mut() {
            *builder = Value::Builder(joined(start));
        }
    }
}

/// The string that `a + "." + b` makes, as compilers write it from Java 9 on.
fn concatenation(class: &ClassFile, site: &InvokeDynamic, operands: &[Value]) -> Option<Value> {
    let bootstrap = instructions::bootstrap(class, site)?;
    if bootstrap.method.class_name != "java/lang/invoke/StringConcatFactory" {
        return None;
    }
    let BootstrapArgument::LiteralConstant(LiteralConstant::String(recipe)) =
        bootstrap.arguments.first()?
    else {
        return None;
    };
    let (parameters, _) = method_parts(&site.name_and_type.descriptor);
    let mut arguments = parameters.into_iter().scan(0, |word, parameter| {
        let value = operands.get(*word);
        *word += instructions::words(parameter);
        value
    });
    let mut parts = Vec::new();
    for part in recipe.split_inclusive([NEXT_ARGUMENT, NEXT_CONSTANT]) {
        let text = part.trim_end_matches([NEXT_ARGUMENT, NEXT_CONSTANT]);
        parts.push(Value::text(Pattern::known(text)).forms());
        match part.chars().next_back() {
            Some(NEXT_ARGUMENT) => parts.push(arguments.next()?.forms()),
            Some(NEXT_CONSTANT) => parts.push(Value::Unknown.forms()),
            _ => {}
        }
    }
    Some(Value::Text(joined(parts)))
}
