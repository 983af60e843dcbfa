//! What each instruction does to the operand stack and to the flow of control (JVMS chapter 6).
//!
//! Sizes are in words, of which a `long` or a `double` fills two.

use cafebabe::attributes::{AttributeData, BootstrapMethodEntry, CodeData};
use cafebabe::bytecode::Opcode::*;
use cafebabe::bytecode::{ByteCode, Opcode};
use cafebabe::constant_pool::{BootstrapArgument, InvokeDynamic, MemberRef};
use cafebabe::{ClassFile, MethodInfo};

use crate::signature::method_parts;

/// A method's code, if it has any and its instructions were parsed.
pub(crate) fn of<'m, 'a>(
    method: &'m MethodInfo<'a>,
) -> Option<(&'m CodeData<'a>, &'m ByteCode<'a>)> {
    method.attributes.iter().find_map(|it| match &it.data {
        AttributeData::Code(code) => Some((code, code.bytecode.as_ref()?)),
        _ => None,
    })
}

/// Whether any of a method's instructions passes the test.
pub(crate) fn has(method: &MethodInfo, test: impl Fn(&Opcode) -> bool) -> bool {
    of(method).is_some_and(|(_, code)| code.opcodes.iter().any(|(_, it)| test(it)))
}

/// The words that a value of this type fills.
pub(crate) fn words(descriptor: &str) -> usize {
    match descriptor {
        "V" => 0,
        "J" | "D" => 2,
        _ => 1,
    }
}

/// The method that an instruction calls, unless it is `invokedynamic`.
pub(crate) fn callee<'o, 'a>(opcode: &'o Opcode<'a>) -> Option<&'o MemberRef<'a>> {
    match opcode {
        Invokestatic(method)
        | Invokevirtual(method)
        | Invokespecial(method)
        | Invokeinterface(method, _) => Some(method),
        _ => None,
    }
}

pub(crate) fn bootstrap<'c, 'a>(
    class: &'c ClassFile<'a>,
    site: &InvokeDynamic,
) -> Option<&'c BootstrapMethodEntry<'a>> {
    class.attributes.iter().find_map(|it| match &it.data {
        AttributeData::BootstrapMethods(all) => all.get(usize::from(site.attr_index)),
        _ => None,
    })
}

/// The methods that an `invokedynamic` refers to: its bootstrap method, and a lambda's body.
pub(crate) fn handles<'a>(class: &ClassFile<'a>, opcode: &Opcode) -> Vec<MemberRef<'a>> {
    let Some(bootstrap) = (match opcode {
        Invokedynamic(site) => bootstrap(class, site),
        _ => None,
    }) else {
        return Vec::new();
    };
    let arguments = bootstrap.arguments.iter().filter_map(|it| match it {
        BootstrapArgument::MethodHandle(handle) => Some(handle),
        _ => None,
    });
    let handles = arguments.chain([&bootstrap.method]).cloned();
    handles
        .map(|it| MemberRef {
            class_name: it.class_name,
            name_and_type: it.member_ref,
        })
        .collect()
}

/// For an instruction that only copies and moves words: how many it takes, and which it puts back.
pub(crate) fn reordering(opcode: &Opcode) -> Option<(usize, &'static [usize])> {
    Some(match opcode {
        Dup => (1, &[0, 0]),
        DupX1 => (2, &[1, 0, 1]),
        DupX2 => (3, &[2, 0, 1, 2]),
        Dup2 => (2, &[0, 1, 0, 1]),
        Dup2X1 => (3, &[1, 2, 0, 1, 2]),
        Dup2X2 => (4, &[2, 3, 0, 1, 2, 3]),
        Swap => (2, &[1, 0]),
        _ => return None,
    })
}

/// The words that an instruction takes from the stack, and those that it leaves there.
#[rustfmt::skip]
pub(crate) fn stack_effect(opcode: &Opcode) -> (usize, usize) {
    let field = |field: &MemberRef| words(&field.name_and_type.descriptor);
    let call = |descriptor: &str, receiver: usize| {
        let (parameters, result) = method_parts(descriptor);
        (receiver + parameters.into_iter().map(words).sum::<usize>(), words(result))
    };
    match opcode {
        Getstatic(it) => (0, field(it)),
        Putstatic(it) => (field(it), 0),
        Getfield(it) => (1, field(it)),
        Putfield(it) => (1 + field(it), 0),
        Invokestatic(it) => call(&it.name_and_type.descriptor, 0),
        Invokedynamic(it) => call(&it.name_and_type.descriptor, 0),
        Invokevirtual(it) | Invokespecial(it) | Invokeinterface(it, _) => {
            call(&it.name_and_type.descriptor, 1)
        }
        Multianewarray(_, sizes) => ((*sizes).into(), 1),
        Dup | DupX1 | DupX2 | Dup2 | Dup2X1 | Dup2X2 | Swap => {
            reordering(opcode).map_or((0, 0), |(taken, order)| (taken, order.len()))
        }

        Nop | Iinc(..) | Goto(_) | Return | Ret(_) | Breakpoint | Impdep1 | Impdep2 => (0, 0),
        AconstNull | IconstM1 | Iconst0 | Iconst1 | Iconst2 | Iconst3 | Iconst4 | Iconst5 | Fconst0
        | Fconst1 | Fconst2 | Bipush(_) | Sipush(_) | Iload(_) | Fload(_) | Aload(_) | Ldc(_)
        | LdcW(_) | New(_) | Jsr(_) => (0, 1),
        Lconst0 | Lconst1 | Dconst0 | Dconst1 | Lload(_) | Dload(_) | Ldc2W(_) => (0, 2),
        Pop | Monitorenter | Monitorexit | Astore(_) | Istore(_) | Fstore(_) | Ifeq(_) | Ifne(_)
        | Iflt(_) | Ifge(_) | Ifgt(_) | Ifle(_) | Ifnull(_) | Ifnonnull(_) | Tableswitch(_)
        | Lookupswitch(_) | Areturn | Ireturn | Freturn | Athrow => (1, 0),
        Pop2 | Lstore(_) | Dstore(_) | IfIcmpeq(_) | IfIcmpne(_) | IfIcmplt(_) | IfIcmpge(_)
        | IfIcmpgt(_) | IfIcmple(_) | IfAcmpeq(_) | IfAcmpne(_) | Lreturn | Dreturn => (2, 0),
        Aastore | Bastore | Castore | Sastore | Iastore | Fastore => (3, 0),
        Lastore | Dastore => (4, 0),
        Ineg | Fneg | I2b | I2c | I2s | I2f | F2i | Arraylength | Instanceof(_) | Checkcast(_)
        | Newarray(_) | Anewarray(_) => (1, 1),
        I2l | I2d | F2l | F2d => (1, 2),
        Aaload | Baload | Caload | Saload | Iaload | Faload | Iadd | Isub | Imul | Idiv | Irem
        | Iand | Ior | Ixor | Ishl | Ishr | Iushr | Fadd | Fsub | Fmul | Fdiv | Frem | Fcmpl | Fcmpg
        | L2i | L2f | D2i | D2f => (2, 1),
        Laload | Daload | Lneg | Dneg | L2d | D2l => (2, 2),
        Lshl | Lshr | Lushr => (3, 2),
        Lcmp | Dcmpl | Dcmpg => (4, 1),
        Ladd | Lsub | Lmul | Ldiv | Lrem | Land | Lor | Lxor | Dadd | Dsub | Dmul | Ddiv
        | Drem => (4, 2),
    }
}

/// The offsets to which the instruction at `offset` may jump.
#[rustfmt::skip]
pub(crate) fn jump_targets(offset: usize, opcode: &Opcode) -> impl Iterator<Item = usize> {
    let distances = match opcode {
        Goto(to) | Jsr(to) | Ifeq(to) | Ifne(to) | Iflt(to) | Ifge(to) | Ifgt(to) | Ifle(to)
        | Ifnull(to) | Ifnonnull(to) | IfIcmpeq(to) | IfIcmpne(to) | IfIcmplt(to) | IfIcmpge(to)
        | IfIcmpgt(to) | IfIcmple(to) | IfAcmpeq(to) | IfAcmpne(to) => vec![*to],
        Tableswitch(table) => table.jumps.iter().copied().chain([table.default]).collect(),
        Lookupswitch(table) => {
            table.match_offsets.iter().map(|(_, to)| *to).chain([table.default]).collect()
        }
        _ => Vec::new(),
    };
    distances.into_iter().map(move |it| offset.wrapping_add_signed(it as isize))
}

#[rustfmt::skip]
pub(crate) fn falls_through(opcode: &Opcode) -> bool {
    !matches!(opcode, Goto(_) | Tableswitch(_) | Lookupswitch(_) | Athrow | Ret(_) | Return
        | Areturn | Ireturn | Lreturn | Freturn | Dreturn)
}
